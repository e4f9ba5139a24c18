//! Following an account: when its list is read, what the readings have covered, and what the owner hears of them.

mod entry;
mod gap;
pub(crate) mod identity;
mod sorting;

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{AuthorList, ListedPost, Target, WEB};
use serde::{Deserialize, Serialize};
use url::Url;

use self::{
    entry::SEVERAL,
    gap::{Gap, Gaps, KEPT_FOR},
    identity::{SAME_DATE, digest},
};
pub(crate) use self::{
    entry::{EntryRecord, FollowedEntry, ListHistory, Novelty},
    sorting::{MOST_AT_ONCE, entries, entries_in_gap},
};
use super::{
    event::{Alert, Event, EventType},
    message::{Message, message, stored},
    phrase,
    task::{Origin, Task, WatchRequest, amend::Amended},
    team::Account,
    time::after,
};

/// A little under an hour, so that an hourly cron job never just misses it.
const READ_EVERY: SignedDuration = SignedDuration::from_mins(58);
const FIRST_READING_TAKES: SignedDuration = SignedDuration::from_hours(30 * 24);
/// A post that passes review joins the list under the time when it was submitted.
const REVIEW_TAKES: SignedDuration = SignedDuration::from_hours(72);
/// Walls come and go, and the next good reading makes up for those before it.
const SILENT_BEFORE_ALERT: SignedDuration = SignedDuration::from_hours(6);
/// The most that the pause between two failed readings counts for, since a sleeping laptop has asked nothing.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(3);

/// More than any mistake about a time zone.
const FAR_AHEAD: SignedDuration = SignedDuration::from_hours(26);
const LEFT_OUT_TOLD_EVERY: SignedDuration = SignedDuration::from_hours(24);

/// What is known of one list. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Following {
    /// When it first answered. Nothing is taken from over 30 days before that.
    started_at: Option<Timestamp>,
    /// How late it was then by the list's own dates, which count if our clock was behind.
    started_by_list: Option<Timestamp>,
    /// When it last answered.
    read_through: Option<Timestamp>,
    /// The time of its latest post then. The next reading must reach that, whatever our clock says.
    newest: Option<Timestamp>,
    tried_at: Option<Timestamp>,
    silence: Option<Silence>,
    gaps: Gaps,
    /// The digests of the sitemaps in its index that have failed from the start, so that their pages are not known.
    never_read: BTreeSet<String>,
    left_out: Option<LeftOutNotice>,
    /// Whether the owner has heard that some addresses are passed over for their paths.
    were_paths_told: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Silence {
    since: Timestamp,
    last_failure: Option<Timestamp>,
    /// For how long it has been asked in vain.
    seconds: i64,
    #[serde(with = "stored")]
    cause: Message,
    was_told: bool,
}

/// The last notice of addresses that may be new posts and were not taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LeftOutNotice {
    at: Timestamp,
    #[serde(with = "stored")]
    text: Message,
}

/// A reading that answered, with its entries decided.
pub(crate) struct ListAnswer<'a> {
    pub account: &'a str,
    pub list: &'a AuthorList,
    pub entries: &'a [FollowedEntry],
    /// The tasks that it has made.
    pub found: &'a [Task],
    /// Whether the site's sitemap was searched for the posts in the gaps.
    pub was_sitemap_searched: bool,
    pub now: Timestamp,
}

impl Following {
    /// A time in the future is a wrong clock's.
    pub fn is_due(&self, now: Timestamp) -> bool {
        self.tried_at
            .is_none_or(|at| at > now || now >= after(at, READ_EVERY))
    }

    pub fn note_try(&mut self, now: Timestamp) {
        // A clock that was far ahead has taken the recent posts for old ones.
        if self.started_at > Some(after(now, FAR_AHEAD)) {
            *self = Self::default();
        }
        self.tried_at = Some(now);
        self.started_at = self.started_at.map(|at| at.min(now));
        if self.read_through > Some(now) {
            self.read_through = self.newest.filter(|newest| *newest <= now);
        }
    }

