## The report

report-title = { $days ->
    [1] Daily report
    [7] Weekly report
   *[other] Report
}, { $dates }
report-dates = { $from } to { $to }
report-closing = Compared with { $previous }, in { $timezone }
report-snapshot = Snapshot `{ $sha256 }`
report-snapshot-start = Snapshot { $start }…
report-with-aside = { $what } ({ $aside })
report-quoted = “{ $title }”
report-unknown = unknown
report-about = about { $value }
report-at-least = at least { $value }
report-about-or-more = about { $value } or more
report-unclear = { $value } (too rough to tell)
report-total = Total
report-more-rows = … and { $count } more; see --output report.html
report-summary-tab = Summary
report-column = { $name ->
    [date] Date
    [problem] Problem
    [subject] Post or job
    [platform] Platform
    [ending] Outcome
    [agent] Agent
    [number] Id
    [account] Account
    [this_window] Earned
    [low] At least
    [high] At most
    [window_before] Before
    [change] Change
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
    [first_hours] First 48 h
    [usual] Usual
    [copies] By platform
    [claimed] Claimed
    [verified] Verified
    [failed] False
    [lost] Taken down
    [open] Unsettled
    [false_success] False success
    [minutes] Minutes to visible
    [missed_reports] Missed reports
   *[source] Source
}

## The answer

report-total-reads = { $reads } reads
report-no-reads = no reads are known yet
report-lacking = incomplete for { $accounts }
report-impressions = the count of { $accounts } may be impressions; import its export to tell
report-accounts = { $count } accounts
report-total-and-change = { $total }, { $change }
report-total-and-some-change = { $total }; for { $accounts }, { $change }
report-before = { $days ->
    [1] the day before
    [7] the week before
   *[other] the days before
}
report-change = { $direction ->
    [up] up { $percent } on { $before }
    [down] down { $percent } on { $before }
    [level] the same as { $before }
   *[unclear] no clear change on { $before }
}
report-rough-change = estimated { $signed }, but too roughly to tell
report-source = { $source ->
    [pages] public pages
    [imports] imports
    [daily_rows] imported daily rows
   *[mixed] pages and imports
}
report-source-until = { $source }, until { $day }
report-interpolated = estimated between readings
report-account-change = change { $change }
report-account-no-reads = { $reason ->
    [no_reads_shown] no count of reads
    [no_start] first read within these days, so nothing to count from
    [total_fell] its total fell, so its reads are unknown
   *[other] reads not read or imported for these days
}
report-best-article = Most read: “{ $title }”, with { $reads }
report-first-hours = { $ratio } times the usual in its first 48 h
report-renew-goal = The follower goal of { $accounts } is past its date; set a new one.
report-unfiled = “{ $title }” { $count ->
    [1] belongs
   *[other] is one of { $count } posts that belong
} to no account, and is not counted.

## The details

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
    [post_unlisted] gone from the back end's list
    [another_author] by another author
    [never_handed_in] expected, and never sent
    [job_failed] job failed
   *[job_overdue] job overdue
}
report-ending = { $ending ->
    [came_back] came back
    [sent_again] sent again
    [cancelled] watch cancelled
   *[none] still not visible
}
report-jobs = { $count } jobs, most recently { $name }
report-task = task { $id }
report-job = job { $id }
report-unfiled-posts = These posts belong to no account, and count once you give them one.{ $advice }
report-unfiled-advice = {" "}Run `pubverify add LINK --account NAME`.
report-unfiled-tab = Posts of no account

report-reads = Reads earned
report-compared = the change compares { $current } with { $previous }, like for like
report-reads-chart = Reads earned, with the window before in grey

report-articles = Articles
report-articles-chart = The most read, by reads earned
report-copy = { $platform } { $reads }
report-first-hours-key = First 48 h counts the copies that were read then. Usual is the sum of those accounts' medians for their latest posts.
report-more-articles = { $count } more earned less, and are only in the snapshot.

report-followers = Followers against the goal
report-followers-tab = Followers
report-followers-count = { $count } followers
report-completion = { $percent }% of the goal of { $target }
report-progress = { $progress ->
    [met] goal met
    [passed] goal missed
    [on_pace] on pace
   *[behind] behind
}
report-pace-actual = { $gain } a day lately
report-pace-needed = { $gain } a day needed
report-followers-chart = Followers of { $account }

report-agents = Agents
report-agents-key = A false claim is a draft, a rejected or hidden copy, another author's post, or one that never came. A missed report is a job's start or end that pubverify had to tell you of.

report-doubts = About these figures
report-ends-today = Today is not over, so its figures may still rise.
report-doubt = { $topic ->
    [reads] Reads
    [change] Change
   *[followers] Followers gained
} of { $accounts }: { $doubt }.
report-unidentified = On { $accounts }, another author's post would count as your own. Give the account its profile or author.

## The short form

brief-headline = { $days ->
    [1] Day
    [7] Week
   *[other] Days
} { $dates }: { $headline }
brief-item = · { $item }
brief-more = and { $count } more
brief-completed = { $week } (with the data imported since)
brief-jobs = { $count } jobs of { $agent }

## The command

report-unknown-form = the name must end in .md, .html or .xlsx
report-no-accounts = a report is about accounts; add an [[account]] with a name and its platform to the configuration
report-no-own-accounts = { $agent } answers for no account; give an [[account]] `agent = "{ $agent }"`
report-bad-input = the snapshot cannot be computed, as { $path } of its inputs is wrong. This is a bug in pubverify; please report it
report-broke = the report could not be made. This is a bug in pubverify; please report it
report-sent = { $channel } has accepted the report.
report-queued = The report waits for its turn on { $channel }; a runner will send it.
report-not-sent-yet = { $channel } has not accepted the report ({ $cause }); a runner will try again.
report-refused = { $channel } refused the report ({ $cause }); mend that, then run `pubverify notify retry`.
report-saved = Saved the report as { $path }.

## A snapshot of version 1 or 2

snapshot-title = { $account }, { $period }
snapshot-window = { $dates } ({ $timezone })
snapshot-note = Note: { $note }.
snapshot-not-confirmed = not confirmed
snapshot-closing = Source: { $source }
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
