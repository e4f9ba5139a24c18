//! One piece of writing, with its copy on each account.
//!
//! Which article a post belongs to is stored. How the article stands is worked out here, from its tasks and jobs, for
//! the chat, the report, the watchdog and the dashboard alike.

pub(crate) mod claim;
pub(crate) mod joining;
mod standing;
mod telling;

use indexmap::IndexMap;
use jiff::{SignedDuration, Timestamp};
use pubverify_probes::WEB;

pub(crate) use self::{joining::ArticleRecord, standing::Standing};
use super::{
    id::{ArticleId, JobId},
    identity::Roster,
    message::Message,
    platform::Platform,
    task::{Task, TaskStatus},
    time::after,
};
use crate::domain::job::{Job, JobStatus};

/// How long after it was sent an article is judged as it stands, settled or not.
pub(crate) const JUDGED_AFTER: SignedDuration = SignedDuration::from_hours(6);
/// An agent may hand in its last link just after it has called the job finished.
pub(crate) const LINK_MAY_FOLLOW: SignedDuration = SignedDuration::from_mins(3);

/// An article as it stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Article {
    pub id: ArticleId,
    pub title: Option<String>,
    pub jobs: Vec<Job>,
    /// `None` while it has only a job.
    pub sent_at: Option<Timestamp>,
    /// One for each place where it is or should be, in the order of its jobs' platforms.
    pub copies: Vec<ArticleCopy>,
    /// Whether `article.settled` speaks for it. A lone post that has no job and no account speaks for itself.
    pub is_announced: bool,
}

/// The article in one place: on an account or, with none, on a site.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArticleCopy {
    pub platform: String,
    pub account: Option<String>,
    /// `None` if nobody has handed it in, and no list has shown it.
    pub task: Option<Task>,
    pub standing: Standing,
    /// The other tries in this place.
    pub replaced: Vec<Task>,
    /// For one that has no task.
    expectation: Option<Expectation>,
}

/// Why a copy is expected, and until when.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Expectation {
    job: Option<JobId>,
    /// `None` while its job is under way.
    missing_from: Option<Timestamp>,
}

impl ArticleCopy {
    /// Its platform's name or, on any other site, its host.
    pub fn site(&self, platform: &Platform) -> Message {
        match (&self.task, &self.account) {
            (Some(task), _) => task.site(platform),
            (None, Some(account)) if self.platform == WEB => account.into(),
            (None, _) => platform.label(),
        }
    }

    /// The best of the tasks in one place, and of those the newest.
    fn current(mut tasks: Vec<Task>, roster: &Roster<'_>) -> Option<Self> {
        let standing = |task: &Task| Standing::of(task, roster.authorship(task));
        tasks.sort_by_cached_key(|task| (std::cmp::Reverse(standing(task)), task.id));
        let task = tasks.pop()?;
        Some(Self {
            platform: task.platform.clone(),
            account: task.account.clone(),
            standing: standing(&task),
            task: Some(task),
            replaced: tasks,
            expectation: None,
        })
    }

    fn expected(
        platform: &str,
        account: Option<&String>,
        expectation: Expectation,
        now: Timestamp,
    ) -> Self {
        let is_missing = expectation.missing_from.is_some_and(|from| now >= from);
        Self {
            platform: platform.into(),
            account: account.cloned(),
            task: None,
            standing: if is_missing {
                Standing::Missing
            } else {
                Standing::Expected
            },
            replaced: Vec::new(),
            expectation: Some(expectation),
        }
    }
}

