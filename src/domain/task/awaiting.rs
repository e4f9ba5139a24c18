//! A task that was added by its title, and waits for its post to appear on its account's list.

use jiff::{SignedDuration, Timestamp, civil::Date};
use pubverify_probes::{ListedPost, State, Target, same_title};

use super::{
    Origin, Rules, Task, TaskStatus, WatchRequest, advance::change_status, schedule,
    step::LATE_LOOKS_BEFORE_UNKNOWN,
};
use crate::domain::{
    event::Alert,
    message::{Message, message},
    team::Account,
    time::after,
};

/// A publisher reports after it has published, so the post may be this much older than its task.
const REPORTED_WITHIN: SignedDuration = SignedDuration::from_hours(1);

/// Under a day, so that a daily column's next issue is not taken for one that never appeared.
const APPEARS_WITHIN: SignedDuration = SignedDuration::from_hours(18);

/// A title that comes again this soon is a column's, whose issues may be under [`APPEARS_WITHIN`] apart.
const COLUMN_RECURS_WITHIN: SignedDuration = SignedDuration::from_hours(72);

/// What a reading of the list says of a post that it did not give.
pub(crate) enum Absence {
    /// The list was read back to before the post's time.
    Certain,
    Unproven(Message),
    /// Our own network is down.
    Offline,
}

impl WatchRequest {
    /// The same title on the same day is the same request, since agents retry. `page` stands for its link.
    pub fn await_on(&mut self, account: &Account, page: impl ToString, day: Date) {
        let title = self.title.as_deref().unwrap_or_default();
        let when = self
            .published_at
            .map_or(day.to_string(), |time| time.to_string());
        self.key = format!("awaited:{}:{when}:{}", account.name, title.trim());
        self.url = page.to_string();
        self.account = Some(account.name.clone());
        self.platform.clone_from(&account.platform);
        self.awaiting_link = true;
    }
}

impl Task {
    /// The earliest time that its post can bear. An older post with its title is another.
    pub fn awaited_since(&self) -> Timestamp {
        if self.is_job_s_search() {
            // Lists cut their times to the minute.
            let seconds = self.published_at.as_second() % 60;
            return after(self.published_at, -SignedDuration::from_secs(seconds));
        }
        // A time that was given is the post's own, and a draft is older than its post.
        let may_be_late = self.published_at == self.added_at && !self.is_draft;
        after(
            self.published_at,
            -if may_be_late {
                APPEARS_WITHIN
            } else {
                REPORTED_WITHIN
            },
        )
    }

    fn awaited_until(&self) -> Timestamp {
        let published_by = if self.is_job_s_search() {
            self.added_at
        } else {
            self.published_at
        };
        after(published_by, APPEARS_WITHIN)
    }

    /// Such a task is dated at its job's start, and was added when the job was finished.
    fn is_job_s_search(&self) -> bool {
        self.job.is_some() && self.requesters.is_empty()
    }

    /// Whether it was only a job's search for its post, and was given up when that job ended.
    pub fn is_ended_search(&self) -> bool {
        self.awaiting_link && self.is_job_s_search() && self.status == TaskStatus::Cancelled
    }

    /// Whether a reading at `now` is for this task too. A cancelled one takes its post, which then stays cancelled.
    pub fn is_awaited_at(&self, now: Timestamp) -> bool {
        self.next_check_at.is_some() || now < self.watch_until
    }

    /// How far the time of a post with its title is from the one that was given, if it can be the awaited post.
    ///
    /// `known` is the post's own task. `is_new` is whether the post has appeared since the last reading.
    pub fn distance_to(
        &self,
        post: &ListedPost,
        known: Option<&Self>,
        is_new: bool,
    ) -> Option<SignedDuration> {
        match post.time_near(self.published_at) {
            Some(time) => self.distance_in_time(time, known),
            None => {
                let is_open = matches!(self.status, TaskStatus::Pending | TaskStatus::Unknown);
                (is_new && is_open).then_some(SignedDuration::MAX)
            }
        }
    }

    /// Like [`Self::distance_to`], for a post of its account that was added by its link and has been read.
    pub fn distance_to_task(&self, known: &Self) -> Option<SignedDuration> {
        let is_titled = same_title(self.title.as_deref()?, known.shown.title.as_deref()?);
        let is_its_post = is_titled && known.first_readable_at.is_some();
        self.distance_in_time(known.earliest_date(), Some(known))
            .filter(|_| is_its_post)
    }

    /// The time that was given for it, unless its page shows an earlier one.
    pub fn earliest_date(&self) -> Timestamp {
        let given = self.published_at;
        (self.shown.published_at).map_or(given, |shown| shown.min(given))
    }

