//! A task as it was at a window's end.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_probes::State;

use crate::domain::{
    id::TaskId,
    kpi::{Filing, Reading, Window, input::Standing},
    message::{Message, message},
    task::{LookRecord, TaskStatus},
    team::Account,
    time::after,
};

/// A post that was added later than this was not being watched when it appeared.
const ADDED_IN_TIME: SignedDuration = SignedDuration::from_hours(1);

/// It holds nothing from after that end, but for the owner's corrections.
pub(crate) struct Past {
    pub id: TaskId,
    /// Its link when it was first added.
    pub url: String,
    pub added_at: Timestamp,
    pub filing: Filing,
    /// Its status changes, oldest first.
    pub history: Vec<(Timestamp, TaskStatus)>,
    /// Its looks around the window, or else its last one. Oldest first.
    pub looks: Vec<LookRecord>,
    /// Oldest first, and a correction after what it corrects.
    pub imported: Vec<Reading>,
}

/// Why a post is not the account's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Foreign {
    AnotherAuthor,
    NoAuthor,
}

impl Foreign {
    pub fn message(self) -> Message {
        match self {
            Self::AnotherAuthor => message!("left-out-another-author"),
            Self::NoAuthor => message!("left-out-no-author"),
        }
    }
}

impl Past {
    fn last_look(&self, edge: Timestamp) -> Option<&LookRecord> {
        self.looks.iter().rfind(|look| look.at < edge)
    }

    /// Its status just before `edge`.
    pub(super) fn standing(&self, edge: Timestamp) -> Standing {
        let change = self.history.iter().rfind(|(at, _)| *at < edge);
        match change.map_or(TaskStatus::Pending, |(_, status)| *status) {
            TaskStatus::Cancelled => Standing::Cancelled,
            _ if self.last_look(edge).is_some_and(|look| look.held) => Standing::Held,
            TaskStatus::Pending => Standing::Pending,
            TaskStatus::Verified => Standing::Verified,
            TaskStatus::Failed => Standing::Failed,
            TaskStatus::Unknown => Standing::Unknown,
            TaskStatus::Lost => Standing::Lost,
        }
    }

    /// Whether, just before `edge`, looks had neither confirmed nor denied it.
    pub(super) fn is_undecided(&self, edge: Timestamp) -> bool {
        let is_denial = |look: &LookRecord| !matches!(look.state, State::Unknown | State::Live);
        matches!(self.standing(edge), Standing::Pending | Standing::Unknown)
            && !self.last_look(edge).is_some_and(is_denial)
    }

    /// When it first took a status for which `is_meant` holds.
    fn first(&self, is_meant: impl Fn(TaskStatus) -> bool) -> Option<Timestamp> {
        let change = self.history.iter().find(|(_, status)| is_meant(*status));
        change.map(|(at, _)| *at)
    }

    /// Whether it was out and known of by the window's end. An import speaks for a post before it was added.
    pub(super) fn exists(&self, window: &Window) -> bool {
        let is_out = self
            .published_at(&window.zone)
            .is_none_or(|at| at < window.end);
        (self.added_at < window.end && is_out) || !self.imported.is_empty()
    }

    /// When its platform says that it appeared: on its page, else in the latest export that says.
    pub(super) fn dated_by_platform(&self) -> Option<Timestamp> {
        let mut imports = self.imported.iter().rev();
        let exported = imports.find_map(|reading| reading.published_at);
        self.filing.shown_published_at.or(exported)
    }

    /// The platform's time if it has one, else the one that was given. `None` if imports show the post to be older.
    pub(super) fn published_at(&self, zone: &TimeZone) -> Option<Timestamp> {
        let given = self.filing.published_at;
        let stated = match self.dated_by_platform() {
            Some(shown) if !is_the_day_of(shown, given, zone) => shown,
            Some(_) => given,
            None if self.imported.iter().any(|reading| reading.age_unknown) => return None,
            None => given,
        };
        let was_read_before = |reading: &Reading| {
            reading.at < stated && reading.counts.reads.is_some_and(|reads| reads.value > 0)
        };
        if self.imported.iter().any(was_read_before) {
            return None;
        }
        // Whatever time is given later, it was due by the look that settled it.
        let settled =
            self.first(|status| !matches!(status, TaskStatus::Pending | TaskStatus::Cancelled));
        Some(settled.map_or(stated, |settled| settled.min(stated)))
    }

    pub(super) fn is_published_within(&self, window: &Window) -> bool {
        self.published_at(&window.zone)
            .is_some_and(|at| window.contains(at))
    }

    /// From its publication to the look that first verified it, if it was watched all that while.
    pub(super) fn seconds_to_visible(&self, zone: &TimeZone) -> Option<u64> {
        let published = self.published_at(zone)?;
        if self.added_at > after(published, ADDED_IN_TIME) {
            return None;
        }
        let verified = self.first(|status| status == TaskStatus::Verified)?;
        verified.duration_since(published).as_secs().try_into().ok()
    }

    /// Where an account names its author, a post is its own only if the page shows that name.
    pub(super) fn foreign_to(&self, account: &Account) -> Option<Foreign> {
        account.author.as_ref()?;
        match &self.filing.shown_author {
            Some(shown) if account.has_author(shown) == Some(true) => None,
            Some(_) => Some(Foreign::AnotherAuthor),
            // No page was seen, or the account's own export lists the post.
            None if self
                .first(|status| status == TaskStatus::Verified)
                .is_none() =>
            {
                None
            }
            None if !self.imported.is_empty() => None,
            None => Some(Foreign::NoAuthor),
        }
    }

    /// The counts that its page showed.
    pub(super) fn looked(&self) -> impl Iterator<Item = Reading> {
        self.looks.iter().map(|look| Reading {
            at: look.at,
            source: super::page_source(look.source).to_string(),
            counts: look.counts,
            ..Reading::default()
        })
    }

    pub(super) fn imported_totals(&self) -> impl Iterator<Item = Reading> {
        self.imported
            .iter()
            .filter(|reading| reading.is_total())
            .cloned()
    }
}

/// Whether `shown` is only a date, and `given` a time on that day.
fn is_the_day_of(shown: Timestamp, given: Timestamp, zone: &TimeZone) -> bool {
    [zone, &TimeZone::UTC].iter().any(|shown_in| {
        let shown = shown_in.to_datetime(shown);
        shown.time() == Time::midnight() && shown.date() == zone.to_datetime(given).date()
    })
}
