//! A task as it was at a window's end.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};
use pubverify_figures::input::{EndStatus, Foreign};
use pubverify_probes::{Counts, State};
use serde::Deserialize;

use crate::domain::{
    article::claim::Claim,
    identity::{Authorship, Roster},
    job::Job,
    kpi::{Filing, Reading, Refiling},
    task::{Task, TaskStatus},
    time::after,
};

/// A post that was added later than this was not being watched when it appeared.
const ADDED_IN_TIME: SignedDuration = SignedDuration::from_hours(1);

/// The little that figures need of a line of a task's history.
#[derive(Clone, Copy)]
pub(crate) struct StatusChange {
    pub at: Timestamp,
    pub status: TaskStatus,
    /// Whether a person or an agent made it, and not a look or a followed list.
    pub was_asked_for: bool,
}

/// The little that figures need of a stored look.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PastLook {
    pub at: Timestamp,
    pub state: State,
    pub held: bool,
    counts: Counts,
}

impl PastLook {
    /// None if the page may have been another post's.
    pub fn counts(&self) -> Counts {
        if self.held || self.state == State::Mismatch {
            return Counts::default();
        }
        self.counts
    }
}

pub(crate) struct Past {
    /// With its status and its filing as they were at `end`.
    pub task: Task,
    pub filing: Filing,
    /// All of it, oldest first.
    history: Vec<StatusChange>,
    end: Timestamp,
    /// Whether it has since been found to be the post of another task, whose readings it would repeat.
    pub(super) is_repeat: bool,
}

impl Past {
    /// `refilings` and `history` are oldest first.
    pub fn new(
        mut task: Task,
        refilings: &[Refiling],
        history: Vec<StatusChange>,
        end: Timestamp,
    ) -> Self {
        let now = Filing::of(&task);
        let mut filing = now.clone().rewound(refilings, end);
        // Filings from before articles were stored have none.
        if filing.article.is_none() && filing.title.is_some() {
            filing.article = now.article;
        }
        // Its first reading also tells whose it is and how old, however late that comes.
        if task.first_readable_at.is_some_and(|at| at >= end) {
            let later = refilings.iter().filter(|change| change.at >= end);
            let mut later = later.map(|change| &change.before).chain([&now]);
            if let Some(first) = later.find(|later| later.shows_more_than(&filing)) {
                filing.shown_author = first.shown_author.clone();
                filing.shown_published_at = first.shown_published_at;
            }
        }
        let statuses = history.iter().filter(|change| change.at < end);
        let mut statuses = statuses.map(|change| change.status);
        let was_read = filing.shows_more_than(&Filing::default())
            || statuses
                .clone()
                .any(|status| status == TaskStatus::Verified);
        // Only a merge gives a task that was never read a first reading before the end.
        let is_repeat = !was_read
            && now.shows_more_than(&filing)
            && task.first_readable_at.take_if(|at| *at < end).is_some();
        task.status = statuses.next_back().unwrap_or(TaskStatus::Pending);
        if filing != now {
            filing.restore(&mut task);
        }
        Self {
            task,
            filing,
            history,
            end,
            is_repeat,
        }
    }

    /// What an agent said of it, if one did. `job` is the one that it was filed under.
    pub fn claim(&self, job: Option<&Job>, roster: &Roster<'_>) -> Option<Claim> {
        let history = self
            .history()
            .iter()
            .map(|change| (change.at, change.status));
        Claim::of_task(&self.task, &Vec::from_iter(history), job, roster, self.end)
    }

    /// Its link when it was first added.
    pub fn url(&self) -> &String {
        let awaited_on = self.filing.awaited_on.as_ref();
        awaited_on.unwrap_or(&self.task.first_url)
    }

    pub fn title_or_link(&self) -> String {
        self.filing.title.as_ref().unwrap_or(self.url()).clone()
    }

    /// Its history until the window's end.
    pub(super) fn history(&self) -> &[StatusChange] {
        &self.history[..self.history.partition_point(|change| change.at < self.end)]
    }

    pub(super) fn was_watched(&self) -> bool {
        self.task.added_at < self.end
    }

    /// Whether an agent handed it in after the window's end. One that was found on its list then, as after a laptop's
    /// sleep, counts for the window, and so does one that the owner added.
    pub fn was_handed_in_late(&self) -> bool {
        let was_asked_for = self
            .history
            .first()
            .is_some_and(|first| first.was_asked_for);
        let first_requester = self.task.requesters.first();
        !self.was_watched() && was_asked_for && !first_requester.is_some_and(|by| by.is_owner())
    }

