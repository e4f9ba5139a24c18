//! Says for a job what its agent did not, once, and holds it to the posts that it promised.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};

use super::job::{Job, JobChange, JobStatus, Report};
use crate::domain::{
    event::{Alert, Kind},
    message::{Message, message},
    phrase,
    task::{Task, TaskStatus},
    team::{Account, Team},
    time::after,
    words,
};

/// How long an agent has to get its own message to the owner.
const TO_TELL: SignedDuration = SignedDuration::from_mins(3);
/// An agent may send its "done" just before it calls `finish`. One sent long before was not true.
const TOLD_EARLY: SignedDuration = SignedDuration::from_mins(10);

/// From when a report is owed, if it is.
fn owed_from(job: &Job, report: Report) -> Option<Timestamp> {
    let was_told = |kind, since| {
        job.notified
            .iter()
            .any(|notice| notice.kind == kind && notice.at >= since)
    };
    match report {
        _ if job.reported.contains(&report) => None,
        // The owner has heard of its failure, after which "started" would read as a new try.
        Report::Ack if job.status == JobStatus::Failed => None,
        Report::Ack => {
            (!was_told(Kind::Ack, Timestamp::MIN)).then(|| after(job.started_at, TO_TELL))
        }
        Report::Done => {
            let finished_at = job.finished_at.filter(|_| job.status == JobStatus::Done)?;
            (!was_told(Kind::Done, after(finished_at, -TOLD_EARLY)))
                .then(|| after(finished_at, TO_TELL))
        }
        Report::Overdue => (!job.has_ended()).then_some(job.due_at),
    }
}

const REPORTS: [Report; 3] = [Report::Ack, Report::Done, Report::Overdue];

/// When the watchdog must next look at the job.
pub(crate) fn wake_at(job: &Job) -> Option<Timestamp> {
    if job.status == JobStatus::Verifying {
        return Some(job.started_at);
    }
    REPORTS
        .into_iter()
        .filter_map(|report| owed_from(job, report))
        .min()
}

/// How one expected platform stands.
enum Progress<'a> {
    Verified(&'a Task),
    Waiting(Message),
    /// Waiting longer would not help.
    Missed(Message),
}

impl Progress<'_> {
    fn cause(&self) -> Option<&Message> {
        match self {
            Self::Verified(_) => None,
            Self::Waiting(cause) | Self::Missed(cause) => Some(cause),
        }
    }
}

fn causes(progress: &[Progress<'_>]) -> Message {
    Message::clauses(progress.iter().filter_map(Progress::cause))
}

/// One round.
pub(crate) struct Watchdog<'a> {
    pub team: Team<'a>,
    pub platform_label: &'a dyn Fn(&str) -> Message,
    pub zone: &'a TimeZone,
    pub now: Timestamp,
}

impl Watchdog<'_> {
    /// `None` if there is nothing to say of the job. `tasks` were added for it.
    pub fn watch(&self, before: &Job, tasks: &[Task]) -> Option<JobChange> {
        let mut job = before.clone();
        let progress: Vec<_> = job
            .expect
            .iter()
            .map(|platform| self.progress(before, platform, tasks))
            .collect();
        let ending = self.settle(&mut job, &progress);
        let mut alerts = Vec::new();
        for report in REPORTS {
            if owed_from(&job, report).is_some_and(|from| self.now >= from) {
                job.reported.insert(report);
                alerts.push(alert(&job, report, &progress));
            }
        }
        alerts.extend(ending);
        (job != *before).then_some(JobChange {
            job,
            alerts,
            entry: None,
        })
    }

    /// Ends a finished job once each of its platforms has settled.
    fn settle(&self, job: &mut Job, progress: &[Progress<'_>]) -> Option<Alert> {
        if job.status != JobStatus::Verifying {
            return None;
        }
        let mut links = Vec::new();
        for platform in progress {
            match platform {
                Progress::Verified(task) => links.push(task.url.as_str()),
                Progress::Missed(_) => {}
                Progress::Waiting(_) => {
                    job.reason = Some(causes(progress));
                    return None;
                }
            }
        }
        if links.len() < progress.len() {
            return Some(job.fail(causes(progress), self.now));
        }
        job.status = JobStatus::Done;
        job.reason = None;
        job.reported.insert(Report::Done);
        Some(Alert::done(
            "job.done",
            message!("job-verified", links = links.join(" ")),
        ))
    }

    fn progress<'t>(&self, job: &Job, platform: &str, tasks: &'t [Task]) -> Progress<'t> {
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
        // A short link's platform is known only after its first look, so the right post may still turn up.
        let objection = added.into_iter().find_map(|task| self.objection(job, task));
        Progress::Waiting(on_platform(
            objection.unwrap_or_else(|| message!("job-no-link")),
        ))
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

fn alert(job: &Job, report: Report, progress: &[Progress<'_>]) -> Alert {
    match (report, &job.receipt) {
        (Report::Ack, _) => Alert::ack("job.started", message!("job-started-untold")),
        (Report::Done, None) => Alert::done("job.done", message!("job-finished-untold")),
        (Report::Done, Some(receipt)) => {
            let receipt = words::shortened(receipt, 300);
            Alert::done("job.done", message!("job-finished-untold-with", receipt))
        }
        (Report::Overdue, _) => {
            let missing = Some(causes(progress)).filter(|causes| !causes.is_empty());
            let cause = missing.unwrap_or_else(|| message!("job-not-finished"));
            Alert::error("job.overdue", message!("job-overdue", cause))
        }
    }
}
