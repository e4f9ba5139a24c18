## Conditions

check-condition-name = { $name }
check-notice-in-its-place = a notice stands in its place
check-not-seen = the post was not seen
check-not-seen-whole = the post was not seen whole
check-public = public, with no sign of review or removal
check-nothing-to-compare = there is no post to compare
check-listed-earlier = found by an earlier look
check-listing-not-asked = not asked until the post is readable
check-skipped = skipped

## Reasons. `listing` is `search` or `profile`. In Chinese they do not repeat the status beside them.

check-cannot-tell = cannot tell: { $cause }
check-verified = a logged-out reader can see it
check-verified-and-listed = a logged-out reader can see it, and it is { $listing ->
    [profile] on its author's profile
   *[search] in { $platform }'s search
}
check-not-listed-yet = readable by link, not yet { $listing ->
    [profile] on its author's profile
   *[search] in { $platform }'s search
}; { $left } of grace left
check-hidden = readable by link, but not { $listing ->
    [profile] on its author's profile
   *[search] in { $platform }'s search
} after { $grace } of grace
check-text-not-confirmed = readable; text not confirmed: { $evidence }
check-listing-not-confirmed = readable; listing not confirmed: { $evidence }
check-skip-listing = leave it out with --skip { $listing }
check-advice = { $advice }
check-scheduled = not there yet: it is scheduled for later ({ $evidence })
check-not-there = not there now: in review, or gone ({ $evidence })
check-past-deadline = { $reason }; past the deadline of { $deadline }
check-reader-crashed = pubverify failed on this page
check-report-crash = please report it, with a HAR from --save-har

## Advice and warnings

check-try-browser = try --browser
check-wall-advice = try again later, or with --browser, or save a HAR from a private window and give it to --replay
check-browser-walled-too = a browser met it too. Save a HAR from a private window and give it to --replay
check-browser-used = a logged-out browser was used, since plain requests were not enough
check-private-address = this is a private address, so the result says nothing of what the public sees

## The command

check-not-allowed = { $agent } has a role that does not allow check; ask the owner
check-empty-option = the { $name } is empty; give one, or leave it out
check-har-names-no-post = this HAR was not saved by pubverify, so it does not say which post to check; give the post's link too
check-replaying = Replaying responses recorded at { $at }; this says nothing of now.
check-still-waiting = { $status } { $url }: { $reason } (next look in { $pause }, { $left } left)
check-interrupted = not checked: the run was interrupted
check-keep-checking = To keep checking: { $command }
check-time-left = , { $time } left
check-summary = { $count } { $count ->
    [one] post
   *[other] posts
}: { $tally }.
check-summary-with-file = { $summary } Results are in { $path }.
check-tally = { $count } { $status }
check-not-checked = not checked

## The list of platforms

check-heading-platform = PLATFORM
check-heading-also-needs = ALSO NEEDS
check-heading-first-look = FIRST LOOK
check-heading-then-every = THEN EVERY
check-heading-deadline = DEADLINE
check-heading-links = LINKS
check-platform-name = { $name }
check-listing-with-grace = { $listing } ({ $grace } of grace)
check-any-other-site = any other site
check-every-post-needs = Every post must be reachable and past moderation, and match the title and text if you give them.

## Platforms' files and settings

check-bad-rate = a rate must be 0, for no pacing, or at least 0.001
check-table-names-no-platform = { "[" }platform.{ $name }] names no platform; use one of { $known }, or add platforms/{ $name }.toml beside this file
check-not-a-platform = `{ $name }` is not a platform; use one of { $known }
check-no-web-platform = platforms/web.toml is missing
check-newer-format = it has format { $found }, and this pubverify reads format { $known }; upgrade pubverify
check-format-missing = a new platform's file starts with `format = { $format }`
