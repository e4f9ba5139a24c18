## A gate's answer

gate-pass = pass
gate-failure = { $rule }: { $message }
gate-failure-on-line = line { $line }, { $rule }: { $message }
gate-input-twice = its name or id stands twice
gate-input-backwards = its times are not in order

## Reports that cannot be checked

lint-empty-report = the report is empty; give the text that is to be checked
lint-report-too-long = the report is longer than { $limit } KiB; check it in parts
lint-sentence-too-long = “{ $words }” is too long to check; split it into sentences
lint-broke = pubverify failed on this text; please report it, with the text

## Numbers

lint-in-words = “{ $words }”: { $cause }
lint-figure-is = { $path } is { $value }
lint-figure-unknown = { $path } is not confirmed
lint-no-such-number = { $value } is not in the snapshot
lint-wrong-number = { $value } is not in the snapshot; { $fact }
lint-no-such-name = { $value } is { $path }; the snapshot has no figure of this name
lint-wrong-name = { $value } is { $path }; { $fact }
lint-wrong-way = this goes the wrong way; { $fact }
lint-not-confirmed = { $path } is not confirmed, so no number may be given for it
lint-not-zero = the snapshot has no such count of 0; a count that it lacks is unknown
lint-only-imported = { $path } rests on an import alone; say that it is unconfirmed, or leave it out
lint-typed = { $value } is typed; cite a figure by its path, or leave the number out
lint-typed-cite = { $value } is typed; write { $citation } instead

## Period and scope

lint-wrong-period = the snapshot covers { $days } { $days ->
        [one] day
       *[other] days
    }, which is not the time that these words name
lint-running-total = { $path } is a running total, and was not earned within this time; call it cumulative
lint-not-a-total = { $path } was earned within the window, and is no running total; name the window
lint-no-traffic = traffic is the reads earned within a window, against the window before. Version 1 of the snapshot has only running totals, which always rise; use period.reads_change_pct from `pubverify report --json`
lint-account = { $name } ({ $platform })
lint-out-of-scope = the snapshot has no such figure for what is named here; it covers { $accounts }
lint-of-another = { $own }, but { $fact }; say whose figure it is

## Claims

lint-contradicted = the snapshot does not bear this out; { $fact }
lint-unclear = { $path } is unclear, so reads may not be said to have risen, fallen or held; cite the figures, and say that it is too close to call
lint-no-earlier-figure = the snapshot has no earlier figure to compare this with
lint-wrong-order = the snapshot does not bear this out; compare { $left }, and { $right }
lint-no-ranking = the snapshot has no figure by which to rank this
lint-publication = posts submitted within the window: { $all }; verified: { $verified }; failed or lost: { $failed }
lint-no-publishing = the snapshot does not say which posts were published within its window, or how they fared
lint-claimed-action = “{ $words }” claims to have acted; a report may only explain and propose
lint-no-benchmark = “{ $words }” compares with something that the snapshot does not hold; inputs.benchmarks has none
lint-other-benchmark = “{ $words }” compares with something that the snapshot does not hold; inputs.benchmarks has { $held }

## Citations

citation-unknown = { $citation } names no figure of the snapshot; `pubverify kpi paths` lists those that may be cited
citation-not-confirmed = { $citation } is not confirmed, so it cannot be cited; say that the figure is unknown
citation-not-closed = a citation is not closed; write it like { "{{followers.gap}}" }
citation = { $name }: { $value } ({ $notes })
citation-about = about { $value }
citation-at-least = at least { $value }
citation-no-such-account = the snapshot has no account { $account }; it has { $known }
citation-no-such-page = no citation has the path { $path }; give the `next` of the page before
citation-ratio = { $value }×
citation-minutes = { $value } min
citation-title = “{ $title }”
citation-post = post { $id }
citation-account = account { $account }
citation-accounts = { $count } accounts together
citation-agent = agent { $agent }
citation-from-to = { $from } to { $to }
citation-as-of = as of { $day }
citation-at-start = at the start of { $from }
citation-days-before = in the { $days }-day window before { $from }
citation-in-days = over the { $days }-day window
citation-in-days-before = in the { $days }-day window before
citation-first-hours = from publication on
citation-days-ago = at the start of the { $days }-day window
citation-column-path = CITATION
citation-column-text = READS AS