    pub fn status(&self) -> TaskStatus {
        self.task.status
    }

    pub(super) fn standing(&self, last_look: Option<&PastLook>) -> EndStatus {
        match self.status() {
            _ if !self.was_watched() => EndStatus::Unwatched,
            TaskStatus::Cancelled => EndStatus::Cancelled,
            _ if last_look.is_some_and(|look| look.held) => EndStatus::Held,
            TaskStatus::Pending => EndStatus::Pending,
            TaskStatus::Verified => EndStatus::Verified,
            TaskStatus::Failed => EndStatus::Failed,
            TaskStatus::Unknown => EndStatus::Unknown,
            TaskStatus::Lost => EndStatus::Lost,
        }
    }

    /// When it first took a status for which `is_meant` holds.
    fn first(&self, is_meant: impl Fn(TaskStatus) -> bool) -> Option<Timestamp> {
        let change = self.history().iter().find(|change| is_meant(change.status));
        change.map(|change| change.at)
    }

    /// When looks or the owner's list found it gone, unless it has been seen since. What agents do has no say in that.
    pub(super) fn gone_at(&self) -> Option<Timestamp> {
        let found = self
            .history
            .iter()
            .rev()
            .filter(|change| !change.was_asked_for && change.status != TaskStatus::Cancelled);
        let gone = found.take_while(|change| is_down(change.status));
        let since = gone.last().map(|change| change.at);
        let unlisted = self.task.owner_unlisted_at;
        since.or(unlisted.filter(|&at| self.task.last_confirmed_at <= Some(at)))
    }

    /// When its platform says that it appeared: on its page, else in the latest export that says.
    fn dated_by_platform(&self, imported: &[Reading]) -> Option<Timestamp> {
        let exported = imported.iter().rev().find_map(|row| row.published_at);
        self.filing.shown_published_at.or(exported)
    }

    /// Whether nothing dates it but the time at which it was added. A post that a job asked for is new.
    pub(super) fn is_undated(&self, imported: &[Reading]) -> bool {
        self.dated_by_platform(imported).is_none()
            && self.filing.published_at == self.task.added_at
            && self.filing.job.is_none()
    }

    /// The platform's time if it has one, else the one that was given. `None` if imports show the post to be older.
    pub(super) fn published_at(&self, imported: &[Reading], zone: &TimeZone) -> Option<Timestamp> {
        let given = self.filing.published_at;
        let stated = match self.dated_by_platform(imported) {
            Some(shown) if !is_the_day_of(shown, given, zone) => shown,
            Some(_) => given,
            None if imported.iter().any(|reading| reading.age_unknown) => return None,
            None => given,
        };
        let was_read_before = |reading: &Reading| {
            reading.at < stated && reading.counts.reads.is_some_and(|reads| reads.value > 0)
        };
        if imported.iter().any(was_read_before) {
            return None;
        }
        // Whatever time is given later, it was due by the look that settled it.
        let settled =
            self.first(|status| !matches!(status, TaskStatus::Pending | TaskStatus::Cancelled));
        Some(settled.map_or(stated, |settled| settled.min(stated)))
    }

    /// From its publication to the look that first verified it, if it was watched all that while.
    pub(super) fn seconds_to_visible(&self, published_at: Timestamp) -> Option<u64> {
        if self.task.added_at > after(published_at, ADDED_IN_TIME) {
            return None;
        }
        let verified = self.first(|status| status == TaskStatus::Verified)?;
        let seconds = verified.duration_since(published_at).as_secs();
        seconds.try_into().ok()
    }

    /// Why it is not the post of the account that it is filed under.
    pub fn foreign(&self, roster: &Roster<'_>) -> Option<Foreign> {
        let byline = self.task.byline();
        match roster.judge(self.filing.account.as_ref()?, byline) {
            Authorship::Another => Some(Foreign::AnotherAuthor),
            Authorship::NotShown if byline.url.is_some() => Some(Foreign::NoAuthor),
            _ => None,
        }
    }
}

pub(super) fn is_down(status: TaskStatus) -> bool {
    matches!(status, TaskStatus::Failed | TaskStatus::Lost)
}

/// Whether `shown` is only a date, and `given` a time on that day.
fn is_the_day_of(shown: Timestamp, given: Timestamp, zone: &TimeZone) -> bool {
    [zone, &TimeZone::UTC].iter().any(|shown_in| {
        let shown = shown_in.to_datetime(shown);
        shown.time() == Time::midnight() && shown.date() == zone.to_datetime(given).date()
    })
}
