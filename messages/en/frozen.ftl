## Why a figure of a version 1 or 2 snapshot is null, and what it leaves out.
## The English that is hashed with a snapshot is in src/domain/kpi/frozen/sentences.rs, and overrides this.

reason-too-large = it is too large to state exactly
reason-no-goal = no goal is set
reason-no-days-remain = no days remain
reason-goal-passed = the goal's date has passed
reason-goal-undated = the goal has no date
reason-goal-met = the goal is already met
reason-no-followers-at-end = the followers at the window's end are not confirmed
reason-no-followers-at-start = the followers at the window's start are not confirmed
reason-not-exact = a difference needs two exact readings
reason-no-reads-yet = there are no reads yet
reason-count-not-confirmed = the count is not confirmed
reason-no-reads-at-start = its reads at the window's start are not confirmed
reason-no-confirmed-count = no post has a confirmed count
reason-no-reads-and-favorites = no post has both its reads and its favourites confirmed
reason-no-exact-pair = no post has exact reads at both ends of the window
reason-no-reads-before = there were no reads at the window's start
reason-no-new-count = no new post has a confirmed count
reason-none-visible = no post of the window became visible
reason-not-all-goals = not every account has a goal
reason-not-all-followers = it is not confirmed for every account
reason-goal-dates-differ = the accounts' goals do not share one date
reason-reads-never-seen = no count of its reads was seen
reason-reading-too-old = its last count of reads is over 48 h old
reason-not-read-within = its reads were not read within the window
reason-age-unknown = its first count is too high for a new post, and no page or export dates it
reason-no-post-counts = no post counts towards it
reason-no-post-read-twice = no post has readings for both ends of that window
reason-no-daily-rows = no export covers those days
reason-no-account-has-both = no account has reads for the whole of both windows
reason-not-read-on-last-day = most posts were not read on the window's last day
reason-no-previous-reads = no reads were earned in the window before
reason-no-claim-settled = none of its posts has been verified or has failed
reason-none-timed = none of its posts was watched from its publication until it was visible

caveat-rounded-count = it rests on a rounded count
caveat-rounded-counts = it rests on rounded counts
caveat-lower-bounds = it rests on counts that are lower bounds
caveat-left-out = it leaves out { $count } of { $all } posts
caveat-hours-apart = its two readings are { $hours } h apart, and days_elapsed is { $days }
caveat-ends-today = the window ends today, so its last day is not over
caveat-days-spanned = its readings are { $days } d apart, in a window of { $window_days } d
caveat-spans-differ = some accounts' readings do not span the window
caveat-some-accounts = it compares { $compared } of { $all } accounts
caveat-partial-sums = the sums that it compares leave posts out, or are not exact
caveat-read-early = { $count ->
    [one] 1 post was
   *[other] { $count } posts were
} last read before that window's last day
caveat-unconfirmed-posts = it leaves out { $count } { $count ->
    [one] post that is
   *[other] posts that are
} not confirmed
caveat-age-in-doubt = { $count ->
    [one] 1 post that may be old is
   *[other] { $count } posts that may be old are
} counted from 0, with a high first count and no date from a page or an export
caveat-not-read-on-last-day = { $count ->
    [one] 1 post was
   *[other] { $count } posts were
} not read on the window's last day
caveat-unequal-spans = some posts' readings span more or less time than their window
caveat-missing-days = the export lacks { $days } of those days
