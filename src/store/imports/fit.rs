//! Loads what an export is held against before it is stored.

use super::{
    ReadingSubject, Submission,
    placing::{PlacedReading, RowPlacer},
};
use crate::{
    domain::{
        kpi::{
            Reading,
            import::fit::{self, Followers, Scrutiny, Total},
        },
        message::Message,
    },
    store::sql::{SqlResult, Tx, values},
};

/// So many posts tell as much as all.
const SAMPLE: usize = 200;
/// ?2 is the import that is being corrected, whose rows are no evidence.
const IMPORTED_BEFORE: &str = "at < ?1 AND import_id <> ?2 ORDER BY at DESC, id DESC";

/// Why the export cannot be the account's. `corrected` is the id of the import whose place it takes, or 0.
pub(super) fn misfit<'a>(
    tx: Tx<'_>,
    submission: &Submission,
    rows: &[PlacedReading<'a>],
    placement: &RowPlacer<'a>,
    corrected: i64,
) -> SqlResult<Option<Message>> {
    if submission.scrutiny == Scrutiny::Forced {
        return Ok(None);
    }
    let account = &submission.account;
    let posts = placement.posts.values();
    let linked = posts.filter_map(|(post, found)| post.target.as_ref().map(|_| found));
    let reason = fit::of_origin(&submission.export, account, linked);
    if reason.is_some() || submission.scrutiny == Scrutiny::Origin {
        return Ok(reason);
    }

    let of_posts = rows
        .iter()
        .filter_map(|(post, reading)| Some(((*post)?, reading)));
    let mut totals = Vec::new();
    for (post, reading) in of_posts
        .filter(|(_, reading)| has_total(reading))
        .take(SAMPLE)
    {
        let before = placement.subject(Some(post)).readings(
            tx,
            &format!("{IMPORTED_BEFORE} LIMIT 10"),
            values![reading.at, corrected],
        )?;
        totals.push(Total {
            reading,
            found: placement.match_of(post),
            task: placement.task_of(post),
            earlier: before.into_iter().find(has_total),
        });
    }
    match fit::of_reads(&totals, account) {
        None => of_followers(tx, rows, placement, &account.name, corrected),
        reason => Ok(reason),
    }
}

fn has_total(reading: &Reading) -> bool {
    reading.is_total() && reading.counts.reads.is_some()
}

fn followers(reading: &Reading) -> Option<Followers> {
    Some((reading.at, reading.counts.followers?))
}

fn of_followers(
    tx: Tx<'_>,
    rows: &[PlacedReading<'_>],
    placement: &RowPlacer<'_>,
    account: &str,
    corrected: i64,
) -> SqlResult<Option<Message>> {
    let exported = rows.iter().filter_map(|(_, reading)| followers(reading));
    let Some(latest) = exported.max_by_key(|(at, _)| *at) else {
        return Ok(None);
    };
    let own = ReadingSubject::Account(account);
    let from_profile = "import_id IS NULL ORDER BY ABS(at - ?1) LIMIT 3";
    let profile = own.readings(tx, from_profile, values![latest.0])?;
    let pages = placement.tasks.values();
    let mut shown =
        Vec::from_iter(pages.filter_map(|task| task.last_confirmed_at.zip(task.counts.followers)));
    shown.extend(profile.iter().filter_map(followers));
    // Rows of the account's days lie between those of its followers.
    let imported = format!("{IMPORTED_BEFORE} LIMIT 200");
    let before = own.readings(tx, &imported, values![latest.0, corrected])?;
    let earlier = before.iter().find_map(followers);
    Ok(fit::of_followers(latest, &shown, earlier))
}
