//! How the posts that a job expects stand, and where those that nobody gave may be found.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_probes::State;

use super::round::Watchdog;
use crate::domain::{
    article::Standing,
    identity::Authorship,
    job::{Job, JobStatus},
    message::{Message, message},
    task::{Task, TaskStatus},
    team::Account,
    time::after,
};

/// A job that lacks a post stays open for its link at least this long after its start, and after its finish.
const OPEN_AFTER_START: SignedDuration = SignedDuration::from_hours(24);
const OPEN_AFTER_FINISH: SignedDuration = SignedDuration::from_hours(1);

/// A way to a post that the job lacks.
pub(crate) enum Lead<'a> {
    /// It has a task, which serves no job.
    Task(&'a Task),
    /// It may appear on this account's list.
    List(&'a Account),
}

/// How one expected platform stands.
pub(super) struct Progress {
    pub name: String,
    pub stage: Stage,
    /// What it falls short by. Empty once it is verified.
    pub cause: Message,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Verified,
    Waiting,
    /// It is waited for, and all that has kept it from being verified is a wall.
    Obstructed,
    /// Nobody gave it and no list can find it, though a link may still be added.
    Lacking,
    /// It cannot be seen, and is waited for no longer.
    Unseen,
    /// Waiting longer would not help.
    Missed,
}

impl Progress {
    pub fn is_open(&self) -> bool {
        matches!(
            self.stage,
            Stage::Waiting | Stage::Obstructed | Stage::Lacking
        )
    }

    pub fn is_blameless(&self) -> bool {
        matches!(
            self.stage,
            Stage::Verified | Stage::Obstructed | Stage::Unseen
        )
    }
}

pub(super) fn causes(progress: &[Progress]) -> Message {
    let short = progress
        .iter()
        .filter(|platform| platform.stage != Stage::Verified);
    Message::clauses(short.map(|platform| &platform.cause))
}

/// The stage of a platform on which this is the job's best post.
fn stage_of(task: &Task, standing: Standing) -> (Stage, Message) {
    let id = task.id;
    let is_obstructed =
        matches!(task.state, Some(State::Unknown | State::Live)) && !task.is_in_doubt();
    match standing {
        Standing::Verified => (Stage::Verified, Message::default()),
        Standing::Pending
            if task.awaiting_link && task.state == Some(State::Unknown) && !task.is_draft =>
        {
            (Stage::Lacking, message!("job-list-unread"))
        }
        Standing::Pending if is_obstructed => (Stage::Obstructed, message!("job-post-not-yet", id)),
        Standing::Pending => (Stage::Waiting, message!("job-post-not-yet", id)),
        Standing::Unseen | Standing::OwnerListed => {
            (Stage::Unseen, message!("job-post-unseen", id))
        }
        // Only the owner's data has lost it, and that is too weak a witness to fail a job.
        Standing::Lost if task.status != TaskStatus::Lost => {
            (Stage::Unseen, message!("job-post-unseen", id))
        }
        Standing::Draft => (Stage::Missed, message!("job-post-draft", id)),
        _ => {
            let status = task.status.label();
            (Stage::Missed, message!("job-post-is", id, status))
        }
    }
}

impl<'a> Watchdog<'a> {
    /// `tasks` were added for the job, and `copies` have its title.
    pub fn leads(&self, job: &Job, tasks: &[Task], copies: &'a [Task]) -> Vec<Lead<'a>> {
        if job.title.is_none() || job.has_ended() {
            return Vec::new();
        }
        // A second try takes the place of a post that has failed.
        let is_lacking = |platform: &&String| {
            let best = self.best_post(job, platform, tasks);
            best.is_none_or(|(standing, _)| standing.is_trouble())
        };
        let lead = |platform: &String| {
            let copy = copies
                .iter()
                .find(|copy| copy.platform == *platform && self.may_adopt(job, copy));
            let list = || {
                self.followed_account(job, platform).filter(|_| {
                    job.status == JobStatus::Verifying
                        && !job.searched.contains(platform)
                        && self.best_post(job, platform, tasks).is_none()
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
            && !self.standing(task).is_trouble()
            && self.latest_meant_by(task.published_at) >= job.started_at
            && self.objection(job, task).is_none()
    }

    /// An agent that has accounts of its own on a platform does its jobs on no other.
    fn may_use(&self, job: &Job, platform: &str, name: &str) -> bool {
        let usable = self.roster.team.usable_by(&job.agent, platform);
        let has_own = usable
            .iter()
            .any(|account| account.is_answered_for_by(&job.agent));
        !has_own || usable.iter().any(|account| account.name == name)
    }

    /// The only one on this platform that the job may use.
    fn followed_account(&self, job: &Job, platform: &str) -> Option<&'a Account> {
        let mut followed = self.roster.team.usable_by(&job.agent, platform);
        followed.retain(|account| account.follow);
        followed.pop().filter(|_| followed.is_empty())
    }

    fn standing(&self, task: &Task) -> Standing {
        Standing::of(task, self.roster.authorship(task))
    }

    /// Of the posts on this platform that count as the job's work, the one that stands best.
    fn best_post<'t>(
        &self,
        job: &Job,
        platform: &str,
        tasks: &'t [Task],
    ) -> Option<(Standing, &'t Task)> {
        let counted = added_on(platform, tasks).filter(|task| self.objection(job, task).is_none());
        let ranked = counted.map(|task| (self.standing(task), task));
        ranked.min_by_key(|(standing, task)| (*standing, task.awaiting_link))
    }

    pub(super) fn verified_links<'t>(&self, job: &Job, tasks: &'t [Task]) -> Vec<&'t str> {
        let platforms = job.expect.iter();
        let posts = platforms.filter_map(|platform| self.best_post(job, platform, tasks));
        let verified = posts.filter(|(standing, _)| *standing == Standing::Verified);
        verified.map(|(_, task)| task.url.as_str()).collect()
    }

    pub(super) fn progress(&self, job: &Job, platform: &str, tasks: &[Task]) -> Progress {
        let (stage, message) = match self.best_post(job, platform, tasks) {
            Some((standing, task)) => stage_of(task, standing),
            None => self.without_post(job, platform, tasks),
        };
        Progress {
            name: platform.into(),
            stage,
            cause: message!("at-place", place = (self.platform_label)(platform), message),
        }
    }

    fn without_post(&self, job: &Job, platform: &str, tasks: &[Task]) -> (Stage, Message) {
        let objection = added_on(platform, tasks).find_map(|task| self.objection(job, task));
        // A short link's platform is known only after its first look.
        let is_unresolved = |task: &Task| {
            task.status == TaskStatus::Pending
                && task.state.is_none()
                && !job.expect.contains(&task.platform)
        };
        let open_until = job.finished_at.map(|finished_at| {
            after(finished_at, OPEN_AFTER_FINISH)
                .max(after(job.started_at, OPEN_AFTER_START))
                .max(job.due_at)
        });
        let stage = match job.status {
            // The owner has cancelled a post that could not be seen, which says nothing of it.
            JobStatus::Unconfirmed if objection.is_none() => Stage::Unseen,
            _ if tasks.iter().any(is_unresolved) => Stage::Waiting,
            _ if open_until.is_some_and(|until| self.now >= until) => Stage::Missed,
            _ => Stage::Lacking,
        };
        (stage, objection.unwrap_or_else(|| message!("job-no-link")))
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
        let is_a_stranger_s = self.roster.authorship(task) == Authorship::Another;
        is_a_stranger_s.then(|| {
            message!(
                "job-post-by-another",
                id = task.id,
                author = task.author_name()
            )
        })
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

fn added_on<'t>(platform: &str, tasks: &'t [Task]) -> impl Iterator<Item = &'t Task> {
    let is_there =
        move |task: &&Task| task.platform == platform && task.status != TaskStatus::Cancelled;
    tasks.iter().filter(is_there)
}
