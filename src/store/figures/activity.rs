//! The tasks, claims and jobs that were at work within a window.

use jiff::Timestamp;
use pubverify_figures::input::{AgentInput, Ending, Problem, ProblemKind, Unfiled};
use serde::Deserialize;

use super::past::{self, ANY, BATCH, Neighbour, TaskGroup};
use crate::{
    domain::{
        article::claim::Claim,
        event::EventType,
        id::{JobId, TaskId},
        identity::Roster,
        job::Job,
        kpi::{
            Window,
            gather::{Activity, JobEvent, JobPast, Past, Scope},
        },
        message::Message,
    },
    store::{
        articles,
        damage::{self, RecordKind},
        page::record,
        sql::{SqlResult, Tx, values},
    },
};

/// Those that changed within ?1..?2. Leaving the owner's list changes no status.
const CHANGED_TASKS: &str = r#"
    SELECT task FROM changes WHERE at >= ?1 AND at < ?2
    UNION SELECT id FROM tasks WHERE status IN ('pending', 'unknown') AND doc LIKE '%"owner_unlisted_at"%'
    ORDER BY 1"#;

/// A later copy of the article ?1 on the platform ?2, which was verified before ?4.
const SENT_AGAIN: &str = "
    SELECT id FROM tasks
    WHERE article = ?1 AND platform = ?2 AND id > ?3 AND account = (SELECT account FROM tasks WHERE id = ?3)
        AND EXISTS (SELECT 1 FROM changes WHERE task = tasks.id AND changes.status = 'verified' AND at < ?4)
    LIMIT 1";

const JOBS: &str = "SELECT id, doc FROM jobs WHERE id > ?1 ORDER BY id LIMIT 200";

/// The little that figures need of a stored event.
#[derive(Deserialize)]
struct StoredEvent {
    #[serde(rename = "type")]
    name: EventType,
    at: Timestamp,
    job: JobInEvent,
}

#[derive(Deserialize)]
struct JobInEvent {
    agent: String,
}

fn events(tx: Tx<'_>, job: JobId) -> SqlResult<Vec<JobEvent>> {
    let rows = tx.query(
        "SELECT id, doc FROM events WHERE job = ?1 ORDER BY id",
        values![job],
    )?;
    Ok(damage::sound(RecordKind::Event, &rows, |row| {
        let StoredEvent { name, at, job } = row.json("doc")?;
        Ok(JobEvent {
            name,
            at,
            agent: job.agent,
        })
    }))
}

fn was_sent_again(tx: Tx<'_>, past: &Past, end: Timestamp) -> SqlResult<bool> {
    let (filing, id) = (&past.filing, past.task.id);
    let later = tx.first(
        SENT_AGAIN,
        values![filing.article, &filing.platform, id, end],
    )?;
    Ok(later.is_some())
}

fn job(tx: Tx<'_>, id: Option<JobId>) -> SqlResult<Option<Job>> {
    let Some(id) = id else {
        return Ok(None);
    };
    let rows = tx.query("SELECT id, doc FROM jobs WHERE id = ?1", values![id])?;
    Ok(damage::sound(RecordKind::Job, &rows, record::<Job>).pop())
}

/// A short post has no title of its own, and goes by its article's.
fn title(tx: Tx<'_>, past: &Past) -> SqlResult<String> {
    let article = past.filing.article.filter(|_| past.filing.title.is_none());
    let titles = articles::titles(tx, article.as_slice())?;
    let of_article = titles.into_values().next();
    Ok(of_article.unwrap_or_else(|| past.title_or_link()))
}

fn add_posts(
    tx: Tx<'_>,
    activity: &mut Activity<'_>,
    roster: &Roster<'_>,
    window: &Window,
) -> SqlResult<()> {
    let ids = tx.column::<TaskId>(CHANGED_TASKS, values![window.start, window.end])?;
    for part in ids.chunks(BATCH) {
        for TaskGroup { pasts, rows } in past::load(tx, part, window.end)? {
            for past in pasts {
                for mut trouble in activity.add_post(&past) {
                    let look =
                        rows.look(tx, &[past.task.id], ANY, Neighbour::Before, trouble.at)?;
                    let is_open = trouble.ending != Some(Ending::CameBack);
                    if is_open && was_sent_again(tx, &past, window.end)? {
                        trouble.ending = Some(Ending::SentAgain);
                    }
                    let look = look
                        .first()
                        .filter(|_| trouble.kind != ProblemKind::AnotherAuthor);
                    let state = look.map(|(_, look)| look.state);
                    activity.add_trouble(&past, title(tx, &past)?, trouble, state);
                }
                if let Some(claim) = past.claim(job(tx, past.task.job)?.as_ref(), roster) {
                    activity.add_claim(&claim, None);
                }
            }
        }
    }
    Ok(())
}

/// What to call a post that never came: its article's title, else its job's name.
fn missing_title(tx: Tx<'_>, claim: &Claim) -> SqlResult<Message> {
    let titles = articles::titles(tx, claim.article.as_slice())?;
    if let Some(title) = titles.into_values().next() {
        return Ok(title.into());
    }
    Ok(job(tx, claim.job)?.map(|job| job.name).unwrap_or_default())
}

fn add_jobs(tx: Tx<'_>, activity: &mut Activity<'_>, window: &Window) -> SqlResult<()> {
    let mut rows = tx.query(JOBS, values![0])?;
    while let Some(last) = rows.last() {
        for job in damage::sound(RecordKind::Job, &rows, record::<Job>) {
            // Its end may be told a while after it came, even after a weekend's sleep.
            let was_over = job.finished_at.is_some_and(|at| at < window.previous_start);
            if job.started_at < window.end && !was_over {
                let events = events(tx, job.id)?;
                activity.add_job(JobPast { job, events });
            }
        }
        rows = tx.query(JOBS, values![last.get::<JobId>("id")?])?;
    }
    Ok(())
}

/// The agents, the problems, and the posts of no account.
pub(super) fn gather(
    tx: Tx<'_>,
    scope: &Scope<'_>,
    roster: &Roster<'_>,
    window: &Window,
) -> SqlResult<(Vec<AgentInput>, Vec<Problem>, Unfiled)> {
    let mut activity = Activity::new(scope, roster, window);
    add_posts(tx, &mut activity, roster, window)?;
    for claim in articles::claims(tx, roster, window.start, window.end)? {
        activity.add_claim(&claim, Some(missing_title(tx, &claim)?));
    }
    add_jobs(tx, &mut activity, window)?;
    Ok(activity.finish())
}
