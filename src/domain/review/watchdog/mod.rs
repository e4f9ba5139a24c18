//! Says for a job what its agent did not, once, and holds it to the posts that it promised.

mod posts;
mod round;

use jiff::{SignedDuration, Timestamp};

use self::posts::{Progress, Stage, causes};
pub(crate) use self::{posts::Lead, round::Watchdog};
use crate::domain::{
    article::LINK_MAY_FOLLOW,
    event::{Alert, EventType, Kind},
    job::{Job, JobChange, JobReport, JobStatus},
    message::{Message, message},
    phrase,
    task::Task,
    time::after,
    words,
};

/// How long an agent has to accept a job that was handed to it.
const TO_ACCEPT: SignedDuration = SignedDuration::from_mins(10);
/// How long an agent has to get its own message to the owner.
const TO_TELL: SignedDuration = SignedDuration::from_mins(3);
/// An agent may send its "done" just before it calls `finish`. One sent long before was not true.
const TOLD_EARLY: SignedDuration = SignedDuration::from_mins(10);

/// From when a report is owed, if it is.
fn owed_from(job: &Job, report: JobReport) -> Option<Timestamp> {
    let was_told = |kind, since| {
        job.notified
            .iter()
            .any(|notice| notice.kind == kind && notice.at >= since)
    };
    match report {
        _ if job.reported.contains(&report) => None,
        JobReport::Unaccepted => Some(after(job.handed_at?, TO_ACCEPT)),
        JobReport::Overdue => (!job.has_ended()).then_some(job.due_at),
        JobReport::Incomplete => {
            let finished_at = job
                .finished_at
                .filter(|_| job.status == JobStatus::Verifying)?;
            Some(after(finished_at, LINK_MAY_FOLLOW))
        }
        // Its review is its report.
        _ if job.is_nightly() => None,
        JobReport::Ack => {
            // After a failure or a result, "started" would read as a new try.
            let is_moot = matches!(job.status, JobStatus::Failed | JobStatus::Cancelled)
                || (job.has_ended() && was_told(Kind::Done, Timestamp::MIN));
            let is_owed =
                job.handed_at.is_none() && !is_moot && !was_told(Kind::Ack, Timestamp::MIN);
            is_owed.then(|| after(job.accepted_at.unwrap_or(job.started_at), TO_TELL))
        }
        JobReport::Done => {
            let finished_at = job.finished_at.filter(|_| job.status == JobStatus::Done)?;
            (!was_told(Kind::Done, after(finished_at, -TOLD_EARLY)))
                .then(|| after(finished_at, TO_TELL))
        }
    }
}

const REPORTS: [JobReport; 5] = [
    JobReport::Ack,
    JobReport::Unaccepted,
    JobReport::Done,
    JobReport::Incomplete,
    JobReport::Overdue,
];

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

impl Watchdog<'_> {
    /// `None` if there is nothing to say of the job. `tasks` were added for it.
    pub fn watch(&self, before: &Job, tasks: &[Task]) -> Option<JobChange> {
        let mut job = before.clone();
        // What was verified when the job ended stays so, as it does for one that is done.
        let open = match before.status {
            JobStatus::Unconfirmed => &before.unchecked,
            _ => &before.expect,
        };
        let progress = |platform: &String| self.progress(before, platform, tasks);
        let progress: Vec<_> = open.iter().map(progress).collect();
        let ending = self.settle(&mut job, &progress, tasks);
        let mut alerts = Vec::new();
        for report in REPORTS {
            if owed_from(&job, report).is_some_and(|from| self.now >= from)
                && let Some(alert) = alert(&job, report, &progress)
            {
                job.reported.insert(report);
                alerts.push(alert);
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
    fn settle(&self, job: &mut Job, progress: &[Progress], tasks: &[Task]) -> Option<Alert> {
        match job.status {
            JobStatus::Verifying if progress.iter().any(Progress::is_open) => {
                job.reason = Some(causes(progress));
                return None;
            }
            JobStatus::Verifying | JobStatus::Unconfirmed => {}
            _ => return None,
        }
        if progress
            .iter()
            .any(|platform| matches!(platform.stage, Stage::Missed))
        {
            job.failed_for_posts = true;
            return Some(job.fail(causes(progress), self.now));
        }
        job.reported.insert(JobReport::Done);
        let unseen = progress
            .iter()
            .filter(|platform| platform.stage != Stage::Verified);
        job.unchecked = unseen.map(|platform| platform.name.clone()).collect();
        if job.unchecked.is_empty() {
            job.status = JobStatus::Done;
            job.reason = None;
            let links = self.verified_links(job, tasks).join(" ");
            return Some(Alert::new(
                EventType::JobDone,
                message!("job-verified", links),
            ));
        }
        let is_news = job.status == JobStatus::Verifying;
        job.status = JobStatus::Unconfirmed;
        job.reason = Some(causes(progress));
        let text = message!("job-unconfirmed", cause = causes(progress));
        is_news.then(|| Alert::new(EventType::JobUnconfirmed, text))
    }
}

/// `None` if there is nothing to say yet.
fn alert(job: &Job, report: JobReport, progress: &[Progress]) -> Option<Alert> {
    Some(match report {
        JobReport::Ack => Alert::new(EventType::JobStarted, message!("job-started-untold")),
        JobReport::Unaccepted => {
            let text = message!("job-unaccepted", span = phrase::span(TO_ACCEPT));
            Alert::new(EventType::JobUnaccepted, text)
        }
        JobReport::Done => Alert::new(EventType::JobDone, finished_untold(job)),
        JobReport::Incomplete => {
            let lacking = progress
                .iter()
                .filter(|platform| platform.stage == Stage::Lacking);
            let lacking = lacking.map(|platform| &platform.cause);
            let cause = Some(Message::clauses(lacking)).filter(|cause| !cause.is_empty())?;
            Alert::new(EventType::JobIncomplete, message!("job-incomplete", cause))
        }
        // Its agent has done its part, and only walls stand in the way.
        JobReport::Overdue
            if job.status == JobStatus::Verifying
                && progress.iter().all(Progress::is_blameless) =>
        {
            return None;
        }
        JobReport::Overdue => {
            let missing = Some(causes(progress)).filter(|causes| !causes.is_empty());
            let cause = missing.unwrap_or_else(|| message!("job-not-finished"));
            Alert::new(EventType::JobOverdue, message!("job-overdue", cause))
        }
    })
}

/// Nothing has linted a receipt, so pubverify does not repeat one that holds a figure.
fn finished_untold(job: &Job) -> Message {
    match &job.receipt {
        None => message!("job-finished-untold"),
        Some(receipt) if holds_figure(receipt) => message!("job-finished-untold-with-figures"),
        Some(receipt) => message!(
            "job-finished-untold-with",
            receipt = words::shortened(receipt, 300)
        ),
    }
}

fn holds_figure(text: &str) -> bool {
    const IN_WORDS: [&str; 12] = [
        "百分", "倍", "翻番", "万", "千", "percent", "doubl", "tripl", "hundred", "thousand",
        "million", "halved",
    ];
    let text = text.to_lowercase();
    let words = text.split(|letter: char| {
        letter.is_whitespace() || (!letter.is_ascii() && !letter.is_numeric())
    });
    let has_digit = words
        .filter(|word| !word.contains("://"))
        .any(|word| word.contains(char::is_numeric));
    let has_tenths = "一两二三四五六七八九"
        .chars()
        .any(|count| text.contains(&format!("{count}成")));
    has_digit || has_tenths || IN_WORDS.iter().any(|word| text.contains(word))
}