    /// A later try stands.
    pub fn forget_try(&mut self, at: Timestamp) {
        self.tried_at.take_if(|tried_at| *tried_at == at);
    }

    pub fn has_answered(&self) -> bool {
        self.started_at.is_some()
    }

    /// Whether the sitemap at the end of this way is one whose pages would be known by now.
    fn has_read(&self, sitemaps: &[Url]) -> bool {
        let is_unread = |sitemap: &Url| self.never_read.contains(&digest(sitemap.as_str()));
        self.has_answered() && !sitemaps.iter().any(is_unread)
    }

    pub fn oldest_taken(&self, now: Timestamp) -> Timestamp {
        let start = self.started_at.max(self.started_by_list);
        after(
            start.map_or(now, |start| start.min(now)),
            -FIRST_READING_TAKES,
        )
    }

    /// How far back the next reading is to reach.
    pub fn since(&self, now: Timestamp) -> Timestamp {
        let gaps = self.gaps.iter().map(|gap| gap.from);
        let lately = self.read_through.and_then(|at| gaps.chain([at]).min());
        let oldest = self.oldest_taken(now);
        lately.map_or(oldest, |at| after(at, -REVIEW_TAKES).max(oldest))
    }

    /// What lies between the last reading and this one, unless the two meet.
    fn new_gap(&self, list: &AuthorList, entries: &[FollowedEntry], now: Timestamp) -> Option<Gap> {
        let reached = self
            .read_through
            .map(|at| self.newest.map_or(at, |newest| newest.min(at)));
        let oldest = self.oldest_taken(now);
        let from = reached.map_or(oldest, |reached| reached.max(oldest));
        let is_broken = !list.unread_sitemaps.is_empty();
        // With no earlier reading to meet, a list that seems to have ended has, and one with no dates owes no past.
        let is_dated = list.posts.iter().any(|post| post.time().is_some());
        let owes_nothing = reached.is_none() && (list.gap.is_none() || !is_dated);
        let is_joined = self.has_answered() && entries.iter().any(FollowedEntry::joins_readings);
        if !is_broken && (list.whole_since <= from || is_joined || owes_nothing) {
            return None;
        }
        let too_short = || message!("follow-list-too-short", count = list.posts.len());
        Some(Gap {
            from,
            until: now,
            cause: list
                .gap
                .as_ref()
                .map_or_else(too_short, |gap| gap.cause.clone()),
            is_backlog: !self.has_answered() && !is_broken,
            is_lasting: !list.was_interrupted && list.whole_since > self.since(now),
            ..Gap::default()
        })
    }

    /// Takes what the list itself covered. Says whether that has closed a gap of which the owner was told.
    fn cover(&mut self, list: &AuthorList, entries: &[FollowedEntry], now: Timestamp) -> bool {
        let new = self.new_gap(list, entries, now);
        let oldest = self.oldest_taken(now);
        let has_mended = self.gaps.close(|gap| {
            list.whole_since <= gap.from.max(oldest) || (gap.is_backlog && list.gap.is_none())
        });
        self.gaps.add(new);
        has_mended
    }

    /// From when on the site's sitemap should be searched for posts that this reading lacks.
    pub fn missing_since(
        &self,
        list: &AuthorList,
        entries: &[FollowedEntry],
        now: Timestamp,
    ) -> Option<Timestamp> {
        let mut after = self.clone();
        after.cover(list, entries, now);
        after.gaps.worth_seeking()
    }

