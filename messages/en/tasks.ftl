## A task's reason before a look, and its history

tasks-pending = pending, not verified yet
tasks-pending-again = pending, not verified yet: { $why }
tasks-history-added = added
tasks-history-reopened = added again after a cancel
tasks-history-title = added again with a new title
tasks-history-text = added again with a new text
tasks-history-link = its link is now { $url }
tasks-history-skip = its looks now leave out { $listings }
tasks-history-browser = its looks may now use the browser
tasks-history-labels = its labels are now { $labels }
tasks-history-account = filed under the account { $account }
tasks-history-handed-in = handed in by { $agent }
tasks-history-job = now serves job { $job }
tasks-history-published-at = its publication time is now { $time }
tasks-history-watch-until = now watched until { $time }
tasks-history-cancelled = cancelled, and no longer watched
tasks-history-rebuilt = its damaged record was rebuilt from what could be read
tasks-history-merged = task { $absorbed } is the same post, and was merged into this one
tasks-merge-refused = Cancelled, since this link leads to a post that has a task, and merging the two was refused: { $reason }

## Events

tasks-accepted = Accepted: pending, not verified yet
tasks-accepted-again = Accepted: watched already, and { $status }
tasks-accepted-many = Accepted { $count } posts: { $pending } pending, not verified yet
tasks-cancelled-event = Cancelled: no longer watched

## Refusals

tasks-refused-not-own = { $url } is watched already, for someone else; ask the owner
tasks-refused-guest = { $url } is an agent's task, which a guest may not change; start the server with `pubverify mcp --as AGENT`
tasks-refused-guest-job = a guest may not add a post to a job; start the server with `pubverify mcp --as AGENT`
tasks-refused-overrule = only the owner may cancel { $url } or skip one of its conditions
tasks-refused-rebuild = the task for { $url } is damaged, and only the owner may rebuild it
tasks-refused-reopen = the task for { $url } was cancelled, and only the owner may watch it again
tasks-refused-move = { $url } belongs to the account { $account }, and only the owner may move it
tasks-refused-shorten = only the owner may shorten the watch of { $url }; leave watch_for out
tasks-refused-postpone = the publication time of { $url } has passed, and only the owner may put it later; leave published_at out
tasks-refused-backdate = only the owner may move the publication time of { $url } to or from a day that is over; leave published_at out
tasks-refused-schedule = only the owner may schedule { $url } more than { $limit } after it was added; check published_at
tasks-not-own = that task is not one of { $agent }'s; ask the director
tasks-not-own-account = { $agent } does not answer for the account { $account }
tasks-private-address = { $link } is a private or loopback address, which agents may not reach; the owner can set allow_private_addresses = true

## Errors

tasks-not-found = there is no task { $reference }; `pubverify list` shows them, and `pubverify add URL` makes one
tasks-no-reference = give the task's `id` or its `url`
tasks-not-a-status = `{ $typed }` is not a status; use pending, verified, failed, unknown, lost or cancelled
tasks-which-account = give the account: this post could be { $first }'s or { $second }'s
tasks-cancel-what = give a task, or a filter such as --label client=acme
tasks-busy = another runner is still looking at task { $id }; try again in a minute
tasks-no-evidence = task { $id } has no saved responses: no look has changed its status in the last { $kept_for } (keep_evidence)

## Damaged records and renamed accounts

tasks-damaged-task = task { $id } is damaged, so it is set aside and its post is not watched. To rebuild it, add the post again with its title; or end it with `pubverify cancel { $id }`
tasks-damaged-post = { $post }: { $damage }
tasks-damaged-record = { $table ->
    [jobs] job { $id }
    [reviews] review { $id }
    [tokens] token { $id }
   *[other] row { $id } of the table { $table }
} is damaged, and is left out; all else goes on. To get it back, restore it from a backup
tasks-damaged-more = and { $count } more damaged { $count ->
    [one] record
   *[other] records
}; restore the database from a backup
tasks-former-account = the account { $account } is not in the configuration any more, and still has { $posts } { $posts ->
    [one] post, which is
   *[other] posts, which are
} read daily and left out of reports. If it was renamed, run `pubverify rename-account { $word } NEW` or put the name back; if it is gone, run `pubverify cancel --account { $word }`
tasks-rename-still-configured = { $old } is still a configured account; change its name in the configuration first
tasks-rename-unknown = nothing is kept under an account named { $old }; `pubverify doctor` shows the names that differ
tasks-renamed = Moved { $count } { $count ->
    [one] task
   *[other] tasks
}, and all counts of { $old }, to { $new }.

## Adding

tasks-link-warning = warning: { $url }: { $warning }
tasks-unknown-account = note: no [[account]] is named { $account }, so its posts are watched for a limited time only
tasks-serves-another-job = warning: task { $id } serves another job, so it does not count for this one
tasks-no-runner = warning: no runner has been at work lately, so nothing will be looked at; start `pubverify run`, or put `pubverify run --once` in cron
tasks-watching = Watching { $count } posts: { $pending } pending, not verified yet.

## Showing

tasks-id = task { $id }
tasks-account = account { $account }
tasks-next-look = next look at { $time }
tasks-waiting = task { $id }: { $reason }; next look at { $time }
tasks-history = History ({ $looks } { $looks ->
    [one] look
   *[other] looks
} kept; watched until { $until })
tasks-notifications = Notifications
tasks-step-published = published
tasks-step-readable = first readable
tasks-step-listed = in { $listing }
tasks-step-confirmed = last confirmed
tasks-step-after-publication = { $span } after publication
tasks-step-by = { $reason } (by { $actor })
tasks-step-days = seen on { $days } { $days ->
    [one] day
   *[other] days
}

## Lists

tasks-column-id = ID
tasks-column-status = STATUS
tasks-column-state = STATE
tasks-column-platform = PLATFORM
tasks-column-published = PUBLISHED
tasks-column-post = POST
tasks-none-yet = No tasks yet. Add one: pubverify add URL
tasks-none-match = No task matches.
tasks-empty-list = There are none.
tasks-left-out = warning: { $damage }
tasks-cancelled = Cancelled { $count } { $count ->
    [one] task
   *[other] tasks
}.
tasks-exported = Wrote { $count } { $count ->
    [one] task
   *[other] tasks
} to { $path }.
