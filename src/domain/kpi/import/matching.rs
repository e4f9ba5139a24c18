//! Which task a row is about, where no link says so: by its id, else by its title and the time of its publication.
//!
//! A title alone is not enough. The issues of a series share one, and so does a rejected post that is sent again.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_probes::{WEB, same_title};

use super::{BY_ADDRESS, PostName};
use crate::domain::{
    id::TaskId,
    task::{Task, TaskStatus},
    time::after,
    words,
};

/// Room for a review or a late report, and well under the day between two issues of a daily column.
const FURTHEST: SignedDuration = SignedDuration::from_hours(15);
const HALF_A_DAY: SignedDuration = SignedDuration::from_hours(12);

/// What a post of an export is to the account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RowMatch {
    /// By its link or id.
    Certain(TaskId),
    ByTitle(TaskId),
    Ambiguous(TaskId, TaskId),
    /// Its link is that of another account's task.
    Another {
        task: TaskId,
        account: String,
    },
    Unwatched,
}

impl RowMatch {
    pub fn task(&self) -> Option<TaskId> {
        match self {
            Self::Certain(task) | Self::ByTitle(task) => Some(*task),
            _ => None,
        }
    }
}

/// The same for titles that may be the same, so that only those are compared.
pub(crate) fn bucket(title: &str) -> String {
    words::letters(title).take(80).collect()
}

pub(crate) fn titles(task: &Task) -> impl Iterator<Item = &String> {
    task.title.iter().chain(&task.shown.title)
}

pub(crate) fn publication(task: &Task) -> Timestamp {
    task.shown.published_at.unwrap_or(task.published_at)
}

/// Whether `time` stands for a whole day.
pub(super) fn is_a_day(time: Timestamp, zone: &TimeZone) -> bool {
    zone.to_datetime(time).time() == Time::midnight()
}

/// How far apart two times of publication are. A day is no way from a time within it, and is otherwise taken at noon.
pub(super) fn distance(one: Timestamp, other: Timestamp, zone: &TimeZone) -> SignedDuration {
    let day = |time| zone.to_datetime(time).date();
    if (is_a_day(one, zone) || is_a_day(other, zone)) && day(one) == day(other) {
        return SignedDuration::ZERO;
    }
    let middle = |time| {
        if is_a_day(time, zone) {
            after(time, HALF_A_DAY)
        } else {
            time
        }
    };
    middle(one).duration_since(middle(other)).abs()
}

/// Whether two rows give one time of publication, the one perhaps to the second and the other to the minute or day.
pub(super) fn is_same_time(one: Timestamp, other: Timestamp, zone: &TimeZone) -> bool {
    distance(one, other, zone) < SignedDuration::from_mins(1)
}

/// Whether nothing but the moment of its adding dates the task, so that its post may be of any age.
fn is_undated(task: &Task) -> bool {
    task.shown.published_at.is_none()
        && task.published_at == task.added_at
        && task.job.is_none()
        && !task.awaiting_link
}

impl PostName {
    /// Whether its link or id shows it to be another post than the task's, whatever their titles.
    fn differs_from(&self, task: &Task) -> bool {
        if self.is_only_titled() || task.awaiting_link {
            return false;
        }
        match &task.post_id {
            _ if task.platform == WEB => self.bare_id().is_none(),
            Some(id) => !self.key.starts_with(BY_ADDRESS) && !self.key.ends_with(id),
            None => false,
        }
    }

    fn has_title_of(&self, task: &Task) -> bool {
        let is_same = |own: &String| titles(task).any(|known| same_title(known, own));
        !self.differs_from(task) && self.title.as_ref().is_some_and(is_same)
    }

    /// How far from the task's post it was published, if it can be that post. A row with no time is the furthest.
    pub fn distance_to(&self, task: &Task, zone: &TimeZone) -> Option<SignedDuration> {
        let apart = self
            .published_at
            .map_or(FURTHEST, |time| distance(time, publication(task), zone));
        let is_in_time =
            apart <= FURTHEST && (!task.awaiting_link || self.is_awaited_by(task, zone));
        (is_in_time && self.has_title_of(task)).then_some(apart)
    }

