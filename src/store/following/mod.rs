//! The one transaction of a reading of an account's list.

pub(super) mod awaited;
mod entries;

use std::{collections::HashMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use pubverify_probes::{AuthorList, ListedPage, ListedPost, Obstacle, WEB};
use url::Url;

use self::entries::SortedEntries;
use super::{
    Store,
    damage::{self, RecordKind},
    looks::{load_timeline, rest_hosts},
    outages::load_network,
    outbox::enqueue,
    settings,
    sql::{SqlResult, Tx, indexable, values},
    tasks::{find_by_key, rekey_for_new_platforms, task_from},
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        follow::{Following, ListAnswer, Novelty},
        id::TaskId,
        task::Task,
    },
};

/// Few accounts rename a post that is further back than this.
const LATEST_ON_ANY_SITE: &str = "
    SELECT id, doc FROM tasks
    WHERE account = ?1 AND platform = ?2 AND awaiting = 0 AND merged_into IS NULL
    ORDER BY id DESC LIMIT 1000";

/// All that one reading brings to the store.
#[derive(Clone)]
pub(crate) struct ListReading {
    pub account: String,
    pub address: Url,
    pub list: std::result::Result<AuthorList, Obstacle>,
    /// A public list may not lead into this network.
    pub public_only: bool,
    /// The hosts that asked for a pause.
    pub pauses: Vec<(String, Duration)>,
    pub now: Timestamp,
    pub inquiries: Inquiries,
}

/// What was asked besides the list, to settle what it left open.
#[derive(Clone, Default)]
pub(crate) struct Inquiries {
    /// The site's sitemap, if the feed has left a gap.
    pub sitemap: Option<AuthorList>,
    /// What stands at the new addresses, by their keys.
    pub pages: HashMap<String, ListedPage>,
    /// The tasks whose links now lead to new addresses, by the keys of those.
    pub moved: HashMap<String, TaskId>,
}

/// What a reading leaves open.
#[derive(Default)]
pub(crate) struct OpenQuestions {
    /// Whether posts may be missing that the site's sitemap could give.
    pub has_gap: bool,
    /// The new posts, whose pages may show them to be old or known.
    pub new: Vec<ListedPost>,
    /// The addresses that are taken only if their pages show them to be recent.
    pub doubtful: Vec<ListedPost>,
}

/// By its address, so that a renamed account goes on where it was and a new address starts afresh.
fn setting(address: &Url) -> String {
    indexable(&format!("following {address}"))
}

fn load_following(tx: Tx<'_>, address: &Url) -> SqlResult<Following> {
    Ok(settings::load(tx, &setting(address))?.unwrap_or_default())
}

/// What the store has for a post.
enum Known {
    Nothing,
    Task(Box<Task>),
    Damaged,
}

fn known(tx: Tx<'_>, post: &ListedPost) -> SqlResult<Known> {
    Ok(
        match find_by_key(tx, &post.target.key())?.as_ref().map(task_from) {
            None => Known::Nothing,
            Some(Ok(task)) => Known::Task(Box::new(task)),
            Some(Err(_)) => Known::Damaged,
        },
    )
}

/// By a clock that is behind, a list's whole past would be recent.
fn is_clock_behind(tx: Tx<'_>, now: Timestamp) -> SqlResult<bool> {
    let timeline = load_timeline(tx)?;
    Ok(timeline.is_ahead_of(now) && !timeline.has_come_back(now))
}

impl ListReading {
    fn following(&self, tx: Tx<'_>) -> SqlResult<Following> {
        let mut following = load_following(tx, &self.address)?;
        following.note_try(self.now);
        Ok(following)
    }

    fn commit(&self, tx: Tx<'_>, config: &Config) -> SqlResult<()> {
        rekey_for_new_platforms(tx, config)?;
        rest_hosts(tx, &self.pauses, self.now)?;
        let is_offline = match &self.list {
            Ok(_) => false,
            Err(obstacle) => obstacle.is_offline || load_network(tx)?.is_down(),
        };
        let is_followed = config
            .account(&self.account)
            .is_some_and(|account| account.follow);
        if !is_followed || is_clock_behind(tx, self.now)? {
            return awaited::settle(tx, self, &[], is_offline, config);
        }

        let mut following = self.following(tx)?;
        match &self.list {
            Ok(list) => self.take_posts(tx, list, &mut following, config)?,
            Err(obstacle) => {
                awaited::settle(tx, self, &[], is_offline, config)?;
                let cause = obstacle.cause.clone();
                if !is_offline
                    && let Some(alert) = following.note_failure(&self.account, cause, self.now)
                {
                    enqueue(tx, &alert.at(self.now))?;
                }
            }
        }
        settings::save(tx, &setting(&self.address), &following)
    }

