//! What the store holds becomes a snapshot's input. Nothing after the window's end is looked at.

use crate::domain::team::Account;
use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::{Count, Counts, State};
use serde::{Deserialize, Serialize};

use super::{
    SCHEMA_VERSION,
    input::{
        self, FollowerCounts, Input, LeftOut, Origin, Origins, PostCounts, Standing, Submission,
        Tally,
    },
};
use crate::domain::{
    error::{Result, fault},
    task::{LookRecord, Task, TaskStatus},
    time::after,
};

/// An older reading does not confirm a count at a window's edge.
pub(crate) const FRESH_FOR: SignedDuration = SignedDuration::from_hours(48);

/// Counts that were read together. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    pub at: Timestamp,
    pub source: String,
    pub counts: Counts,
    /// The hash of the import that it came in, where only the time of importing dates it.
    pub undated_import: Option<String>,
}

/// Whole local days.
#[derive(Clone)]
pub(crate) struct Window {
    from: Date,
    to: Date,
    zone: TimeZone,
    pub start: Timestamp,
    pub end: Timestamp,
    now: Timestamp,
}

impl Window {
    pub fn new(from: Date, to: Date, zone: &TimeZone, now: Timestamp) -> Result<Self> {
        let today = zone.to_datetime(now).date();
        if from > to || to > today {
            return Err(fault!(
                "the window {from} to {to} is backwards or not here yet; it must end on or after its start, and by today, {today}"
            ));
        }
        let midnight = |day: std::result::Result<Date, jiff::Error>| {
            day.and_then(|day| zone.to_timestamp(day.into()))
                .map_err(|error| fault!("{error}; give other days"))
        };
        Ok(Self {
            from,
            to,
            zone: zone.clone(),
            start: midnight(Ok(from))?,
            end: midnight(to.tomorrow())?,
            now,
        })
    }

    /// The readings that may stand for the moment `edge`, with the best first.
    fn fresh<'a>(
        &self,
        readings: &'a [Reading],
        edge: Timestamp,
    ) -> impl Iterator<Item = &'a Reading> + use<'a> {
        let oldest = after(edge.min(self.now), -FRESH_FOR);
        readings
            .iter()
            .rev()
            .filter(move |reading| (oldest..edge).contains(&reading.at))
    }
}

/// A task as it was at the window's end.
pub(crate) struct Past {
    pub task: Task,
    /// Its status changes until then.
    pub history: Vec<(Timestamp, TaskStatus)>,
    /// Its looks around the window, and its last one before the end in any case. Oldest first.
    pub looks: Vec<LookRecord>,
    /// Oldest first, and a correction after what it corrects.
    pub imported: Vec<Reading>,
}

type Picked<'a> = Option<(Count, &'a Reading)>;

fn pick<'a>(
    mut readings: impl Iterator<Item = &'a Reading>,
    field: fn(&Counts) -> Option<Count>,
) -> Picked<'a> {
    readings.find_map(|reading| Some((field(&reading.counts)?, reading)))
}

fn note(origins: &mut Origins, name: &str, picked: Picked<'_>) -> Tally {
    origins.0.extend(picked.map(|(count, reading)| {
        (
            name.to_owned(),
            Origin {
                precision: count.precision,
                at: Some(reading.at),
                source: Some(reading.source.clone()),
            },
        )
    }));
    Tally(picked.map(|(count, _)| count.value))
}

impl Past {
    fn standing(&self) -> Standing {
        match self
            .history
            .last()
            .map_or(TaskStatus::Pending, |(_, status)| *status)
        {
            TaskStatus::Cancelled => Standing::Cancelled,
            _ if self.looks.last().is_some_and(|look| look.held) => Standing::Held,
            TaskStatus::Pending => Standing::Pending,
            TaskStatus::Verified => Standing::Verified,
            TaskStatus::Failed => Standing::Failed,
            TaskStatus::Unknown => Standing::Unknown,
            TaskStatus::Lost => Standing::Lost,
        }
    }

    pub fn looked(&self) -> impl Iterator<Item = Reading> {
        self.looks.iter().map(|look| Reading {
            at: look.at,
            source: format!("public page ({})", look.source),
            counts: look.counts,
            undated_import: None,
        })
    }

    /// `None` if one reading shows more favourites than reads.
    fn counts(&self, readings: &[Reading], window: &Window) -> Option<PostCounts> {
        let at_end = |field| pick(window.fresh(readings, window.end), field);
        let (reads, favorites) = (
            at_end(|counts| counts.reads),
            at_end(|counts| counts.favorites),
        );
        let mut origins = Origins::default();
        let mut post = PostCounts {
            id: self.task.id.to_string(),
            url: Some(self.task.first_url.clone()),
            title: self
                .looks
                .iter()
                .rfind(|look| look.confirmed)
                .and_then(|look| look.title.clone()),
            reads: note(&mut origins, "reads", reads),
            favorites: note(&mut origins, "favorites", favorites),
            likes: Some(note(&mut origins, "likes", at_end(|counts| counts.likes))),
            comments: Some(note(
                &mut origins,
                "comments",
                at_end(|counts| counts.comments),
            )),
            shares: Some(note(&mut origins, "shares", at_end(|counts| counts.shares))),
            previous_reads: Some(note(
                &mut origins,
                "previous_reads",
                pick(window.fresh(readings, window.start), |counts| counts.reads),
            )),
            new: false,
            readings: origins,
        };
        if let (true, Some((_, of_reads)), Some((_, of_favorites))) =
            (post.has_more_favorites_than_reads(), reads, favorites)
        {
            // Of two readings that cannot both be true at the end, the older is out of date.
            let (name, outdated) = match () {
                () if std::ptr::eq(of_reads, of_favorites) => return None,
                () if of_reads.at < of_favorites.at => ("reads", &mut post.reads),
                () => ("favorites", &mut post.favorites),
            };
            *outdated = Tally(None);
            post.readings.0.remove(name);
        }
        Some(post)
    }

