#!/usr/bin/env bash
# One night's review with two scripted agents, no model and no network. It works in a folder of its own.
set -euo pipefail
pubverify() { command "${PUBVERIFY:-pubverify}" "$@"; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export PUBVERIFY_CONFIG="$folder/config.toml" PUBVERIFY_DB="$folder/store.db" PUBVERIFY_NOW=2027-01-05T22:00:00+08:00

cat >"$PUBVERIFY_CONFIG" <<'TOML'
timezone = "Asia/Shanghai"
language = "en"
nightly = { at = "22:00", days = 3 }
agent = [{ name = "zhihu", role = "platform" }, { name = "media", role = "director" }]
account = [{ name = "zhihu-main", platform = "zhihu", agent = "zhihu", follower_target = 1800, target_date = 2027-02-04 }]
TOML

echo "== The owner imports the followers, and the nightly chain runs"
printf 'date,followers\n2027-01-02,1427\n2027-01-05,1474\n' | pubverify counts import - --account zhihu-main --source "back-end export"
pubverify run --once

echo "== The platform agent takes up its job"
hash=$(pubverify job accept 1 --as zhihu --json | sed 's/.*"snapshot_sha256":"\([0-9a-f]*\)".*/\1/')
pubverify kpi show "$hash" --as zhihu >"$folder/snapshot.json"
propose() {
  pubverify handoff build --snapshot "$folder/snapshot.json" --from zhihu --to media --status ahead_of_required_pace \
    --evidence followers.pace_ratio --request keep_current_topic_mix --text "$1" >"$folder/envelope.json"
}

echo "== It calls the period's gain a daily one, and is refused"
if propose "We gain 47 followers a day." 2>&1; then exit 1; fi
propose "We are ahead. {{followers.actual_daily_gain}}. {{followers.required_daily_gain}}."
pubverify review submit "$folder/envelope.json" --as zhihu
pubverify job finish 1 --as zhihu

echo "== The director compares, and approves"
pubverify review list --as media
pubverify review approve 1 --as media

echo "== The platform agent does the work, and only says that it told the owner"
pubverify job accept 2 --as zhihu
pubverify job finish 2 --as zhihu --receipt "Kept the mix. I have notified you."

echo "== Four minutes later the watchdog has a message for the owner"
PUBVERIFY_NOW=2027-01-05T22:04:00+08:00 pubverify run --once
pubverify job show 2 | tail -n 2
pubverify audit
