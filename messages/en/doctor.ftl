# A check's name, as JSON has it.
doctor-check = { $check }

## The setup

doctor-no-configuration = none, so the defaults hold; `pubverify init` writes one
doctor-no-timezone = { $account } can have no snapshots until `timezone` is set
doctor-no-followers = followers cannot be read from the profile of { $account }; use `pubverify counts import`
doctor-no-channel = none is configured, so nobody will be told of anything; add a [[channel]]
doctor-channel-set-up = { $name } ({ $kind }) is set up; `pubverify notify test` sends to it
doctor-no-proxy = none; requests go out directly
doctor-proxy-up = { $address } takes connections
doctor-proxy-down = { $address } takes no connection; start the proxy, or unset HTTPS_PROXY

## The store

doctor-database-silent = the database does not answer
doctor-runner-current = at work, and up to date
doctor-runner-behind = { $late } { $late ->
    [one] look
   *[other] looks
} over { $minutes } min late; a host is resting, or its requests_per_second is too low
doctor-runner-idle = none has been at work lately; start `pubverify run`, or put `pubverify run --once` in cron
doctor-runner-missing = none is at work, with { $late } { $late ->
    [one] look
   *[other] looks
} over { $minutes } min late; start `pubverify run`, or put `pubverify run --once` in cron
doctor-outbox-empty = nothing is waiting or parked
doctor-outbox = { $waiting } waiting and { $parked } parked; see `pubverify notify list`
doctor-drift = its { $parts } are not recognised any more; see docs/adding-a-platform.md

## --online

doctor-nothing-to-try = no post is verified yet, so there is none to try
doctor-all-roads = all together
doctor-road = { $road }, on task { $task }: { $reason }