    /// Takes a reading that answered, and gives all that the owner is to hear of it.
    pub fn note_answer(&mut self, answer: &ListAnswer<'_>) -> Vec<Event> {
        let &ListAnswer {
            account,
            list,
            entries,
            now,
            ..
        } = answer;
        let has_mended = self.cover(list, entries, now) | self.cover_by_sitemap(answer);
        let mut notes = self.notes(answer);
        let mut alerts = Vec::from_iter(self.gaps.note_reading(account, now));
        match self.note_left_out(answer) {
            Some(text) if self.has_answered() => alerts.push(Alert::new(EventType::ListGap, text)),
            text => notes.extend(text),
        }
        if self.silence.take().is_some_and(|silence| silence.was_told) {
            let text = message!("follow-list-recovered", account);
            alerts.insert(0, Alert::new(EventType::ListRecovered, text));
        } else if has_mended {
            let text = message!("follow-gap-closed", account);
            alerts.insert(0, Alert::new(EventType::ListRecovered, text));
        }
        let mut events = self.announcements(answer, notes);
        events.extend(alerts.into_iter().map(|alert| alert.at(now)));
        self.remember(list, now);
        events
    }

    fn cover_by_sitemap(&mut self, answer: &ListAnswer<'_>) -> bool {
        let is_settled = answer.was_sitemap_searched
            && !answer.entries.iter().any(FollowedEntry::keeps_gap_open);
        let from = self.gaps.worth_seeking().filter(|_| is_settled);
        from.is_some_and(|from| self.gaps.close(|gap| gap.from >= from))
    }

    fn remember(&mut self, list: &AuthorList, now: Timestamp) {
        let unread = list.unread_sitemaps.iter().map(|url| digest(url.as_str()));
        let unread = unread.filter(|url| !self.has_answered() || self.never_read.contains(url));
        self.never_read = unread.collect();
        if !self.has_answered() {
            self.started_at = Some(now);
            self.started_by_list = list
                .posts
                .get(SEVERAL - 1)
                .and_then(|post| post.published_at);
        }
        self.read_through = Some(now);
        self.newest = list
            .posts
            .iter()
            .filter_map(ListedPost::time)
            .find(|time| *time <= now);
    }

    /// What the list leaves out by its nature. Each is said once.
    fn notes(&mut self, answer: &ListAnswer<'_>) -> Vec<Message> {
        let &ListAnswer { account, list, .. } = answer;
        let mut notes = Vec::new();
        if !self.has_answered() {
            let backlog = self.gaps.iter().filter(|gap| gap.is_backlog);
            notes.extend(backlog.map(|gap| gap.message(account)));
            let count = list
                .posts
                .iter()
                .filter(|post| post.time().is_none())
                .count();
            notes.extend((count > 0).then(|| message!("follow-undated-at-start", account, count)));
        }
        if let Some(what) = passed_over(list).filter(|_| !self.were_paths_told) {
            self.were_paths_told = true;
            notes.push(message!("follow-passed-over", account, what));
        }
        notes
    }

    fn note_left_out(&mut self, answer: &ListAnswer<'_>) -> Option<Message> {
        let &ListAnswer {
            account,
            entries,
            now,
            ..
        } = answer;
        let is_fresh =
            |told: &LeftOutNotice| (told.at..after(told.at, LEFT_OUT_TOLD_EVERY)).contains(&now);
        let mut left_out = entries.iter().filter(|entry| entry.is_left_out());
        let url = left_out.next()?.post.target.url.as_str();
        if self.left_out.as_ref().is_some_and(is_fresh) {
            return None;
        }
        let text = message!(
            "follow-left-out",
            account,
            count = left_out.count() + 1,
            url
        );
        self.left_out = Some(LeftOutNotice {
            at: now,
            text: text.clone(),
        });
        Some(text)
    }

    /// Each new post by itself. Those from before the following began come as one, with the notes.
    fn announcements(&self, answer: &ListAnswer<'_>, mut notes: Vec<Message>) -> Vec<Event> {
        let &ListAnswer {
            account,
            found,
            now,
            ..
        } = answer;
        let is_earlier = |task: &&Task| match self.started_at {
            Some(start) => task.published_at < after(start, -SAME_DATE),
            None => found.len() > 1,
        };
        let (earlier, new): (Vec<&Task>, Vec<&Task>) = found.iter().partition(is_earlier);
        let count = earlier.len();
        let summary = match self.has_answered() {
            false => message!("follow-found-first", account, count),
            true => message!("follow-found-earlier", account, count),
        };
        let mut events = Vec::new();
        if count > 0 {
            notes.insert(0, summary);
            events.push(Alert::new(EventType::PostFound, Message::lines(notes)).at(now));
        } else if !notes.is_empty() {
            events.push(Alert::new(EventType::ListPartial, Message::lines(notes)).at(now));
        }
        let announce = |task| {
            Alert::new(EventType::PostFound, message!("follow-found", account)).about(task, now)
        };
        events.extend(new.into_iter().map(announce));
        events
    }

