//! Says for a job what its agent did not, once, and holds it to the posts that it promised.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};

use super::job::{Job, JobStatus, Report};
use crate::{
    config::Config,
    domain::{
        event::{Alert, Kind},
        task::{Task, TaskStatus},
        time::after,
        words,
    },
};

/// How long an agent has to get its own message to the owner.
const TO_TELL: SignedDuration = SignedDuration::from_mins(3);
/// An agent may send its "done" just before it calls `finish`. One sent long before was not true.
const TOLD_EARLY: SignedDuration = SignedDuration::from_mins(10);

/// What is still to be reported, and from when.
fn owed(job: &Job) -> impl Iterator<Item = (Report, Timestamp)> {
    let was_told = |kind: Kind, since: Timestamp| {
        job.notified
            .iter()
            .any(|notice| notice.kind == kind && notice.at >= since)
    };
    let untold_finish = job.finished_at.filter(|&at| {
        job.status == JobStatus::Done && !was_told(Kind::Done, after(at, -TOLD_EARLY))
    });
    let all = [
        (
            Report::Ack,
            (!was_told(Kind::Ack, Timestamp::MIN)).then(|| after(job.started_at, TO_TELL)),
        ),
        (Report::Done, untold_finish.map(|at| after(at, TO_TELL))),
        (Report::Overdue, (!job.has_ended()).then_some(job.due_at)),
    ];
    all.into_iter()
        .filter_map(|(report, from)| Some((report, from?)))
        .filter(|(report, _)| !job.reported.contains(report))
}

/// When the watchdog must next look at the job.
pub(crate) fn wake_at(job: &Job) -> Option<Timestamp> {
    if job.status == JobStatus::Verifying {
        Some(job.started_at)
    } else {
        owed(job).map(|(_, from)| from).min()
    }
}

/// The job after a round of the watchdog, and what the owner is to hear. `tasks` were added for it.
pub(crate) fn watch(job: &mut Job, tasks: &[Task], config: &Config, now: Timestamp) -> Vec<Alert> {
    let ending = (job.status == JobStatus::Verifying)
        .then(|| settle(job, tasks, config, now))
        .flatten();
    let due: Vec<Report> = owed(job)
        .filter(|(_, from)| now >= *from)
        .map(|(report, _)| report)
        .collect();
    job.reported.extend(&due);
    let alert = |report: Report| match report {
        Report::Ack => Alert::ack(
            "job.started",
            "A job was started, and no message from its agent reached you".into(),
        ),
        Report::Done => {
            let receipt = job
                .receipt
                .as_deref()
                .map_or("no receipt".into(), |receipt| {
                    format!("“{}”", words::shortened(receipt, 300))
                });
            Alert::done(
                "job.done",
                format!(
                    "Its agent calls this job finished, and no message from it reached you. In its own words, unchecked: {receipt}"
                ).into(),
            )
        }
        Report::Overdue => {
            let missing = progress(job, tasks, config)
                .into_iter()
                .filter_map(|stage| stage.err().map(|(why, _)| why))
                .collect::<Vec<_>>();
            Alert::error(
                "job.overdue",
                format!(
                    "Job overdue: {}",
                    if missing.is_empty() {
                        "its agent has not finished it".into()
                    } else {
                        missing.join("; ")
                    }
                )
                .into(),
            )
        }
    };
    due.into_iter().map(alert).chain(ending).collect()
}

fn settle(job: &mut Job, tasks: &[Task], config: &Config, now: Timestamp) -> Option<Alert> {
    let (links, open): (Vec<_>, Vec<_>) = progress(job, tasks, config)
        .into_iter()
        .partition(Result::is_ok);
    let (reasons, ends): (Vec<String>, Vec<bool>) =
        open.into_iter().filter_map(Result::err).unzip();
    job.reason = Some(reasons.join("; ")).filter(|reason| !reason.is_empty());
    if reasons.is_empty() {
        job.status = JobStatus::Done;
        job.reported.insert(Report::Done);
        let links: Vec<&str> = links
            .into_iter()
            .flatten()
            .map(|task| task.url.as_str())
            .collect();
        return Some(Alert::done(
            "job.done",
            format!("Job done, with every post verified: {}", links.join(" ")).into(),
        ));
    }
    ends.into_iter()
        .all(|is_final| is_final)
        .then(|| job.fail(reasons.join("; "), now))
}

/// For each expected platform: its verified post, or why there is none and whether that is final.
fn progress<'a>(
    job: &Job,
    tasks: &'a [Task],
    config: &Config,
) -> Vec<Result<&'a Task, (String, bool)>> {
    let stage = |platform: &String| {
        let added = || {
            tasks
                .iter()
                .filter(|task| task.platform == *platform && task.status != TaskStatus::Cancelled)
        };
        let rank = |task: &&Task| {
            (
                task.status != TaskStatus::Verified || task.held,
                task.status != TaskStatus::Pending && !task.held,
            )
        };
        let Some(best) = added()
            .filter(|task| objection(job, task, config).is_none())
            .min_by_key(rank)
        else {
            let objected = added().find_map(|task| {
                Some(format!(
                    "task {} does not count: {}",
                    task.id,
                    objection(job, task, config)?
                ))
            });
            // A short link's platform is known only after its first look.
            return Err((
                format!(
                    "{platform}: {}",
                    objected.unwrap_or("no link has been added for this job".into())
                ),
                false,
            ));
        };
        match (rank(&best), best.status) {
            ((false, _), _) => Ok(best),
            ((_, false), _) => Err((
                format!("{platform}: task {} is not verified yet", best.id),
                false,
            )),
            (_, TaskStatus::Unknown) => Err((
                format!(
                    "{platform}: task {} is unknown, so the post could be neither confirmed nor denied",
                    best.id
                ),
                true,
            )),
            (_, status) => Err((format!("{platform}: task {} is {status}", best.id), true)),
        }
    };
    job.expect.iter().map(stage).collect()
}

/// Why this post cannot be the job's work.
fn objection(job: &Job, task: &Task, config: &Config) -> Option<&'static str> {
    // Pages cut a time to the minute, or to the day.
    let latest = |shown: Timestamp| {
        let is_a_day = [config.zone(), &TimeZone::UTC]
            .iter()
            .any(|zone| zone.to_datetime(shown).time() == Time::midnight());
        after(
            shown,
            SignedDuration::from_secs(if is_a_day {
                86_399
            } else if shown.as_second() % 60 == 0 {
                59
            } else {
                0
            }),
        )
    };
    if task
        .shown
        .published_at
        .map(latest)
        .into_iter()
        .chain(task.first_readable_at)
        .any(|time| time < job.started_at)
    {
        return Some("it was published before the job started");
    }
    let is_meant = |account: &&crate::domain::team::Account| {
        task.account.as_ref() == Some(&account.name)
            || (account.agent.as_ref() == Some(&job.agent) && account.platform == task.platform)
    };
    let mut accounts = config
        .accounts
        .iter()
        .filter(is_meant)
        .filter(|account| account.author.is_some())
        .peekable();
    (accounts.peek().is_some() && accounts.all(|account| account.is_by_another(task)))
        .then_some("its page shows another author")
}
