## Where counts come from

left-out-more-favorites = one reading shows more favourites than reads
left-out-another-author = its page shows another author
left-out-no-author = its page shows no author, and the account names one
source-page = public page ({ $road })
source-profile = public profile
source-none = no readings

## Why a figure is null, and what qualifies it

figure-note = { $reason ->
    [ends_today] today is not over
    [no_reads_shown] no page or import has given its reads
    [not_read_within] nothing was read or imported for these days
    [no_start] nothing was read before these days began
    [total_fell] { $count ->
        [0] its total fell, so one reading is wrong
        [one] leaves out 1 post whose total fell
       *[other] leaves out { $count } posts whose totals fell
    }
    [not_read_to_end] the readings stop before the last day's end
    [posts_not_read_to_end] { $count ->
        [one] 1 post was
       *[other] { $count } posts were
    } not read to the last day's end
    [posts_left_out] leaves out { $count ->
        [one] 1 post
       *[other] { $count } posts
    } for lack of readings
    [accounts_left_out] leaves out { $count ->
        [one] 1 account
       *[other] { $count } accounts
    }
    [interpolated] estimated between readings, as none was near the start or the end
    [rounded_counts] the platform shows rounded counts
    [sources_differ] the pages' counts are over twice or under half the back end's, so only the back end's are used
    [counts_readers] the back end counts readers, not reads
    [nothing_to_compare] the days before have nothing of the same kind
    [unequal_spans] one of the two spans of days was not read in full
    [no_previous_reads] there were no reads before
    [ranges_overlap] the difference is within the doubt of the figures
    [no_counts] no post has that count
    [no_followers] followers were never read or imported
    [old_reading] last read over a day before the end
    [not_all_accounts] some account lacks it
    [no_goal] there is no goal
    [goal_undated] the goal has no date
    [goal_passed] the goal's date has passed
    [goal_met] the goal is met
    [goal_dates_differ] the goals have different dates
    [none_timed] no post was watched from publication until it was visible
    [no_claim_settled] none of its claims is settled
   *[other] { $reason }
}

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
    [period-reads_low] low bound of reads earned
    [period-reads_high] high bound of reads earned
    [period-compared_reads] reads earned, like for like
    [period-compared_previous_reads] reads earned in the window before, like for like
    [articles-first_48h_reads] reads in the first 48 h
    [articles-usual_48h_reads] usual reads in the first 48 h
    [articles-first_48h_ratio] first 48 h against the usual
    [agents-lost] claimed posts taken down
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
nightly-no-agent = no agent answers for it; give its [[account]] an `agent`