    pub fn note_failure(&mut self, account: &str, cause: Message, now: Timestamp) -> Option<Alert> {
        let silence = self.silence.get_or_insert_with(|| Silence {
            since: now,
            ..Silence::default()
        });
        let pause = now.duration_since(silence.last_failure.unwrap_or(now));
        silence.seconds += pause.clamp(SignedDuration::ZERO, LONGEST_PAUSE).as_secs();
        silence.since = silence.since.min(now);
        silence.last_failure = Some(now);
        silence.cause = cause;
        if silence.was_told || silence.seconds < SILENT_BEFORE_ALERT.as_secs() {
            return None;
        }
        silence.was_told = true;
        Some(Alert::new(
            EventType::ListDown,
            silence.message(account, now),
        ))
    }

    /// Why its last reading failed, and what may have been missed.
    pub fn troubles(&self, account: &str, now: Timestamp) -> Vec<Message> {
        let silence = self
            .silence
            .iter()
            .map(|silence| silence.message(account, now));
        let gap = self.gaps.iter().last().map(|gap| gap.message(account));
        let left_out = self
            .left_out
            .iter()
            .filter(|told| now < after(told.at, KEPT_FOR));
        silence
            .chain(gap)
            .chain(left_out.map(|told| told.text.clone()))
            .collect()
    }
}

impl Silence {
    fn message(&self, account: &str, now: Timestamp) -> Message {
        let span = phrase::span(now.duration_since(self.since));
        message!("follow-list-down", account, span, cause = self.cause)
    }
}

/// Which addresses a list's reader has passed over for their paths, if any.
pub(crate) fn passed_over(list: &AuthorList) -> Option<Message> {
    let pages = list.set_aside.first().map(|post| {
        message!(
            "follow-pages-passed-over",
            count = list.set_aside.len(),
            url = post.target.url.as_str()
        )
    });
    let count = list.sitemaps_left_out;
    let sitemaps = (count > 0).then(|| message!("follow-sitemaps-passed-over", count));
    let parts: Vec<Message> = pages.into_iter().chain(sitemaps).collect();
    (!parts.is_empty()).then(|| Message::clauses(parts))
}

/// Where an account's posts are to appear, as anyone may be told. A feed's address may hold a token in any part
/// but its host.
pub(crate) fn shown_address(account: &Account, list: &Url) -> String {
    match &account.profile {
        Some(profile) if account.feed.is_some() || account.platform != WEB => profile.to_string(),
        _ => format!("{}/", list.origin().ascii_serialization()),
    }
}

/// The request for a post that nobody reported. It gives no title: a list may word that otherwise than the page.
pub(crate) fn request_for(
    post: &ListedPost,
    account: &str,
    public_only: bool,
    now: Timestamp,
) -> WatchRequest {
    WatchRequest {
        origin: Origin::Found,
        account: Some(account.into()),
        published_at: post.earliest_time().map(|time| time.min(now)),
        public_only,
        ..WatchRequest::from(&post.target)
    }
}

/// The task at the address that its list now gives. A link that somebody handed in stays, since that is the one which
/// must go on working.
pub(crate) fn moved(before: &Task, to: &Target, public_only: bool) -> Option<Amended> {
    if before.origin != Origin::Found || before.post_id.is_some() || before.platform != to.platform
    {
        return None;
    }
    let mut task = before.clone();
    task.url = to.url.to_string();
    task.public_only = public_only;
    let history = vec![message!("follow-history-moved", url = task.url)];
    Some(Amended { task, history })
}
