//! The owner's list as a witness. It verifies nothing, but a post that leaves it has probably been taken down, and
//! on a walled platform nothing else would tell.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp, tz::TimeZone};

use super::{
    BY_ADDRESS, BY_ID, BY_TITLE,
    matching::{is_a_day, is_same_time},
};
use crate::domain::{
    id::TaskId,
    kpi::Coverage,
    task::{Task, TaskStatus},
    time::after,
};

/// A post on one of the owner's lists.
pub(crate) struct OwnerListEntry {
    pub task: Option<TaskId>,
    /// Empty in a row that an earlier version stored.
    pub key: String,
    pub published_at: Option<Timestamp>,
}

impl OwnerListEntry {
    /// What its link says that it is, such as `zhihu:answer`.
    fn kind(&self) -> Option<&str> {
        let is_plain = |start: &&str| self.key.starts_with(start);
        let (kind, _id) = self.key.rsplit_once(':')?;
        (![BY_TITLE, BY_ID, BY_ADDRESS].iter().any(is_plain)).then_some(kind)
    }
}

/// Whether a table of such counts has every post of its time. One of a period has only those that were read in it.
pub(crate) fn lists_every_post(coverage: Coverage) -> bool {
    matches!(coverage, Coverage::Total | Coverage::FirstDays { .. })
}

/// Whether it would be news that the task's post is missing from a list made at `at`.
pub(crate) fn is_expected(task: &Task, at: Timestamp) -> bool {
    let is_known_gone = matches!(task.status, TaskStatus::Failed | TaskStatus::Lost);
    task.owner_listed_at.is_some_and(|listed| listed < at)
        && task.owner_unlisted_at.is_none()
        && task.last_confirmed_at.is_none_or(|seen| seen <= at)
        && !is_known_gone
}

/// One list of the owner's, which may be a page or a part of all.
pub(crate) struct OwnersList<'a> {
    entries: &'a [OwnerListEntry],
    zone: &'a TimeZone,
    tasks: HashSet<TaskId>,
    keys: HashSet<&'a str>,
    kinds: HashSet<&'a str>,
    /// When its oldest post was out at the latest, and its newest at the earliest.
    span: Option<(Timestamp, Timestamp)>,
}

/// The last moment that a time of publication can stand for.
fn latest(time: Timestamp, zone: &TimeZone) -> Timestamp {
    const REST_OF_DAY: SignedDuration = SignedDuration::from_secs(24 * 3600 - 1);
    if is_a_day(time, zone) {
        after(time, REST_OF_DAY)
    } else {
        time
    }
}

impl<'a> OwnersList<'a> {
    pub fn new(entries: &'a [OwnerListEntry], zone: &'a TimeZone) -> Self {
        let times = || entries.iter().filter_map(|entry| entry.published_at);
        let oldest = times().map(|time| latest(time, zone)).min();
        Self {
            entries,
            zone,
            tasks: entries.iter().filter_map(|entry| entry.task).collect(),
            keys: entries.iter().map(|entry| entry.key.as_str()).collect(),
            kinds: entries.iter().filter_map(OwnerListEntry::kind).collect(),
            span: oldest.zip(times().max()),
        }
    }

    fn has(&self, entry: &OwnerListEntry) -> bool {
        entry.task.is_some_and(|task| self.tasks.contains(&task))
            || self.keys.contains(entry.key.as_str())
    }

    /// Whether it lacks the post, though it has older and newer ones of that kind.
    pub fn lacks(&self, entry: &OwnerListEntry) -> bool {
        let is_within = |((oldest, newest), time): ((Timestamp, Timestamp), Timestamp)| {
            oldest < time && latest(time, self.zone) < newest
        };
        let is_of_kind = |kind| self.kinds.is_empty() || self.kinds.contains(kind);
        !self.has(entry)
            && self.span.zip(entry.published_at).is_some_and(is_within)
            && entry.kind().is_none_or(is_of_kind)
    }

    /// The tasks whose posts were on the `earlier` list and have left. None, if it lacks more of that list's posts
    /// than it has: then it is another selection, such as the videos or the ten most read.
    pub fn departed_since(&self, earlier: &Self) -> Vec<TaskId> {
        let is_retitled = |gone: &OwnerListEntry| {
            let mut new = self.entries.iter().filter(|entry| !earlier.has(entry));
            new.any(|entry| {
                let times = entry.published_at.zip(gone.published_at);
                entry.key.starts_with(BY_TITLE)
                    && times.is_some_and(|(one, other)| is_same_time(one, other, self.zone))
            })
        };
        let kept = earlier.entries.iter().filter(|entry| self.has(entry));
        let gone = Vec::from_iter(earlier.entries.iter().filter(|entry| self.lacks(entry)));
        if gone.len() > kept.count() {
            return Vec::new();
        }
        let task = |entry: &OwnerListEntry| entry.task.filter(|_| !is_retitled(entry));
        gone.into_iter().filter_map(task).collect()
    }
}
