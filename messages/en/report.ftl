## The report

report-title = { $days ->
    [1] Daily report
    [7] Weekly report
   *[other] Report
}, { $dates }
report-dates = { $from } to { $to }
report-windows = { $days } { $days ->
    [one] day
   *[other] days
} in { $timezone }, compared with { $previous }.
report-ends-today = Today is not over, so its figures may still rise.
report-closing = Computed from the snapshot `{ $sha256 }`.
report-note = Note on { $name }: { $note }.
report-with-aside = { $what } ({ $aside })
report-unknown = unknown
report-about = about { $value }
report-at-least = at least { $value }
report-total = Total
report-more-rows = … and { $count } more; --output report.html has them all
report-summary-tab = Summary
report-column = { $name ->
    [date] Date
    [problem] Problem
    [subject] Post or job
    [platform] Platform
    [agent] Agent
    [number] Id
    [account] Account
    [this_window] Earned
    [window_before] Before
    [change] Change
    [basis] Vouched for by
    [followers] Followers
    [gained] Gained
    [goal] Goal
    [completion] Reached
    [daily] A day
    [needed_daily] Needed a day
    [progress] Pace
    [rank] Rank
    [article] Article
    [earned] Reads earned
    [copies] By platform
    [status] Status
    [to_date] Reads to date
    [read_on] Read on
    [source] Source
    [claimed] Claimed
    [verified] Verified
    [failed] Failed
    [open] Neither
    [false_success] False success
    [minutes] Minutes to visible
    [missed_reports] Missed reports
    [last_count] Last reads to date
   *[reason] Why
}

report-problems = What went wrong
report-problem-count = { $count ->
    [0] No post failed or was lost, and no job failed or ran late
    [one] 1 thing went wrong
   *[other] { $count } things went wrong
}{ $span ->
    [since_last] {" "}since the last report
   *[window] {""}
}.
report-problem-and-overdue-count = { $count ->
    [0] No post failed or was lost, but
    [one] 1 thing went wrong, and
   *[other] { $count } things went wrong, and
} { $overdue ->
    [one] 1 job
   *[other] { $overdue } jobs
} ran late{ $span ->
    [since_last] {" "}since the last report
   *[window] {""}
}.
report-problem = { $kind ->
    [post_failed] failed
    [post_lost] lost
    [another_author] by another author
    [never_handed_in] called done, with no post
    [job_failed] job failed
   *[job_overdue] job overdue
}
report-jobs = { $count } jobs, most recently { $name }
report-task = task { $id }
report-job = job { $id }

report-reads = Reads earned
report-reads-line = Reads earned: { $reads }
report-reads-changed = { $reads }, against { $previous } before: { $change }
report-reads-some-changed = { $reads }; { $change } over the accounts that have both windows
report-reads-and-previous = { $reads }, against { $previous } before; no change is given, as { $reason }
report-reads-alone = { $reads }, with nothing to compare them with
report-reads-unknown = unknown, as { $reason }
report-change = { $direction ->
    [up] up { $percent }%
    [down] down { $percent }%
   *[level] no change
}
report-imported-line = Of those, { $reads } rest on imports.
report-unconfirmed-line = Imported only, for posts that could not be confirmed, and not counted above: { $reads }
report-account-wide-line = Whole accounts by their back ends' daily rows, not to be added to the above: { $reads }
report-basis = { $basis ->
    [pages] public pages
    [imports] imports
    [both] pages and imports
    [unconfirmed] imports only, unconfirmed
    [account_wide] imported daily rows
   *[nothing] {""}
}
report-reads-chart = Reads earned, with the window before in grey

report-followers = Followers against the goal
report-followers-tab = Followers
report-followers-line = Followers: { $summary }
report-completion = { $percent }% of the goal of { $target }
report-goal-met = goal met
report-on-pace = on pace
report-behind-pace = behind
report-old-followers = { $account } had { $count } followers when last read, on { $date }.
report-followers-chart = Followers of { $account }

report-articles = Articles
report-best-article = “{ $title }” did best, with { $reads } reads earned.
report-no-best-article = No verified article is known to have earned reads.
report-articles-chart = The most read, by reads earned
report-copy = { $platform } { $reads }{ $kind ->
    [imported] {" "}(imported)
    [unconfirmed] {" "}(imported only, not counted)
   *[seen] {""}
}
report-imported-posts = Only an import vouches for these posts' reads:
report-imported-tab = Imported reads

report-agents = Agents
report-agents-key = Failed includes posts that were lost, by another author or never handed in. A missed report is a job's start or end that pubverify had to tell you of.

report-not-known = What is not known
report-all-known = Nothing: every post and every account was read.
report-unknown-figure = { $account }: { $figure } unknown, as { $reason }.
report-open-posts = { $account }: { $count } { $count ->
    [one] post is
   *[other] posts are
} not confirmed to be public.
report-uncounted-posts = These posts' reads are not counted:
report-uncounted-tab = Not counted
report-post-open = { $status ->
    [pending] it is not verified yet
    [held] its whole site was answering "not found"
   *[unknown] looks could neither confirm nor deny it
}

## The short form

brief-so-far = { $title } (so far)
brief-item = · { $item }
brief-more = and { $count } more
brief-jobs = { $count } jobs of { $agent }
brief-followers = Followers:
brief-articles = Most read:
brief-article = “{ $title }” { $reads }
brief-agents = Agents:
brief-agent = { $name }: { $claimed } claimed, { $verified } verified{ $failed ->
    [0] {""}
   *[other] , { $failed } failed
}{ $missed ->
    [0] {""}
    [one] , 1 missed report
   *[other] , { $missed } missed reports
}
brief-unknown = The reads of { $count } { $count ->
    [one] post are
   *[other] posts are
} unknown, and not counted.

## The command

report-unknown-form = the name must end in .md, .html or .xlsx
report-no-accounts = a report is about accounts; add an [[account]] with a name and its platform to the configuration
report-no-own-accounts = { $agent } answers for no account; give an [[account]] `agent = "{ $agent }"`
report-sent = { $channel } has accepted the report.
report-queued = The report waits for its turn on { $channel }; a runner will send it.
report-not-sent-yet = { $channel } has not accepted the report ({ $cause }); a runner will try again.
report-refused = { $channel } refused the report ({ $cause }); mend that, then run `pubverify notify retry`.
report-saved = Saved the report as { $path }.

## A version 1 snapshot

snapshot-title = { $account }, { $period }
snapshot-window = { $dates } ({ $timezone })
snapshot-note = Note: { $note }.
snapshot-not-confirmed = not confirmed
snapshot-closing = Source: { $source }. Snapshot `{ $sha256 }`.
snapshot-name = { $name }{ $unit ->
    [percent] {" "}(%)
    [minutes] {" "}(min)
   *[other] {""}
}
snapshot-column = { $name ->
    [name] Name
    [figure] Figure
    [value] Value
    [note] Note
    [left_out] left out
   *[other] { $name }
}
report-pace-actual = { $gain } a day lately
report-pace-needed = { $gain } a day needed
