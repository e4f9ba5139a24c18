#!/bin/sh
# Registers the scheduled work with a running Gateway. Usage: sh cron.sh DIRECTOR AGENT...
set -eu
director=${1:?give the name of the director, then of each platform agent}
shift
# Each prompt carries the order, where it cannot be summarised away.
order=$(cat "$(dirname "$0")/AGENTS.block.md")

# No model runs here. Leave out `run --once` if `pubverify run` or `serve` is kept going.
openclaw cron add --name pubverify-watchdog --every 2m \
  --command 'openclaw tasks list --json | pubverify job import - >/dev/null; pubverify run --once && echo NO_REPLY'

# These follow a nightly chain at 22:00.
for agent in "$@"; do
  openclaw cron add --name "pubverify-review-$agent" --cron '17 22 * * *' --agent "$agent" --message "$order

Call list_jobs with the status open. For each job whose request names a snapshot, read it, explain it
with citations in place of numbers, and call submit_review."
done
openclaw cron add --name pubverify-decide --cron '47 22 * * *' --agent "$director" --message "$order

Call list_reviews with the status pending, compare the accounts, and approve, reject or escalate each."