    fn take_posts(
        &self,
        tx: Tx<'_>,
        list: &AuthorList,
        following: &mut Following,
        config: &Config,
    ) -> SqlResult<()> {
        let mut survey = SortedEntries::new(tx, self, list, following)?;
        survey.update_tasks(tx, config)?;

        // Awaited titles come first, and meet each post under its task's address and with its true date.
        let is_post = |novelty| novelty != Novelty::Doubtful;
        let entries = Vec::from_iter(survey.entries.iter().filter(|entry| is_post(entry.novelty)));
        let mut corrected = self.clone();
        if let Ok(list) = &mut corrected.list {
            list.posts = entries.iter().map(|entry| entry.post.clone()).collect();
        }
        let posts = corrected.list.iter().flat_map(|list| &list.posts);
        let new = posts
            .zip(entries)
            .filter(|(_, entry)| entry.novelty == Novelty::New);
        let new: Vec<&ListedPost> = new.map(|(post, _)| post).collect();
        awaited::settle(tx, &corrected, &new, false, config)?;

        let found = survey.watch(tx, following, config)?;
        let answer = ListAnswer {
            account: &self.account,
            list,
            entries: &survey.entries,
            found: &found,
            was_sitemap_searched: survey.was_sitemap_searched,
            now: self.now,
        };
        let events = following.note_answer(&answer);
        events.iter().try_for_each(|event| enqueue(tx, event))
    }

    fn open_questions(&self, tx: Tx<'_>) -> SqlResult<OpenQuestions> {
        let mut questions = OpenQuestions::default();
        let Ok(list) = &self.list else {
            return Ok(questions);
        };
        if is_clock_behind(tx, self.now)? {
            return Ok(questions);
        }
        let following = self.following(tx)?;
        let survey = SortedEntries::new(tx, self, list, &following)?;
        questions.has_gap = survey.missing_since.is_some();
        for entry in survey
            .entries
            .into_iter()
            .rev()
            .filter(|entry| entry.needs_page())
        {
            match entry.novelty {
                Novelty::New => questions.new.push(entry.post),
                _ => questions.doubtful.push(entry.post),
            }
        }
        Ok(questions)
    }
}

impl Store {
    pub async fn following(&self, address: Url) -> Result<Following> {
        self.read(move |tx| load_following(tx, &address)).await
    }

    /// Takes the hourly turn at a list, unless this or another runner has had it. Says whether it did.
    pub async fn claim_list(&self, address: Url, now: Timestamp) -> Result<bool> {
        if !self.following(address.clone()).await?.is_due(now) {
            return Ok(false);
        }
        self.write(move |tx| {
            let mut following = load_following(tx, &address)?;
            let is_due = following.is_due(now) && !is_clock_behind(tx, now)?;
            if is_due {
                following.note_try(now);
                settings::save(tx, &setting(&address), &following)?;
            }
            Ok(is_due)
        })
        .await
    }

    /// Gives back the turn that was taken at `claimed_at`.
    pub async fn release_list(&self, address: Url, claimed_at: Timestamp) -> Result<()> {
        self.write(move |tx| {
            let mut following = load_following(tx, &address)?;
            following.forget_try(claimed_at);
            settings::save(tx, &setting(&address), &following)
        })
        .await
    }

    /// The account's tasks that have no link yet.
    pub async fn awaited_tasks(&self, account: String) -> Result<Vec<Task>> {
        self.read(move |tx| awaited_tasks(tx, &account)).await
    }

    /// The account's latest tasks on other sites than the platforms, newest first.
    pub async fn tasks_on_any_site(&self, account: String) -> Result<Vec<Task>> {
        self.read(move |tx| {
            let rows = tx.query(LATEST_ON_ANY_SITE, values![&indexable(&account), WEB])?;
            Ok(damage::sound(RecordKind::Task, &rows, task_from))
        })
        .await
    }

    /// What is worth asking before the reading is committed. Nothing is written.
    pub async fn open_questions(&self, reading: ListReading) -> Result<OpenQuestions> {
        self.read(move |tx| reading.open_questions(tx)).await
    }

    /// The new tasks, the links of awaited ones and the notifications that are owed, all or none.
    pub async fn commit_reading(&self, reading: ListReading, config: Arc<Config>) -> Result<()> {
        self.write(move |tx| reading.commit(tx, &config)).await
    }
}

fn awaited_tasks(tx: Tx<'_>, account: &str) -> SqlResult<Vec<Task>> {
    let sql = "SELECT id, doc FROM tasks WHERE awaiting = 1 AND account = ?1 ORDER BY id";
    let rows = tx.query(sql, values![&indexable(account)])?;
    Ok(damage::sound(RecordKind::Task, &rows, task_from))
}
