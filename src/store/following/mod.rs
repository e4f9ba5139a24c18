//! The one transaction of a reading of an account's list.

mod awaited;

use std::{collections::HashSet, sync::Arc, time::Duration};

use jiff::Timestamp;
use pubverify_probes::{AuthorList, ListedPost, Obstacle};
use url::Url;

use super::{
    Store, adding,
    damage::{self, Record},
    looks::rest_hosts,
    outages::load_network,
    outbox::enqueue,
    settings,
    sql::{SqlResult, Tx, indexable, values},
    tasks::{context, find_by_key, rekey_for_new_platforms, save_amended, task_from},
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        follow::{self, Following},
        task::{Task, amend},
    },
};

/// All that one reading brings to the store.
pub(crate) struct ListReading {
    pub account: String,
    pub address: Url,
    pub list: std::result::Result<AuthorList, Obstacle>,
    /// A public list may not lead into this network.
    pub public_only: bool,
    /// The hosts that asked for a pause.
    pub pauses: Vec<(String, Duration)>,
    pub now: Timestamp,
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

impl ListReading {
    fn commit(&self, tx: Tx<'_>, config: &Config) -> SqlResult<()> {
        rekey_for_new_platforms(tx, config)?;
        rest_hosts(tx, &self.pauses, self.now)?;
        let mut following = load_following(tx, &self.address)?;
        following.note_try(self.now);
        let is_followed = config
            .account(&self.account)
            .is_some_and(|account| account.follow);
        let is_offline = match &self.list {
            Ok(_) => false,
            Err(obstacle) => obstacle.is_offline || load_network(tx)?.is_down(),
        };
        let recent = match &self.list {
            Ok(list) => following.recent(list, &self.undated(tx)?, self.now),
            Err(_) => Vec::new(),
        };
        awaited::settle(tx, self, &recent, is_offline, config)?;
        if !is_followed {
            return Ok(());
        }

        let alert = match &self.list {
            Ok(list) => {
                let found = self.watch(tx, &recent, config)?;
                for event in follow::announcements(
                    &found,
                    &self.account,
                    !following.has_answered(),
                    self.now,
                ) {
                    enqueue(tx, &event)?;
                }
                self.keep_undated(tx, list)?;
                following.note_answer(&self.account, list, self.now)
            }
            Err(_) if is_offline => None,
            Err(obstacle) => {
                following.note_failure(&self.account, obstacle.cause.clone(), self.now)
            }
        };
        if let Some(alert) = alert {
            enqueue(tx, &alert.at(self.now))?;
        }
        settings::save(tx, &setting(&self.address), &following)
    }

    /// Makes a task of each post that has none, and gives those.
    fn watch(&self, tx: Tx<'_>, posts: &[&ListedPost], config: &Config) -> SqlResult<Vec<Task>> {
        let mut added = Vec::new();
        let mut keys = Vec::new();
        for post in posts {
            match known(tx, post)? {
                Known::Nothing => {
                    let request =
                        follow::request_for(post, &self.account, self.public_only, self.now);
                    let context = context(config, &request.platform, Some(&self.account), self.now);
                    keys.push(request.key.clone());
                    added.push(amend::found(request, post.title.clone(), context));
                }
                Known::Task(task) => {
                    if let Some(joined) = amend::join_listed(&task, &self.account) {
                        save_amended(tx, &task, &joined, None, self.now)?;
                    }
                }
                Known::Damaged => {}
            }
        }
        adding::insert(tx, added, keys.iter().map(String::as_str), None, self.now)
    }

    fn undated(&self, tx: Tx<'_>) -> SqlResult<HashSet<String>> {
        let sql = "SELECT post FROM undated_pages WHERE list = ?1";
        Ok(tx
            .column(sql, values![&setting(&self.address)])?
            .into_iter()
            .collect())
    }

    fn keep_undated(&self, tx: Tx<'_>, list: &AuthorList) -> SqlResult<()> {
        let kept = self.undated(tx)?;
        let undated = list.posts.iter().filter(|post| post.published_at.is_none());
        let new = undated.map(follow::page_id).filter(|id| !kept.contains(id));
        let rows = new.map(|id| values![&setting(&self.address), &id].to_vec());
        tx.insert("undated_pages (list, post)", rows.collect(), "")?;
        Ok(())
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
            let is_due = following.is_due(now);
            if is_due {
                following.note_try(now);
                settings::save(tx, &setting(&address), &following)?;
            }
            Ok(is_due)
        })
        .await
    }

    /// The account's tasks that have no link yet.
    pub async fn awaited_tasks(&self, account: String) -> Result<Vec<Task>> {
        self.read(move |tx| awaited_tasks(tx, &account)).await
    }

    /// The new tasks, the links of awaited ones and the notifications that are owed, all or none.
    pub async fn commit_reading(&self, reading: ListReading, config: Arc<Config>) -> Result<()> {
        self.write(move |tx| reading.commit(tx, &config)).await
    }
}

fn awaited_tasks(tx: Tx<'_>, account: &str) -> SqlResult<Vec<Task>> {
    let sql = "SELECT id, doc FROM tasks WHERE awaiting = 1 AND account = ?1 ORDER BY id";
    let rows = tx.query(sql, values![&indexable(account)])?;
    Ok(damage::sound(Record::Task, &rows, task_from))
}
