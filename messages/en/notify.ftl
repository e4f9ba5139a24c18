## Where a notification stands

notify-kind = { $kind }
notify-delivered = delivered at { $time }: { $receipt }
notify-waiting = waiting until { $time }: { $error }
notify-parked = parked: { $error }; send it again with `pubverify notify retry`
notify-not-tried = not tried yet
notify-unsent-no-channel = not sent: no channel is configured
notify-unsent-not-routed = not sent: no runner has taken it up, or no channel takes its kind
notify-delivery-status = { $status }

## The text of events and digests

notify-post = { $url } (task { $id })
notify-titled-post = “{ $title }” { $url } (task { $id })
notify-digest = { $sender }: { $count } { $count ->
    [one] event
   *[other] events
} ({ $kinds }) [{ $id }]
notify-count-of-kind = { $count } { $kind }
notify-and-more = … and { $count } more, which the dashboard shows
notify-test = This is a test of the channel { $name }
notify-damaged = A notification was damaged in the database, and its text is lost; `pubverify doctor` says more
notify-damaged-about-task = A notification about task { $task } was damaged in the database, and its text is lost; `pubverify show { $task }` says how the post stands
notify-summary = Daily summary for { $day }: { $tasks }; { $undelivered } undelivered. pubverify is running
notify-summary-count = { $count } { $status }
notify-summary-no-tasks = no tasks

## Receipts and errors of a try

notify-nothing-to-send = there was nothing to send
notify-abandoned = no answer within { $seconds } s, so it is left to the runner
notify-switched-off = HTTP 410: the receiver has switched this endpoint off
notify-counts-alone = errcode 0, for the counts alone: DingTalk refused the full text
notify-allowance-used-up = the robot's call allowance is used up, so the channel is paused: { $reply }
notify-group-moved = the group has moved, so set chat_id = { $chat }
notify-admitted = admitted as run { $run }
notify-admitted-without-id = admitted as run with no id
notify-wrong-token = the token is wrong: { $reply }
notify-mail-timed-out = the mail server timed out
notify-recipient-refused = not taken for { $address }: { $cause }

## A channel's configuration

notify-channel = channel { $name }
notify-needs-keys = a { $kind } channel needs { $keys }
notify-keys-url = `url` or `url_env`
notify-keys-from-to = `from` and `to`
notify-key-bot-token = `secret_env`, the variable that holds the bot's token
notify-key-hooks-token = `secret_env`, the variable that holds hooks.token
notify-long-prefix = `prefix` is over { $most } bytes; a keyword is enough
notify-bad-address = `{ $address }` is not an e-mail address; write it like name@example.com
notify-bad-url = its URL is not valid; it must start with { $secure }:// or { $plain }://
notify-variable-unset = the variable { $name } is not set; set it, or remove `{ $key }`
notify-not-a-variable = `{ $key }` must name an environment variable that is set
notify-secret-not-base64 = its secret starts with whsec_ but the rest is not Base64; copy it again
notify-absent-channel = the channel { $name } is not in this configuration{ $undelivered ->
    [0] {""}
    [one] , and 1 notification waits for it
   *[other] , and { $undelivered } notifications wait for it
}. If it was renamed or removed, `pubverify notify retry` hands its notifications to the configured channels; if another runner serves it, give every runner the same configuration

## `pubverify notify`

notify-no-channel = no channel is configured; add a [[channel]] to the configuration
notify-no-such-channel = no channel named { $name } is configured; add a [[channel]] to the configuration
notify-no-channel-takes = no channel takes `{ $kind }` events; add a [[channel]] to the configuration, or add "{ $kind }" to a channel's `events`
notify-no-such-event = there is no event { $id }; `pubverify notify list` shows their ids
notify-tested = { $channel } ({ $kind }): { $detail }
notify-none-yet = There are no notifications yet.
notify-all-delivered = Nothing is undelivered.
notify-retried = Queued { $queued } again. Now { $waiting } waiting and { $parked } parked.
notify-handed-over = note: the channel { $name } is not configured any more{ $undelivered ->
    [0] , and nothing waited for it
    [one] , so the notification that waited for it went to each configured channel that did not have it yet
   *[other] , so the { $undelivered } notifications that waited for it went to the configured channels that did not have them yet
}
notify-no-such-type = `{ $typed }` is no kind or type of event; give one of { $kinds }, a type such as post.lost, or a pattern such as post.*