    fn submission(&self) -> Submission {
        let verified = self
            .history
            .iter()
            .find(|(_, status)| *status == TaskStatus::Verified);
        let seconds = verified.map(|(at, _)| {
            at.duration_since(self.task.published_at)
                .as_secs()
                .max(0)
                .unsigned_abs()
        });
        Submission {
            id: self.task.id.to_string(),
            status: self.standing(),
            seconds_to_visible: Tally(seconds),
        }
    }
}

/// The account's own readings, and what its verified posts showed on days that have none. Oldest first.
pub(crate) fn follower_readings(
    account: &Account,
    mut own: Vec<Reading>,
    posts: &[Past],
    zone: &TimeZone,
) -> Vec<Reading> {
    let day = |reading: &Reading| zone.to_datetime(reading.at).date();
    let covered: BTreeSet<Date> = own.iter().map(day).collect();
    let is_own = |past: &&Past| {
        past.standing() == Standing::Verified
            && past.task.platform == account.platform
            && !account.is_by_another(&past.task)
    };
    own.extend(
        posts
            .iter()
            .filter(is_own)
            .flat_map(Past::looked)
            .filter(|reading| {
                reading.counts.followers.is_some() && !covered.contains(&day(reading))
            }),
    );
    own.sort_by_key(|reading| reading.at);
    own
}

fn followers(account: &Account, readings: &[Reading], window: &Window) -> FollowerCounts {
    let mut origins = Origins::default();
    let mut at_edge = |name: &str, edge: Timestamp| {
        note(
            &mut origins,
            name,
            pick(window.fresh(readings, edge), |counts| counts.followers),
        )
    };
    let target_date = account.target_date.map(|day| day.0);
    let days = |from: Date, to: Date| to.duration_since(from).as_hours() / 24;
    FollowerCounts {
        target: Tally(account.follower_target.map(|target| target.get().into())),
        current: at_edge("current", window.end),
        previous: at_edge("previous", window.start),
        days_elapsed: (days(window.from, window.to) + 1).into(),
        days_remaining: target_date
            .map(|date| days(window.to, date))
            .filter(|&days| days > 0)
            .map(Into::into),
        target_date,
        readings: origins,
    }
}

pub(crate) fn input(
    account: &Account,
    own_readings: Vec<Reading>,
    pasts: &[Past],
    window: &Window,
) -> Input {
    let (mut posts, mut left_out, mut unconfirmed) = (Vec::new(), Vec::new(), Vec::new());
    for past in pasts {
        let (task, status) = (&past.task, past.standing());
        let mut leave_out = |reason: Option<&str>| {
            left_out.push(LeftOut {
                id: task.id.to_string(),
                url: Some(task.first_url.clone()),
                status,
                reason: reason.map(String::from),
            })
        };
        if status == Standing::Verified {
            let mut readings: Vec<Reading> =
                past.looked().chain(past.imported.iter().cloned()).collect();
            readings.sort_by_key(|reading| reading.at);
            let published = task
                .shown
                .published_at
                .unwrap_or(task.published_at)
                .min(task.published_at);
            match past.counts(&readings, window) {
                Some(post) => posts.push(PostCounts {
                    new: published >= window.start && post.previous_reads == Some(Tally(None)),
                    ..post
                }),
                None => leave_out(Some("one reading shows more favourites than reads")),
            }
            continue;
        }
        leave_out(None);
        let was_not_denied = past
            .looks
            .last()
            .is_none_or(|look| matches!(look.state, State::Unknown | State::Live));
        if matches!(status, Standing::Pending | Standing::Unknown)
            && was_not_denied
            && window.fresh(&past.imported, window.end).next().is_some()
        {
            unconfirmed.extend(past.counts(&past.imported, window));
        }
    }
    let followers = followers(
        account,
        &follower_readings(account, own_readings, pasts, &window.zone),
        window,
    );
    let origins = || {
        posts
            .iter()
            .chain(&unconfirmed)
            .map(|post| &post.readings)
            .chain([&followers.readings])
            .flat_map(|origins| origins.0.values())
    };
    let sources: BTreeSet<&str> = origins()
        .filter_map(|origin| origin.source.as_deref())
        .collect();
    let collected_at = origins()
        .filter_map(|origin| origin.at)
        .max()
        .unwrap_or(window.start);
    let is_submission =
        |past: &&Past| past.task.published_at >= window.start && past.task.added_at < window.end;
    Input {
        schema_version: SCHEMA_VERSION,
        account: account.name.clone(),
        platform: account.platform.clone(),
        collected_at: collected_at
            .display_with_offset(window.zone.to_offset(collected_at))
            .to_string(),
        source: if sources.is_empty() {
            "no readings".into()
        } else {
            Vec::from_iter(sources).join("; ")
        },
        window: Some(input::Window {
            from: window.from,
            to: window.to,
            timezone: window.zone.iana_name().unwrap_or("UTC").into(),
            ends_today: window.now < window.end,
        }),
        submissions: Some(
            pasts
                .iter()
                .filter(is_submission)
                .map(Past::submission)
                .collect(),
        ),
        followers,
        posts,
        left_out: Some(left_out),
        unconfirmed: Some(unconfirmed),
        benchmarks: Vec::new(),
    }
}
