//! Like with like: the same posts, from the same sources, over the same span of days.

use jiff::{SignedDuration, Timestamp};

use crate::{
    Direction, Reason,
    account::{Sourced, could_earn},
    curve::{NEAR, seconds},
    earned::Earned,
    input::{Interval, PostInput},
    number::share,
    range::Range,
};

/// A window of which more than a tenth was not read would look like a fall.
const MOST_UNREAD_PARTS: u64 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    pub current: Range,
    pub previous: Range,
}

impl Comparison {
    pub fn direction(self) -> Direction {
        if self.previous.is_below(self.current) {
            Direction::Up
        } else if self.current.is_below(self.previous) {
            Direction::Down
        } else {
            Direction::Unclear
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            current: self.current + other.current,
            previous: self.previous + other.previous,
        }
    }

    pub fn of(account: &Sourced<'_>) -> Result<Self, Reason> {
        let window = account.window;
        let mut sides = [window.current(), window.previous()].map(Side::new);
        let [current, previous] = &sides;
        let rows = [current, previous].map(|side| account.stated(&side.interval));
        if let [Ok(current), Ok(previous)] = rows
            && current.range.high.is_some()
            && previous.range.high.is_some()
        {
            return Ok(Self {
                current: current.range,
                previous: previous.range,
            });
        }
        for post in account.posts() {
            add_post(&mut sides, account, post);
        }
        let [mut current, previous] = sides;
        // A watch's first week lacks what older posts earned in it. So what its own posts earn later proves no growth.
        if !previous.has_older_post {
            current.range.low = current.new_low;
        }
        // Its last hours are still to come, and the window before may have had its own read.
        if window.ends_today {
            let (rest, all) = (NEAR.as_secs(), seconds(window.start, window.end));
            let with_rest = |high: u64| high.saturating_add(share(high, rest, all - rest));
            current.range.high = current.range.high.map(with_rest);
        }
        if !previous.has_post || was_watched_late(account) {
            Err(Reason::NothingToCompare)
        } else if !current.has_post || !current.is_whole() || !previous.is_whole() {
            Err(Reason::UnequalSpans)
        } else {
            Ok(Self {
                current: current.range,
                previous: previous.range,
            })
        }
    }
}

/// One window's half of a comparison of posts.
struct Side {
    interval: Interval,
    range: Range,
    has_post: bool,
    /// Whether a post from before it is counted.
    has_older_post: bool,
    /// The low bound of the posts that appeared within it.
    new_low: u64,
    shortfall: u64,
    /// Of the posts that appeared within it: how many were read, and how many were not.
    new_read: u64,
    new_unread: u64,
}

impl Side {
    fn new(interval: Interval) -> Self {
        Self {
            interval,
            range: Range::ZERO,
            has_post: false,
            has_older_post: false,
            new_low: 0,
            shortfall: 0,
            new_read: 0,
            new_unread: 0,
        }
    }

    fn add(&mut self, post: &PostInput, earned: Earned) {
        self.range = self.range + earned.range;
        self.has_post |= !earned.is_nothing();
        self.shortfall = self.shortfall.saturating_add(earned.shortfall);
        if post.appeared_within(&self.interval) {
            self.new_read += 1;
            self.new_low = self.new_low.saturating_add(earned.range.low);
        } else {
            self.has_older_post |= !earned.is_nothing();
        }
    }

    fn is_whole(&self) -> bool {
        self.shortfall <= self.range.estimate / MOST_UNREAD_PARTS
            && self.new_unread <= self.new_read / MOST_UNREAD_PARTS
    }
}

fn add_post(sides: &mut [Side; 2], account: &Sourced<'_>, post: &PostInput) {
    let [current, previous] = sides;
    let pairs = account.witnesses().iter().filter_map(|witness| {
        let within = |side: &Side| witness.earned(post, &side.interval, account.window).ok();
        within(current).zip(within(previous))
    });
    let best = pairs.min_by_key(|(one, other)| {
        let is_silent = one.is_nothing() && other.is_nothing();
        (is_silent, (one.range + other.range).doubt())
    });
    if let Some((one, other)) = best {
        current.add(post, one);
        previous.add(post, other);
        return;
    }
    // An older post can be left out of both windows. A new one has its like in another post, which is counted.
    for side in [&mut *current, &mut *previous] {
        if post.appeared_within(&side.interval) && could_earn(post, &side.interval) {
            side.range = side.range.unbounded();
            // No later reading could make up for one that is gone.
            side.new_unread += u64::from(post.gone_at.is_none());
        }
    }
    let earned = |side: &Side| account.earned(post, &side.interval);
    if let (Err(_), Ok((_, before))) = (earned(current), earned(previous)) {
        current.shortfall = current.shortfall.saturating_add(before.range.estimate);
    }
}

/// Whether the watch began within the window before, and this window has posts from the days that it missed.
fn was_watched_late(account: &Sourced<'_>) -> bool {
    const DAY: SignedDuration = SignedDuration::from_hours(24);
    let window = account.window;
    let published = || account.posts().filter_map(|post| post.published_at);
    let first_in = |interval: Interval| published().filter(|at| interval.contains(at)).min();
    // A list or an export may have brought posts from before the watch began.
    let known_since = (account.account.watched_since)
        .map(|since| first_in(window.previous()).map_or(since, |first| first.min(since)));
    let into = |start: Timestamp, at: Timestamp| at.duration_since(start);
    known_since
        .zip(first_in(window.current()))
        .is_some_and(|(known_since, first)| {
            into(window.start, first) + DAY <= into(window.previous_start, known_since)
        })
}