    /// Whether it can be the post that `task` waits for. That needs a time: an older issue would be verified.
    fn is_awaited_by(&self, task: &Task, zone: &TimeZone) -> bool {
        self.published_at.is_some_and(|time| {
            if is_a_day(time, zone) {
                is_same_time(time, task.published_at, zone)
            } else {
                time >= task.awaited_since()
            }
        })
    }
}

/// An account's tasks and an export's posts, by what can pair them.
pub(crate) struct RowMatcher<'a> {
    zone: &'a TimeZone,
    by_id: HashMap<&'a str, TaskId>,
    tasks: HashMap<String, Vec<&'a Task>>,
    posts: HashMap<String, Vec<&'a PostName>>,
}

impl<'a> RowMatcher<'a> {
    /// `posts` names each post once.
    pub fn new(
        tasks: impl Iterator<Item = &'a Task>,
        posts: impl Iterator<Item = &'a PostName>,
        zone: &'a TimeZone,
    ) -> Self {
        let mut matcher = Self {
            zone,
            by_id: HashMap::new(),
            tasks: HashMap::new(),
            posts: HashMap::new(),
        };
        for task in tasks {
            if let Some(id) = &task.post_id {
                matcher.by_id.insert(id, task.id);
            }
            for title in titles(task) {
                let alike = matcher.tasks.entry(bucket(title)).or_default();
                alike.push(task);
                alike.dedup_by_key(|task| task.id);
            }
        }
        for post in posts {
            if let Some(title) = &post.title {
                matcher.posts.entry(bucket(title)).or_default().push(post);
            }
        }
        matcher
    }

    /// For a post whose link, if it has one, is no task's.
    pub fn find(&self, post: &PostName) -> RowMatch {
        if let Some(&task) = post.bare_id().and_then(|id| self.by_id.get(id)) {
            return RowMatch::Certain(task);
        }
        let title = post.title.as_deref().map(bucket);
        let Some((tasks, posts)) =
            title.and_then(|title| self.tasks.get(&title).zip(self.posts.get(&title)))
        else {
            return RowMatch::Unwatched;
        };
        // A back end counts the post that came through, and not its rejected twin.
        let rank = |task: &&'a Task| {
            let has_failed = task.status == TaskStatus::Failed;
            Some(((has_failed, post.distance_to(task, self.zone)?), *task))
        };
        let mut ranked = Vec::from_iter(tasks.iter().filter_map(rank));
        ranked.retain(|((_, apart), task)| !self.has_nearer(task, *apart, post, posts));
        ranked.sort_by_key(|(rank, _)| *rank);
        match (&ranked[..], &tasks[..], posts.len()) {
            ([(one, first), (other, second), ..], ..) if one == other => {
                RowMatch::Ambiguous(first.id, second.id)
            }
            ([(_, task), ..], ..) => RowMatch::ByTitle(task.id),
            // An old post that was added with no date, and that no series could be mistaken for.
            ([], [task], 1)
                if is_undated(task)
                    && post.published_at < Some(task.added_at)
                    && post.has_title_of(task) =>
            {
                RowMatch::ByTitle(task.id)
            }
            _ => RowMatch::Unwatched,
        }
    }

    /// Whether another of `posts` was published nearer to the task's than `post` was.
    fn has_nearer(
        &self,
        task: &Task,
        apart: SignedDuration,
        post: &PostName,
        posts: &[&PostName],
    ) -> bool {
        let Some(own) = post.published_at else {
            return false;
        };
        posts.iter().any(|other| {
            let nearer = other.distance_to(task, self.zone);
            nearer.is_some_and(|nearer| nearer < apart)
                && (other.published_at).is_some_and(|time| !is_same_time(time, own, self.zone))
        })
    }
}
