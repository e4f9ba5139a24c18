## A task's reason after a look

watch-not-public-yet = not public yet: in review, or never published ({ $found })
watch-not-yet-listed = readable by link, not yet listed by { $platform }; { $misses } of { $most } misses
watch-missed-once = it was live, and one look has missed it: { $found }; a second will confirm or clear that
watch-gone = it was live, and is gone: { $found }
watch-replaced = another post stands in its place: { $found }
watch-quoted = “{ $text }”
watch-edited = the same post, changed since it was verified: { $found }
watch-only-walls = nothing but walls and errors for { $span } or more; { $present }
watch-failed-earlier = it failed earlier, and has not been seen whole since; { $present }
watch-lost-earlier = it was lost earlier, and has not been seen since; { $present }
watch-held-by-host = not found, but neither are other posts on its host; held until the host recovers
watch-held-replaced = another page stands in its place, but other posts on its host are missing too; held until the host recovers
watch-held-by-network = not seen, but neither are posts on unrelated sites; held until this network recovers
watch-network-in-the-way = cannot tell: this network is failing, and the post is looked at again when it recovers
watch-from-har = { $reason } (from a HAR that the owner supplied)

## A change of status

watch-verified = Verified: { $reason }
watch-verified-again = Verified again: { $reason }
watch-failed = Failed: { $reason }
watch-lost = Lost: { $reason }
watch-unknown = Not confirmed: { $reason }

## Warnings

watch-warning = Warning: { $warning }
watch-waiting-is-no-cure = waiting is unlikely to cure this: { $reason }
watch-slow-review = still not public, though { $platform }'s review takes at most { $usual }
watch-retitled = its title has changed from “{ $title }”
watch-rewritten = most of its text has changed
watch-no-reach = no reach: its reads have stayed at 0 for { $span }
watch-no-reach-guess = it has an outside link and no reactions after { $span }. No reads are shown, so its reach is not known
watch-no-reach-imported = no reach: an import shows 0 reads, { $age } after publication

## Hosts and platforms

watch-host-down = { $host } answers not found for several verified posts; the site, this network or a banned account may be the cause. Its tasks are held for up to { $longest }
watch-host-same-page = { $host } shows one page in the place of several verified posts; the site, this network or a banned account may be the cause. Its tasks are held for up to { $longest }
watch-host-recovered = { $host } shows posts again
watch-drift = { $platform } sends pages that pubverify does not recognise, so it may have changed them. Its tasks stay as they are until a page is recognised again
watch-drift-counts = { $platform }'s pages no longer show these counts, which are unknown from now on: { $counts }
watch-drift-part = { $name }
watch-drift-recovered = { $platform }'s pages are recognised again

## Our own network

watch-network-down = This network seems to be down: { $cause }
watch-network-still-down = this network has been failing for { $span }: { $cause }
watch-network-no-connection = no site can be reached. No task moves until it is back; check this machine's connection and its proxy
watch-network-same-page = unrelated sites all answer with one and the same page, such as a provider's notice or a Wi-Fi login. No task moves until it is back; open any site in a browser on this network
watch-network-all-missing = posts on unrelated sites have all gone missing at once. They are held for up to { $longest }; check this machine's connection and its proxy, or open one of them on another network
watch-network-recovered = This network is back after { $span }, and watching goes on

## The clock

watch-clock-leapt = the clock has moved on by { $span } since pubverify was at work at { $from }. If it is wrong, set it right, and watching goes on by itself; nothing is deleted by it until it has run for { $probation }
watch-clock-came-back = the clock ran { $span } ahead, to { $latest }. The next `pubverify run` moves those times back and takes up every watch again
watch-clock-behind = the clock is { $span } behind the latest time in the store, { $latest }. No post is due until it has caught up; set it right, or unset PUBVERIFY_NOW

## Looks

watch-damaged-link = task { $task }: its link is damaged ({ $cause }); cancel it and add the post again
watch-stale-har = this HAR was recorded at { $at }, so it is over a day old or older than what the task has seen since; record a new one
watch-look-crashed = pubverify failed during this look; please report it, with the task's link
watch-lane-crashed = pubverify failed while looking at the posts on { $host }; please report it. Those posts are looked at again in a minute
watch-bad-pinned-time = PUBVERIFY_NOW: `{ $text }` is not a time; write it like 2027-01-05T08:00:00Z
