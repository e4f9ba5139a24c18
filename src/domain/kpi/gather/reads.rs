//! What is known of the reads that posts earned within a window, and within the one before.

use std::collections::{BTreeMap, HashSet};

use jiff::{Timestamp, civil::Date};
use pubverify_probes::Count;

use super::{Past, Records, age::Age};
use crate::domain::{
    kpi::{
        Coverage, Reading, Window,
        input::{Input, Standing},
        team::input::{Observation, Post, Stated, Stretch},
        window::days_between,
    },
    task,
    team::Account,
};

pub(super) fn observation(count: Count, reading: &Reading, window: &Window) -> Observation {
    Observation {
        value: count.value,
        precision: count.precision,
        at: reading.at,
        date: window.day_of(reading.at),
        source: reading.source.clone(),
        imported: false,
        stale: false,
    }
}

fn imported_reads(reading: &Reading, window: &Window) -> Option<Observation> {
    let mut reads = observation(reading.counts.reads?, reading, window);
    reads.imported = true;
    Some(reads)
}

/// What exports give for the days from `first_day` to the window's last: one figure for them all, else their rows.
pub(super) fn stated(readings: &[Reading], first_day: Date, window: &Window) -> Option<Stated> {
    let mut whole = None;
    let mut by_day = BTreeMap::new();
    for reading in readings {
        let Some(reads) = imported_reads(reading, window) else {
            continue;
        };
        match reading.coverage {
            Coverage::Period { from, to }
                if (window.from..=first_day).contains(&from) && to == window.to =>
            {
                whole = Some(reads);
            }
            Coverage::Day { date } if (first_day..=window.to).contains(&date) => {
                by_day.insert(date, reads);
            }
            _ => {}
        }
    }
    if let Some(reads) = whole {
        return Some(Stated {
            reads,
            missing_days: 0,
        });
    }
    let missing_days = days_between(first_day, window.to) + 1 - by_day.len() as i64;
    let reads = by_day.into_values().reduce(|earlier, later| Observation {
        value: earlier.value.saturating_add(later.value),
        precision: earlier.precision.max(later.precision),
        ..later
    })?;
    let missing_days = missing_days.try_into().ok()?;
    Some(Stated {
        reads,
        missing_days,
    })
}

/// A post's stated reads, unless they lack a day that is over.
fn stated_of_post(past: &Past, window: &Window) -> Option<Stated> {
    let published = past
        .published_at(&window.zone)
        .filter(|&at| window.contains(at));
    let first_day = published.map_or(window.from, |at| window.day_of(at));
    stated(&past.imported, first_day, window).filter(|stated| {
        let lacks_today = window.ends_today() && stated.reads.date < window.to;
        stated.missing_days == u32::from(lacks_today)
    })
}

/// A post's running totals of reads, oldest first.
fn totals(past: &Past, window: &Window) -> Vec<Observation> {
    let looked = past
        .looked()
        .filter_map(|reading| Some(observation(reading.counts.reads?, &reading, window)));
    let imported = past
        .imported_totals()
        .filter_map(|reading| imported_reads(&reading, window));
    let mut totals: Vec<Observation> = looked.chain(imported).collect();
    totals.sort_by_key(|total| total.at);
    totals
}

/// `None` if the post was not out yet, or is not verified and has no imports to speak for it.
fn stretch(
    past: &Past,
    totals: &[Observation],
    verified: bool,
    window: &Window,
) -> Option<Stretch> {
    let last_before = |edge: Timestamp| {
        let last = totals
            .iter()
            .rfind(|total| total.at < edge && (verified || total.imported))?;
        let stale = !window.is_fresh(last.at, edge);
        Some(Observation {
            stale,
            ..last.clone()
        })
    };
    let start = last_before(window.start);
    let age = match start {
        Some(_) => Age::Old,
        None => Age::of(past, window),
    };
    let stretch = Stretch {
        verified,
        new: age.starts_from_zero(),
        age_in_doubt: age.is_in_doubt(),
        start,
        end: last_before(window.end),
        stated: stated_of_post(past, window),
    };
    let has_counts = stretch.end.is_some() || stretch.stated.is_some();
    let was_out = past
        .published_at(&window.zone)
        .is_none_or(|at| at < window.end);
    (has_counts || (verified && was_out)).then_some(stretch)
}

fn post(
    past: &Past,
    account: &Account,
    is_in_content: bool,
    window: &Window,
    previous: &Window,
) -> Post {
    let totals = totals(past, window);
    let status = past.standing(window.end);
    let over = |days: &Window, verified: bool| {
        let counts = verified || past.is_undecided(days.end);
        counts
            .then(|| stretch(past, &totals, verified, days))
            .flatten()
    };
    // A post that was confirmed only this window is compared with its own imports from the last.
    let was_verified = past.standing(previous.end) == Standing::Verified
        || (is_in_content && past.is_undecided(previous.end));
    let title = past.filing.title.clone();
    let article = title.as_deref().and_then(task::article);
    Post {
        id: past.id.to_string(),
        url: past.url.clone(),
        platform: Some(past.filing.platform.clone()).filter(|own| *own != account.platform),
        title,
        article: article.unwrap_or_else(|| past.url.clone()),
        status,
        last_read: totals.last().cloned(),
        within: over(window, is_in_content),
        before: over(previous, was_verified),
    }
}

/// The account's posts that count in either window, or still may. `counts` says which are verified and sound.
pub(super) fn posts(
    records: &Records<'_>,
    counts: &Input,
    window: &Window,
    previous: &Window,
) -> Vec<Post> {
    let in_content: HashSet<&String> = counts.posts.iter().map(|post| &post.id).collect();
    let own = records
        .posts
        .iter()
        .filter(|past| past.exists(window) && past.foreign_to(records.account).is_none());
    own.map(|past| {
        post(
            past,
            records.account,
            in_content.contains(&past.id.to_string()),
            window,
            previous,
        )
    })
    .filter(|post| post.within.is_some() || post.before.is_some() || post.status.is_open())
    .collect()
}
