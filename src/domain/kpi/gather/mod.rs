//! What the store holds becomes a snapshot's input. Nothing after the window's end is looked at.

mod activity;
mod age;
mod counts;
mod followers;
mod past;
mod reads;

use std::collections::BTreeSet;

use pubverify_probes::{Count, Counts};

use self::past::Foreign;
pub(crate) use self::{
    activity::{Activity, JobEvent, JobPast, Scope},
    followers::followers_by_day,
    past::Past,
};
use super::{
    Reading, Window, account,
    input::{Benchmark, Input, LeftOut, Origin, Origins, Standing, Submission, Tally},
    team,
};
use crate::domain::{
    error::Result,
    message::{Message, message},
    task::Source,
    team::Account,
};

/// An account, with what the store holds of it.
pub(crate) struct Records<'a> {
    pub account: &'a Account,
    /// Those that are of no post. Oldest first.
    pub readings: Vec<Reading>,
    pub posts: Vec<Past>,
}

fn page_source(source: Source) -> Message {
    message!("source-page", road = source.to_string())
}

/// The source of followers that pubverify read by itself.
pub(crate) fn profile_source() -> Message {
    message!("source-profile")
}

/// An input holds sources and reasons as plain text. Those that this module wrote have a Chinese too.
pub(crate) fn own_words(text: &str) -> Message {
    let pages = [Source::Http, Source::Browser, Source::Har].map(page_source);
    let foreign = [Foreign::AnotherAuthor, Foreign::NoAuthor].map(Foreign::message);
    let others = [
        profile_source(),
        message!("source-none"),
        message!("left-out-more-favorites"),
    ];
    let mut all = pages.into_iter().chain(foreign).chain(others);
    all.find(|own| own.to_string() == text)
        .unwrap_or_else(|| text.into())
}

/// A count, and the reading that it is from.
type Picked<'a> = Option<(Count, &'a Reading)>;

/// The last count before each edge of the window, where it is fresh. `readings` are oldest first.
fn at_edges<'a>(
    readings: &'a [Reading],
    field: fn(&Counts) -> Option<Count>,
    window: &Window,
) -> (Picked<'a>, Picked<'a>) {
    let pick = |edge| {
        let mut fresh = readings
            .iter()
            .rev()
            .filter(|reading| window.is_fresh(reading.at, edge));
        fresh.find_map(|reading| Some((field(&reading.counts)?, reading)))
    };
    let end = pick(window.end);
    // One reading at both ends would make a walled day a gain of 0.
    let was_not_read_within = end.is_some_and(|(_, reading)| reading.at < window.start);
    let start = pick(window.start).filter(|_| !was_not_read_within);
    (start, end)
}

/// The count as an input has it, with its origin noted under `name`.
fn tally(origins: &mut Origins, name: &str, picked: Picked<'_>) -> Tally {
    let Some((count, reading)) = picked else {
        return Tally(None);
    };
    let origin = Origin {
        precision: count.precision,
        at: Some(reading.at),
        source: Some(reading.source.clone()),
    };
    origins.0.insert(name.to_owned(), origin);
    Tally(Some(count.value))
}

/// The input of a version 1 snapshot.
pub(crate) fn account_input(records: &Records<'_>, window: &Window) -> Input {
    let mut posts = Vec::new();
    let mut left_out = Vec::new();
    let mut unconfirmed = Vec::new();
    let mut submissions = Vec::new();
    for past in records.posts.iter().filter(|past| past.exists(window)) {
        let status = past.standing(window.end);
        let mut leave_out = |reason: Option<Message>| {
            left_out.push(LeftOut {
                id: past.id.to_string(),
                url: Some(past.url.clone()),
                status,
                reason: reason.as_ref().map(Message::to_string),
            });
        };
        if let Some(foreign) = past.foreign_to(records.account) {
            leave_out(Some(foreign.message()));
            continue;
        }
        if past.is_published_within(window) && past.added_at < window.end {
            submissions.push(Submission {
                id: past.id.to_string(),
                status,
                seconds_to_visible: Tally(past.seconds_to_visible(&window.zone)),
            });
        }
        if status != Standing::Verified {
            leave_out(None);
            unconfirmed.extend(counts::unconfirmed(past, window));
            continue;
        }
        match counts::verified(past, window) {
            Some(post) => posts.push(post),
            None => leave_out(Some(message!("left-out-more-favorites"))),
        }
    }
    let followers = followers::counts(records, window);

    let all_origins = posts.iter().chain(&unconfirmed).map(|post| &post.readings);
    let origins = all_origins
        .chain([&followers.readings])
        .flat_map(|origins| origins.0.values());
    let (collected_at, source) = provenance(origins.collect(), window);
    Input {
        schema_version: account::VERSION,
        account: records.account.name.clone(),
        platform: records.account.platform.clone(),
        collected_at,
        source,
        window: Some(window.input()),
        followers,
        posts,
        left_out: Some(left_out),
        unconfirmed: Some(unconfirmed),
        submissions: Some(submissions),
        benchmarks: Vec::new(),
    }
}

/// When the newest of these counts was read, and all their sources.
fn provenance(origins: Vec<&Origin>, window: &Window) -> (String, String) {
    let newest = origins.iter().filter_map(|origin| origin.at).max();
    let newest = newest.unwrap_or(window.start);
    let collected_at = newest.display_with_offset(window.zone.to_offset(newest));
    let sources: BTreeSet<&String> = origins
        .iter()
        .filter_map(|origin| origin.source.as_ref())
        .collect();
    let source = if sources.is_empty() {
        message!("source-none")
    } else {
        Message::clauses(sources)
    };
    (collected_at.to_string(), source.to_string())
}

/// The input of a version 2 snapshot. `records` must reach back over the window before.
pub(crate) fn team_input(
    records: &[Records<'_>],
    activity: &Activity,
    scope: &Scope<'_>,
    benchmarks: Vec<Benchmark>,
    window: &Window,
) -> Result<team::input::Input> {
    let previous = window.previous()?;
    let accounts = records.iter().map(|records| {
        let counts = account_input(records, window);
        team::input::Account {
            posts: reads::posts(records, &counts, window, &previous),
            counts,
            followers_by_day: followers::series(records, window, &previous),
            stated: reads::stated(&records.readings, window.from, window),
            previously_stated: reads::stated(&records.readings, previous.from, &previous),
        }
    });
    Ok(team::input::Input {
        schema_version: team::VERSION,
        window: window.input(),
        accounts: accounts.collect(),
        agents: activity.agents(scope, window),
        problems: activity.problems(scope, window),
        benchmarks,
    })
}