    /// Whether a post from `time` may be the issue before the awaited one, and not that post reported late.
    /// `namesakes` are the times of all the account's posts with the title.
    pub fn may_be_earlier_issue(&self, time: Timestamp, namesakes: &[Timestamp]) -> bool {
        let before = after(time, -COLUMN_RECURS_WITHIN)..after(time, -REPORTED_WITHIN);
        time < after(self.published_at, -REPORTED_WITHIN)
            && namesakes.iter().any(|other| before.contains(other))
    }

    fn distance_in_time(&self, time: Timestamp, known: Option<&Self>) -> Option<SignedDuration> {
        // A column with one title has a task for each day, and today's post is not yesterday's too.
        let is_another_s = known.is_some_and(|known| {
            let apart = known.added_at.duration_since(self.added_at).abs();
            let is_twin = apart <= REPORTED_WITHIN
                && known.published_at.duration_since(self.published_at).abs() <= REPORTED_WITHIN;
            let serves_another_job = self.job.zip(known.job).is_some_and(|(own, its)| own != its);
            // An earlier post that somebody has handed in is an earlier issue, or an earlier try.
            let is_earlier = time < after(self.published_at, -REPORTED_WITHIN)
                && known.origin == Origin::Reported;
            serves_another_job || is_earlier || (known.memory.was_awaited && !is_twin)
        });
        ((self.awaited_since()..=self.awaited_until()).contains(&time) && !is_another_s)
            .then(|| time.duration_since(self.published_at).abs())
    }

    /// The task with its link. From here on it is looked at like any other, and its deadline starts again.
    pub fn with_link(mut self, target: &Target, public_only: bool, now: Timestamp) -> Self {
        self.awaiting_link = false;
        self.is_draft = false;
        self.has_no_list = false;
        self.url = target.url.to_string();
        self.first_url.clone_from(&self.url);
        self.platform.clone_from(&target.platform);
        self.post_id.clone_from(&target.id);
        self.public_only = public_only;
        self.memory.was_awaited = true;
        if self.status != TaskStatus::Cancelled {
            self.reopen(message!("follow-appeared"), true, now);
            self.state = None;
            self.next_check_at = Some(self.next_check_at.map_or(now, |due| due.min(now)));
        }
        self
    }

    /// Takes a reading that did not have its post. Gives the alert, if its status has changed.
    ///
    /// Its deadline goes by `certain`, the latest time that the clock has surely reached.
    pub fn note_absence(
        &mut self,
        absence: &Absence,
        rules: Rules<'_>,
        certain: Timestamp,
        now: Timestamp,
    ) -> Option<Alert> {
        let is_late = self.is_late(rules, certain);
        let status = match absence {
            Absence::Certain => self.note_certain_absence(is_late),
            Absence::Unproven(cause) if self.status != TaskStatus::Failed => {
                self.note_unproven_absence(cause, is_late)
            }
            Absence::Unproven(_) | Absence::Offline => self.status,
        };
        let alert = (status != self.status).then(|| change_status(self, status, now));
        self.next_check_at = schedule::next_look(self, rules, now);
        alert.flatten()
    }

    fn note_certain_absence(&mut self, is_late: bool) -> TaskStatus {
        self.state = Some(State::NotFound);
        self.reason = match (self.is_draft, is_late) {
            (true, true) => message!("handed-draft-never-published"),
            (true, false) => message!("handed-draft-not-listed"),
            (false, true) => message!("follow-never-appeared"),
            (false, false) => message!("follow-not-yet-listed"),
        };
        if is_late {
            TaskStatus::Failed
        } else {
            self.status
        }
    }

    fn note_unproven_absence(&mut self, cause: &Message, is_late: bool) -> TaskStatus {
        self.state = Some(State::Unknown);
        self.reason = if self.is_draft {
            message!("handed-draft-unseen")
        } else if self.has_no_list {
            message!("handed-unseen")
        } else {
            message!("follow-list-unread", cause)
        };
        self.memory.unsettled_late_looks += u32::from(is_late);
        // With no list, waiting would bring nothing.
        let is_over =
            self.has_no_list || self.memory.unsettled_late_looks >= LATE_LOOKS_BEFORE_UNKNOWN;
        match (is_over, self.is_draft) {
            (false, _) => self.status,
            // That it was a draft is all that is known of it.
            (true, true) if self.owner_listed_at.is_none() => TaskStatus::Failed,
            (true, _) => TaskStatus::Unknown,
        }
    }
}
