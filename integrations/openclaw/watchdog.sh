#!/bin/sh
# What the watchdog's cron runs. A failed import is an error, but must not hold up the looks and the notifications.
set -u
pubverify=@FOLDER@/pubverify.sh
status=0
# A pipe would hide OpenClaw's own failure.
runs=$(openclaw tasks list --json) && printf '%s\n' "$runs" | "$pubverify" job import - >/dev/null || status=1
"$pubverify" run --once || status=1
[ "$status" != 0 ] || echo NO_REPLY
exit "$status"
