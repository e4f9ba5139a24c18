//! How the posts that a job expects stand, and where those that nobody gave may be found.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_probes::State;

use super::Watchdog;
use crate::domain::{
    message::{Message, message},
    phrase,
    review::job::{Job, JobStatus},
    task::{Task, TaskStatus},
    team::Account,
    time::after,
};

/// A way to a post that the job lacks.
pub(crate) enum Lead<'a> {
    /// It has a task, which serves no job.
    Task(&'a Task),
    /// It may appear on this account's list.
    List(&'a Account),
}

/// How one expected platform stands.
pub(super) enum Progress<'a> {
    Verified(&'a Task),
    Waiting(Message),
    /// Nobody gave it and no list can find it, though a link may still be added.
    Lacking(Message),
    /// Waiting longer would not help.
    Missed(Message),
}

impl Progress<'_> {
    fn cause(&self) -> Option<&Message> {
        match self {
            Self::Verified(_) => None,
            Self::Waiting(cause) | Self::Lacking(cause) | Self::Missed(cause) => Some(cause),
        }
    }
}

pub(super) fn causes(progress: &[Progress<'_>]) -> Message {
    Message::clauses(progress.iter().filter_map(Progress::cause))
}

impl<'a> Watchdog<'a> {
    /// `tasks` were added for the job, and `copies` have its title.
    pub fn leads(&self, job: &Job, tasks: &[Task], copies: &'a [Task]) -> Vec<Lead<'a>> {
        if job.title.is_none() || job.has_ended() {
            return Vec::new();
        }
        let counted = || {
            tasks
                .iter()
                .filter(|task| self.objection(job, task).is_none())
        };
        let is_lacking = |platform: &&String| !counted().any(|task| task.platform == **platform);
        let lead = |platform: &String| {
            let copy = copies
                .iter()
                .find(|copy| copy.platform == *platform && self.may_adopt(job, copy));
            let list = || {
                self.followed_account(job, platform).filter(|_| {
                    job.status == JobStatus::Verifying && !job.searched.contains(platform)
                })
            };
            copy.map(Lead::Task).or_else(|| list().map(Lead::List))
        };
        job.expect
            .iter()
            .filter(is_lacking)
            .filter_map(lead)
            .collect()
    }

    fn may_adopt(&self, job: &Job, task: &Task) -> bool {
        task.job.is_none()
            && task
                .account
                .as_ref()
                .is_some_and(|name| self.may_use(job, &task.platform, name))
            && task.status != TaskStatus::Cancelled
            && self.latest_meant_by(task.published_at) >= job.started_at
            && self.objection(job, task).is_none()
    }

    /// An agent that has accounts of its own on a platform does its jobs on no other.
    fn may_use(&self, job: &Job, platform: &str, name: &str) -> bool {
        let is_own = |account: &&Account| {
            account.platform == platform && account.is_answered_for_by(&job.agent)
        };
        let own: Vec<&Account> = self.team.accounts.iter().filter(is_own).collect();
        own.is_empty() || own.iter().any(|account| account.name == name)
    }

    /// The only one on this platform that the job may use.
    fn followed_account(&self, job: &Job, platform: &str) -> Option<&'a Account> {
        let accounts = self.team.accounts.iter();
        let mut followed: Vec<_> = accounts
            .filter(|account| account.follow && account.platform == platform)
            .collect();
        followed.retain(|account| self.may_use(job, platform, &account.name));
        followed.pop().filter(|_| followed.is_empty())
    }

    pub(super) fn progress<'t>(
        &self,
        job: &Job,
        platform: &str,
        tasks: &'t [Task],
    ) -> Progress<'t> {
        let place = (self.platform_label)(platform);
        let on_platform = |message: Message| message!("at-place", place, message);
        let added = tasks
            .iter()
            .filter(|task| task.platform == platform && task.status != TaskStatus::Cancelled);
        let counted: Vec<&Task> = added
            .clone()
            .filter(|task| self.objection(job, task).is_none())
            .collect();
        if let Some(task) = counted
            .iter()
            .find(|task| task.status == TaskStatus::Verified && !task.held)
        {
            return Progress::Verified(task);
        }
        if let Some(task) = counted
            .iter()
            .find(|task| task.status == TaskStatus::Pending || task.held)
        {
            if task.awaiting_link && task.state == Some(State::Unknown) {
                return Progress::Lacking(on_platform(message!("job-list-unread")));
            }
            return Progress::Waiting(on_platform(message!("job-post-not-yet", id = task.id)));
        }
        if let Some(task) = counted.first() {
            return Progress::Missed(on_platform(match task.status {
                TaskStatus::Unknown => message!("job-post-unknown", id = task.id),
                status => message!(
                    "job-post-is",
                    id = task.id,
                    status = phrase::task_status(status)
                ),
            }));
        }
        let objection = added.into_iter().find_map(|task| self.objection(job, task));
        let cause = on_platform(objection.unwrap_or_else(|| message!("job-no-link")));
        // A short link's platform is known only after its first look.
        let is_unresolved = |task: &Task| {
            task.status == TaskStatus::Pending
                && task.state.is_none()
                && !job.expect.contains(&task.platform)
        };
        if tasks.iter().any(is_unresolved) {
            return Progress::Waiting(cause);
        }
        Progress::Lacking(cause)
    }

    /// Why this post cannot be the job's work.
    fn objection(&self, job: &Job, task: &Task) -> Option<Message> {
        let published_by = task
            .shown
            .published_at
            .map(|shown| self.latest_meant_by(shown));
        if [published_by, task.first_readable_at]
            .into_iter()
            .flatten()
            .any(|time| time < job.started_at)
        {
            return Some(message!("job-post-too-old", id = task.id));
        }
        let is_meant = |account: &&Account| {
            let is_the_agent_s =
                account.is_answered_for_by(&job.agent) && account.platform == task.platform;
            account.author.is_some()
                && (is_the_agent_s || task.account.as_ref() == Some(&account.name))
        };
        let accounts: Vec<_> = self.team.accounts.iter().filter(is_meant).collect();
        let is_a_stranger_s =
            !accounts.is_empty() && accounts.iter().all(|account| account.is_by_another(task));
        is_a_stranger_s.then(|| message!("job-post-of-another", id = task.id))
    }

    /// Pages cut a time to the minute, or to the day.
    fn latest_meant_by(&self, shown: Timestamp) -> Timestamp {
        let starts_a_day = |zone: &TimeZone| zone.to_datetime(shown).time() == Time::midnight();
        let seconds = if starts_a_day(self.zone) || starts_a_day(&TimeZone::UTC) {
            86_399
        } else if shown.as_second() % 60 == 0 {
            59
        } else {
            0
        };
        after(shown, SignedDuration::from_secs(seconds))
    }
}
