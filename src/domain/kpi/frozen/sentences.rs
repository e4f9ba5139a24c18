//! Every sentence that a snapshot of version 1 or 2 can hold.
//!
//! The English is hashed with the snapshot, so it stands here, where no change of wording reaches it.
//! The codes give the Chinese.

use crate::domain::message::{Message, message};

/// Why there is no value. It is a function so that a result can be copied into every formula that uses it.
pub(crate) type Reason = fn() -> Message;

pub(super) const TOO_LARGE: Reason =
    || message!("reason-too-large").in_english("it is too large to state exactly");
pub(super) const NO_GOAL: Reason = || message!("reason-no-goal").in_english("no goal is set");
pub(super) const NO_DAYS_REMAIN: Reason =
    || message!("reason-no-days-remain").in_english("no days remain");
pub(super) const GOAL_PASSED: Reason =
    || message!("reason-goal-passed").in_english("the goal's date has passed");
pub(super) const GOAL_UNDATED: Reason =
    || message!("reason-goal-undated").in_english("the goal has no date");
pub(super) const GOAL_MET: Reason =
    || message!("reason-goal-met").in_english("the goal is already met");
pub(super) const NO_FOLLOWERS_AT_END: Reason = || {
    message!("reason-no-followers-at-end")
        .in_english("the followers at the window's end are not confirmed")
};
pub(super) const NO_FOLLOWERS_AT_START: Reason = || {
    message!("reason-no-followers-at-start")
        .in_english("the followers at the window's start are not confirmed")
};
pub(super) const NOT_EXACT: Reason =
    || message!("reason-not-exact").in_english("a difference needs two exact readings");
pub(super) const NO_READS_YET: Reason =
    || message!("reason-no-reads-yet").in_english("there are no reads yet");
pub(super) const COUNT_NOT_CONFIRMED: Reason =
    || message!("reason-count-not-confirmed").in_english("the count is not confirmed");
pub(super) const NO_READS_AT_START: Reason = || {
    message!("reason-no-reads-at-start")
        .in_english("its reads at the window's start are not confirmed")
};
pub(super) const NO_CONFIRMED_COUNT: Reason =
    || message!("reason-no-confirmed-count").in_english("no post has a confirmed count");
pub(super) const NO_READS_AND_FAVORITES: Reason = || {
    message!("reason-no-reads-and-favorites")
        .in_english("no post has both its reads and its favourites confirmed")
};
pub(super) const NO_EXACT_PAIR: Reason = || {
    message!("reason-no-exact-pair")
        .in_english("no post has exact reads at both ends of the window")
};
pub(super) const NO_READS_BEFORE: Reason =
    || message!("reason-no-reads-before").in_english("there were no reads at the window's start");
pub(super) const NO_NEW_COUNT: Reason =
    || message!("reason-no-new-count").in_english("no new post has a confirmed count");
pub(super) const NONE_VISIBLE: Reason =
    || message!("reason-none-visible").in_english("no post of the window became visible");
pub(super) const NOT_ALL_GOALS: Reason =
    || message!("reason-not-all-goals").in_english("not every account has a goal");
pub(super) const NOT_ALL_FOLLOWERS: Reason =
    || message!("reason-not-all-followers").in_english("it is not confirmed for every account");
pub(super) const GOAL_DATES_DIFFER: Reason =
    || message!("reason-goal-dates-differ").in_english("the accounts' goals do not share one date");
pub(super) const READS_NEVER_SEEN: Reason =
    || message!("reason-reads-never-seen").in_english("no count of its reads was seen");
pub(super) const READING_TOO_OLD: Reason =
    || message!("reason-reading-too-old").in_english("its last count of reads is over 48 h old");
pub(super) const NOT_READ_WITHIN: Reason =
    || message!("reason-not-read-within").in_english("its reads were not read within the window");
pub(super) const AGE_UNKNOWN: Reason = || {
    message!("reason-age-unknown")
        .in_english("its first count is too high for a new post, and no page or export dates it")
};
pub(super) const NO_POST_COUNTS: Reason =
    || message!("reason-no-post-counts").in_english("no post counts towards it");
