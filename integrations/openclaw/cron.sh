#!/bin/sh
# Registers the scheduled work with a running Gateway, or brings it up to date.
# Usage: sh cron.sh [DIRECTOR AGENT...]. With no names, it takes those of pubverify's configuration.
set -eu
folder=@FOLDER@
zone=@ZONE@
review_at=@REVIEW_AT@
decide_at=@DECIDE_AT@
[ $# != 0 ] || set -- @DIRECTOR_AND_REVIEWERS@
director=$1
shift
# With several agents, OpenClaw takes no cron that belongs to none.
keeper=${director:-${1:?name an [[agent]] in the configuration, and run pubverify init openclaw again}}
# Each prompt carries the order, where it cannot be summarised away.
order=$(cat "$folder/AGENTS.block.md")
keys=

# add NAME AGENT FLAG...: OpenClaw updates the cron that has the key, but never its agent, so the key holds that too.
add() {
  name=$1 owner=$2
  shift 2
  # An agent writes to the owner with its message tool. A cron that announces needs an address, or ends in error.
  openclaw cron add --name "$name" --agent "$owner" --declaration-key "$name:$owner" --no-deliver "$@" >/dev/null
  keys="$keys$name:$owner
"
  printf '%s\n' "$name"
}

# No model runs here. A login shell would reset PATH, so none is used, and the cron gets the PATH that works here.
add pubverify-watchdog "$keeper" --every 2m \
  --command-argv '["sh", "watchdog.sh"]' --command-cwd "$folder" --command-env "PATH=$PATH"

for agent in "$@"; do
  add "pubverify-review-$agent" "$agent" --cron "$review_at" ${zone:+--tz "$zone"} --exact --message "$order

Do the nightly review. Call list_jobs, and take each open or accepted job of yours whose request names a snapshot.
Unless list_reviews shows that it has its review, read the snapshot, explain it with citations in place of numbers,
and call submit_review. Then finish the job. If there is no such job, do nothing."
done

if [ -n "$director" ]; then
  add pubverify-decide "$director" --cron "$decide_at" ${zone:+--tz "$zone"} --exact --message "$order

Decide the reviews. Call list_reviews with the status pending, compare the accounts, and approve, reject or escalate
each."
fi

# What is left is for an agent that has gone.
crons=$(openclaw cron list --all --json)
stale=$(printf '%s' "$crons" | KEYS=$keys node -e '
  const keys = process.env.KEYS.split("\n");
  for (const { id, declarationKey } of JSON.parse(fs.readFileSync(0, "utf8")).jobs) {
    if (declarationKey?.startsWith("pubverify-") && !keys.includes(declarationKey)) console.log(id);
  }')
for id in $stale; do
  openclaw cron rm "$id" >/dev/null
done