impl Article {
    /// `jobs` and `tasks` are all that name the record, oldest first.
    pub fn new(
        record: &ArticleRecord,
        jobs: Vec<Job>,
        mut tasks: Vec<Task>,
        roster: &Roster<'_>,
        now: Timestamp,
    ) -> Self {
        tasks.retain(|task| !task.is_ended_search());
        let is_configured = |name: &String| roster.team.account(name).is_some();
        let is_the_team_s = !jobs.is_empty()
            || tasks
                .iter()
                .flat_map(|task| &task.account)
                .any(is_configured);

        // A cancelled task still fills its place: the owner has said that it needs no watching.
        let mut lacking = lacking_for_jobs(&jobs, &tasks, roster, now);
        if is_the_team_s && record.is_fresh && !tasks.is_empty() {
            let more = lacking_on_accounts(record, &tasks, &lacking, roster, now);
            lacking.extend(more);
        }

        let mut places: IndexMap<_, Vec<Task>> = IndexMap::new();
        tasks.retain(|task| task.status != TaskStatus::Cancelled);
        for task in tasks {
            let place = (task.account.clone(), task.platform.clone(), task.web_host());
            places.entry(place).or_default().push(task);
        }
        let is_announced =
            record.is_fresh && !places.is_empty() && (is_the_team_s || places.len() > 1);
        let present = places.into_values();
        let present = present.filter_map(|tasks| ArticleCopy::current(tasks, roster));
        let mut copies: Vec<_> = present.chain(lacking).collect();
        copies.sort_by_key(|copy| {
            let mut expected = jobs.iter().flat_map(|job| &job.expect);
            let place = expected.position(|name| *name == copy.platform);
            place.unwrap_or(usize::MAX)
        });
        Self {
            id: record.id,
            title: (record.title.clone()).or_else(|| Some(jobs.first()?.name.to_string())),
            jobs,
            sent_at: record.is_sent.then_some(record.dated_at),
            copies,
            is_announced,
        }
    }

    /// Whether every copy is verified, has failed or cannot be seen.
    pub fn is_settled(&self) -> bool {
        self.copies.iter().all(|copy| copy.standing.is_settled())
    }

    pub fn verified(&self) -> usize {
        let is_verified = |copy: &&ArticleCopy| copy.standing == Standing::Verified;
        self.copies.iter().filter(is_verified).count()
    }
}

/// A platform that several jobs expect is the latest one's, since that may be a second try or a part handed out.
fn lacking_for_jobs(
    jobs: &[Job],
    tasks: &[Task],
    roster: &Roster<'_>,
    now: Timestamp,
) -> Vec<ArticleCopy> {
    let mut lacking: Vec<ArticleCopy> = Vec::new();
    for job in jobs.iter().rev() {
        let expectation = Expectation {
            job: Some(job.id),
            missing_from: job.finished_at.map(|at| after(at, LINK_MAY_FOLLOW)),
        };
        for platform in job
            .expect
            .iter()
            .filter(|_| job.status != JobStatus::Cancelled)
        {
            let is_filled = tasks.iter().any(|task| task.platform == *platform)
                || lacking.iter().any(|copy| copy.platform == *platform);
            if !is_filled {
                let account = match roster.team.usable_by(&job.agent, platform)[..] {
                    [only] => Some(&only.name),
                    _ => None,
                };
                lacking.push(ArticleCopy::expected(platform, account, expectation, now));
            }
        }
    }
    lacking
}

/// The accounts with `every_article` that have no copy, and of which no job `expects` one.
fn lacking_on_accounts(
    record: &ArticleRecord,
    tasks: &[Task],
    expects: &[ArticleCopy],
    roster: &Roster<'_>,
    now: Timestamp,
) -> Vec<ArticleCopy> {
    let expectation = Expectation {
        job: None,
        missing_from: Some(after(record.dated_at, JUDGED_AFTER)),
    };
    let accounts = roster.team.accounts.iter();
    let lacking = accounts.filter(|account| {
        // Behind a wall, a post that came with no account can never show whose it is.
        let may_be_here = |name: &Option<String>, platform: &str| match name {
            Some(name) => *name == account.name,
            None => platform == account.platform && platform != WEB,
        };
        account.every_article
            && !tasks
                .iter()
                .any(|task| may_be_here(&task.account, &task.platform))
            && !expects
                .iter()
                .any(|copy| may_be_here(&copy.account, &copy.platform))
    });
    lacking
        .map(|account| {
            ArticleCopy::expected(&account.platform, Some(&account.name), expectation, now)
        })
        .collect()
}