pub(super) const NO_POST_READ_TWICE: Reason = || {
    message!("reason-no-post-read-twice")
        .in_english("no post has readings for both ends of that window")
};
pub(super) const NO_DAILY_ROWS: Reason =
    || message!("reason-no-daily-rows").in_english("no export covers those days");
pub(super) const NO_ACCOUNT_HAS_BOTH: Reason = || {
    message!("reason-no-account-has-both")
        .in_english("no account has reads for the whole of both windows")
};
pub(super) const NOT_READ_ON_LAST_DAY: Reason = || {
    message!("reason-not-read-on-last-day")
        .in_english("most posts were not read on the window's last day")
};
pub(super) const NO_PREVIOUS_READS: Reason =
    || message!("reason-no-previous-reads").in_english("no reads were earned in the window before");
pub(super) const NO_CLAIM_SETTLED: Reason = || {
    message!("reason-no-claim-settled")
        .in_english("none of its posts has been verified or has failed")
};
pub(super) const NONE_TIMED: Reason = || {
    message!("reason-none-timed")
        .in_english("none of its posts was watched from its publication until it was visible")
};
pub(super) const ROUNDED_COUNT: Reason =
    || message!("caveat-rounded-count").in_english("it rests on a rounded count");
pub(super) const ROUNDED_COUNTS: Reason =
    || message!("caveat-rounded-counts").in_english("it rests on rounded counts");
pub(super) const LOWER_BOUNDS: Reason =
    || message!("caveat-lower-bounds").in_english("it rests on counts that are lower bounds");
pub(super) const ENDS_TODAY: Reason = || {
    message!("caveat-ends-today").in_english("the window ends today, so its last day is not over")
};
pub(super) const SPANS_DIFFER: Reason =
    || message!("caveat-spans-differ").in_english("some accounts' readings do not span the window");
pub(super) const PARTIAL_SUMS: Reason = || {
    message!("caveat-partial-sums")
        .in_english("the sums that it compares leave posts out, or are not exact")
};
pub(super) const UNEQUAL_SPANS: Reason = || {
    message!("caveat-unequal-spans")
        .in_english("some posts' readings span more or less time than their window")
};

pub(super) fn left_out(count: usize, all: usize) -> Message {
    message!("caveat-left-out", count, all)
        .in_english(format!("it leaves out {count} of {all} posts"))
}

pub(super) fn hours_apart(hours: i64, days: &str) -> Message {
    let english = format!("its two readings are {hours} h apart, and days_elapsed is {days}");
    message!("caveat-hours-apart", hours, days).in_english(english)
}

pub(super) fn days_spanned(days: &str, window_days: i64) -> Message {
    let english = format!("its readings are {days} d apart, in a window of {window_days} d");
    message!("caveat-days-spanned", days, window_days).in_english(english)
}

pub(super) fn some_accounts(compared: usize, all: usize) -> Message {
    let english = format!("it compares {compared} of {all} accounts");
    message!("caveat-some-accounts", compared, all).in_english(english)
}

pub(super) fn missing_days(days: u32) -> Message {
    message!("caveat-missing-days", days)
        .in_english(format!("the export lacks {days} of those days"))
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

pub(super) fn read_early(count: usize) -> Message {
    let posts = counted(count, "post was", "posts were");
    message!("caveat-read-early", count)
        .in_english(format!("{posts} last read before that window's last day"))
}

pub(super) fn not_read_on_last_day(count: usize) -> Message {
    let posts = counted(count, "post was", "posts were");
    message!("caveat-not-read-on-last-day", count)
        .in_english(format!("{posts} not read on the window's last day"))
}

pub(super) fn unconfirmed_posts(count: usize) -> Message {
    let posts = counted(count, "post that is", "posts that are");
    message!("caveat-unconfirmed-posts", count)
        .in_english(format!("it leaves out {posts} not confirmed"))
}

pub(super) fn age_in_doubt(count: usize) -> Message {
    let posts = counted(
        count,
        "post that may be old is",
        "posts that may be old are",
    );
    let english = format!(
        "{posts} counted from 0, with a high first count and no date from a page or an export"
    );
    message!("caveat-age-in-doubt", count).in_english(english)
}
