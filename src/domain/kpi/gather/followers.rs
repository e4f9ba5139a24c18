//! An account's followers over time.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::Count;
use rust_decimal::Decimal;
use serde_json::Number;

use super::{Past, Records, at_edges, own_words, reads::observation, tally};
use crate::domain::{
    kpi::{
        Reading, Window,
        input::{FollowerCounts, Origins, Standing, Tally},
        ledger::rounded,
        team::input::Observation,
        window::days_between,
    },
    message::Message,
};

/// The account's own readings of followers, and what its verified posts showed on days that have none. Oldest first.
fn readings(records: &Records<'_>, zone: &TimeZone) -> Vec<Reading> {
    let Records { account, posts, .. } = records;
    let mut own = records.readings.clone();
    let has_followers =
        |reading: &Reading| reading.is_total() && reading.counts.followers.is_some();
    own.retain(has_followers);
    let day = |reading: &Reading| zone.to_datetime(reading.at).date();
    let covered: BTreeSet<Date> = own.iter().map(day).collect();
    let is_own = |past: &&Past| {
        past.standing(Timestamp::MAX) == Standing::Verified
            && past.filing.platform == account.platform
            && past.foreign_to(account).is_none()
    };
    let shown = posts.iter().filter(is_own).flat_map(Past::looked);
    own.extend(shown.filter(|reading| has_followers(reading) && !covered.contains(&day(reading))));
    own.sort_by_key(|reading| reading.at);
    own
}

/// Each day's last count.
pub(crate) fn followers_by_day(
    records: &Records<'_>,
    zone: &TimeZone,
) -> BTreeMap<Date, (Count, Reading)> {
    let dated = readings(records, zone).into_iter().filter_map(|reading| {
        let day = zone.to_datetime(reading.at).date();
        Some((day, (reading.counts.followers?, reading)))
    });
    dated.collect()
}

/// The days of both windows that have a count, or else the last day that has.
pub(super) fn series(
    records: &Records<'_>,
    window: &Window,
    previous: &Window,
) -> Vec<Observation> {
    let by_day = followers_by_day(records, &window.zone);
    let last_day = by_day.keys().next_back().copied();
    let is_imported =
        |reading: &Reading| own_words(&reading.source) == Message::from(&reading.source);
    let shown = by_day
        .iter()
        .filter(|(day, _)| **day >= previous.from || Some(**day) == last_day);
    let observed = shown.map(|(_, (count, reading))| Observation {
        imported: is_imported(reading),
        ..observation(*count, reading, window)
    });
    observed.collect()
}

/// The days between two readings, by the local clock, to two places.
fn days_spanned(start: &Reading, end: &Reading, zone: &TimeZone) -> Option<Number> {
    let span = zone
        .to_datetime(end.at)
        .duration_since(zone.to_datetime(start.at));
    let days = Decimal::from(span.as_secs()) / Decimal::from(24 * 60 * 60);
    // One follower in the minutes around midnight is not a hundred a day.
    let shortest = Decimal::new(25, 2);
    rounded(days.max(shortest), 2).ok()
}

pub(super) fn counts(records: &Records<'_>, window: &Window) -> FollowerCounts {
    let readings = readings(records, &window.zone);
    let (previous, current) = at_edges(&readings, |counts| counts.followers, window);
    let both = previous.zip(current);
    let spanned = both.and_then(|((_, start), (_, end))| days_spanned(start, end, &window.zone));
    let target = records.account.follower_target;
    let target_date = records.account.target_date.map(|day| day.0);
    let days_remaining = target_date.map(|date| days_between(window.to, date));
    let mut origins = Origins::default();
    FollowerCounts {
        target: Tally(target.map(|target| target.get().into())),
        current: tally(&mut origins, "current", current),
        previous: tally(&mut origins, "previous", previous),
        days_elapsed: spanned.unwrap_or_else(|| window.days().into()),
        days_remaining: days_remaining.filter(|&days| days > 0).map(Number::from),
        target_date,
        readings: origins,
    }
}
