//! The agents' claims within a window of posts that never came.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::{jobs_of, load_record, tasks_of};
use crate::{
    domain::{
        article::{Article, JUDGED_AFTER, LINK_MAY_FOLLOW, claim::Claim},
        id::ArticleId,
        identity::Roster,
        job::Job,
        time::after,
    },
    store::{
        damage::{self, RecordKind},
        page::record,
        sql::{SqlResult, Tx, values},
    },
};

const JOBS: &str = "SELECT id, doc FROM jobs WHERE article IS NOT NULL";
const SENT: &str =
    "SELECT id FROM articles WHERE is_fresh = 1 AND dated_at >= ?1 AND dated_at < ?2";

/// Every such claim that was made or decided from `since` until just before `end`, as it stood then.
pub(in crate::store) fn claims(
    tx: Tx<'_>,
    roster: &Roster<'_>,
    since: Timestamp,
    end: Timestamp,
) -> SqlResult<Vec<Claim>> {
    let jobs = damage::sound(RecordKind::Job, &tx.query(JOBS, &[])?, record::<Job>);
    let finished = after(since, -LINK_MAY_FOLLOW)..end;
    let claimed = jobs
        .iter()
        .filter(|job| job.claimed_at().is_some_and(|at| finished.contains(&at)));
    let mut expecting: BTreeSet<ArticleId> = claimed.filter_map(|job| job.article).collect();
    if roster
        .team
        .accounts
        .iter()
        .any(|account| account.every_article)
    {
        expecting.extend(tx.column::<ArticleId>(SENT, values![after(since, -JUDGED_AFTER), end])?);
    }
    let mut claims = Vec::new();
    for id in expecting {
        claims.extend(missing(tx, id, roster, end)?);
    }

    let is_within = |at: Timestamp| (since..end).contains(&at);
    claims.retain(|claim| is_within(claim.made_at) || claim.decided_at.is_some_and(is_within));
    Ok(claims)
}

/// What an agent hands in after `end` changes nothing of the window.
fn missing(
    tx: Tx<'_>,
    id: ArticleId,
    roster: &Roster<'_>,
    end: Timestamp,
) -> SqlResult<Vec<Claim>> {
    let Some(record) = load_record(tx, id)? else {
        return Ok(Vec::new());
    };
    let (mut jobs, mut tasks) = (jobs_of(tx, id)?, tasks_of(tx, id)?);
    jobs.retain(|job| job.started_at < end);
    // A post that was found later, as after a laptop's sleep, was there all the same.
    tasks.retain(|task| task.added_at < end || (task.added_by.is_none() && task.sent_at() < end));
    let last_moment = after(end, -jiff::SignedDuration::from_secs(1));
    let article = Article::new(&record, jobs, tasks, roster, last_moment);
    Ok(article.missing_claims(roster.team))
}
