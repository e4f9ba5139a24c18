## Why a figure is null, and what it leaves out.
## This English is part of every stored snapshot, which is verified by computing it again: never change it.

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

left-out-more-favorites = one reading shows more favourites than reads
left-out-another-author = its page shows another author
left-out-no-author = its page shows no author, and the account names one
source-page = public page ({ $road })
source-profile = public profile
source-none = no readings

## The names of figures, by section and field.

figure-name = { $key ->
    [followers-target] follower goal
    [followers-current] followers
    [followers-previous] followers at the start
    [followers-period_gain] followers gained
    [followers-completion_pct] share of the follower goal reached
    [followers-gap] followers still needed
    [followers-required_daily_gain] followers needed a day
    [followers-actual_daily_gain] followers gained a day
    [followers-pace_ratio] actual pace against the required pace
    [content-post_count] verified posts
    [content-total_reads] reads to date
    [content-total_favorites] favourites to date
    [content-total_likes] likes to date
    [content-total_comments] comments to date
    [content-total_shares] shares to date
    [content-favorite_rate_pct] favourite rate
    [content-left_out_count] posts left out
    [posts-reads] reads to date
    [posts-favorites] favourites to date
    [posts-likes] likes to date
    [posts-comments] comments to date
    [posts-shares] shares to date
    [posts-favorite_rate_pct] favourite rate
    [posts-reads_gain] reads earned
    [growth-post_count] older posts read at both ends
    [growth-previous_reads] older posts' running total at the start
    [growth-current_reads] older posts' running total at the end
    [growth-reads_gain] reads earned by older posts
    [growth-reads_growth_pct] rise in older posts' running total
    [growth-new_post_count] new posts
    [growth-new_post_reads] reads of new posts
    [unconfirmed-post_count] unconfirmed posts with imports
    [unconfirmed-total_reads] imported reads to date of unconfirmed posts
    [unconfirmed-total_favorites] imported favourites to date of unconfirmed posts
    [unconfirmed-total_likes] imported likes to date of unconfirmed posts
    [unconfirmed-total_comments] imported comments to date of unconfirmed posts
    [unconfirmed-total_shares] imported shares to date of unconfirmed posts
    [unconfirmed-favorite_rate_pct] imported favourite rate of unconfirmed posts
    [unconfirmed-reads] imported reads earned by unconfirmed posts
    [unconfirmed-previous_reads] imported reads earned by unconfirmed posts in the window before
    [unconfirmed-reads_change_pct] change in imported reads earned by unconfirmed posts
    [publishing-submitted] posts submitted
    [publishing-verified] submitted posts verified
    [publishing-pending] submitted posts pending
    [publishing-failed] submitted posts failed
    [publishing-lost] submitted posts lost
    [publishing-unknown] submitted posts unknown
    [publishing-cancelled] submitted posts cancelled
    [publishing-median_minutes_to_visible] median time to visible
    [period-reads] reads earned
    [period-previous_reads] reads earned in the window before
    [period-reads_change_pct] change in reads earned
    [period-imported_reads] reads earned that rest on imports
    [account_wide-reads] account-wide reads by the export
    [account_wide-previous_reads] account-wide reads by the export in the window before
    [account_wide-reads_change_pct] change in account-wide reads by the export
    [articles-reads] reads earned
    [articles-unconfirmed_reads] imported reads earned by unconfirmed copies
    [copies-reads] reads earned
    [copies-unconfirmed_reads] imported reads earned while unconfirmed
    [agents-claimed] posts claimed
    [agents-verified] claimed posts verified
    [agents-failed] claimed posts failed
    [agents-false_success_pct] false-success rate
    [agents-median_minutes_to_visible] median time to visible
    [agents-missed_reports] missed reports
   *[other] { $key }
}

## Inputs

kpi-no-count = { $value } is no count; give a whole number that is not negative, or null if it is not confirmed
kpi-unknown-reading = unknown field; use one of { $fields }
kpi-empty = it is empty; fill it in
kpi-post-twice = the post `{ $id }` stands twice; keep one
kpi-name-twice = `{ $name }` stands twice; keep one
kpi-other-version = this pubverify computes version { $expected } here, not { $given }; give version { $expected }, or upgrade pubverify
kpi-not-positive = it must be above 0
kpi-more-favorites = the post `{ $id }` has more favourites than reads; check whether the two were swapped
kpi-benchmark-undated = say when it was measured, like 2027-01-05
kpi-too-large = this number is too large for JSON to hold exactly; write an id in quotes
kpi-json-or-markdown = --json and --format markdown exclude each other; leave one out
benchmark-not-finite = its value must be a plain number, such as 3.2
nightly-no-weekday = `{ $given }` is not a day of the week; write it like "sunday"

## Snapshots

verify-source = the snapshot's source is { $source }, not "{ $expected }"; make it with `pubverify kpi`
verify-no-inputs = the snapshot has no `inputs`; make it with `pubverify kpi`
verify-bad-inputs = inputs.{ $error }
verify-differs = { $path } is { $stated }, but its inputs give { $right }
verify-missing = { $path } is missing; its inputs give { $right }
verify-added = { $path } does not follow from the inputs; nothing may be added to a snapshot
window-backwards = the window { $from } to { $to } is backwards or not here yet; it must end on or after its start, and by today, { $today }
window-out-of-range = { $day } is beyond the calendar; give other days
snapshot-needs-zone = a snapshot must not depend on this machine's zone; put timezone = "Asia/Shanghai", or yours, at the top of the configuration
snapshot-not-issued = this store issued no snapshot with that hash; make one with `pubverify kpi snapshot`
snapshot-not-own = { $agent } does not answer for the account { $account }

## Imports

coverage-total = running totals
coverage-day = { $date } only
coverage-period = { $from } to { $to } only
coverage-first-days = first { $days } days only
import-described = imported from { $source }, { $date } ({ $coverage }): { $counts }
import-same-title = tasks { $first } and { $second } both have this title; add a column of links
import-other-account = its task { $task } belongs to the account { $account }; import it there
import-unknown-link = no task of { $account } has “{ $post }”; give --add to make one
import-unknown-title = no task of { $account } has “{ $post }”; add the post, or a column of links
import-summary = Imported { $imported } { $imported ->
    [one] reading
   *[other] readings
}; { $unchanged } already stored, { $unplaced } not placed, { $added } { $added ->
    [one] task
   *[other] tasks
} added.
import-same-counts = If this is a new export with the same counts, give --collected-at.

## The nightly chain

nightly-job = Review { $account }, { $from } to { $to }
nightly-stopped = The nightly review of { $account } stopped: { $error }
nightly-report-stopped = The report for { $day } could not be made: { $error }
nightly-unverified = its snapshot does not verify: { $failure }
nightly-no-agent = no agent answers for it; give its [[account]] an `agent`
