#!/usr/bin/env bash
# Loads the integration into a real OpenClaw, offline. It is not among the default tests: OpenClaw is 670 MB.
# Needs Linux, Node 24.16 or later, and `openclaw` and `pubverify` on PATH:
#   npm install --ignore-scripts openclaw@2026.9.6
set -euo pipefail
# OpenClaw asks for updates by default, so it gets a network with nothing in it.
[ "${1:-}" = isolated ] || exec unshare --map-root-user --net bash "$0" isolated

HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
export HOME CI=true OPENCLAW_NO_AUTO_UPDATE=1 OPENCLAW_OFFLINE=1 OPENCLAW_DISABLE_BONJOUR=1
unset XDG_CONFIG_HOME XDG_DATA_HOME PUBVERIFY_CONFIG PUBVERIFY_DB
cd "$HOME"
mkdir -p .openclaw/hooks .config/pubverify
echo 'agent = [{ name = "zhihu", role = "platform" }]' >.config/pubverify/config.toml
cat >.openclaw/openclaw.json <<JSON
{"update": {"checkOnStart": false}, "telemetry": {"enabled": false},
 "models": {"catalogRefresh": {"enabled": false}}, "logging": {"file": "$HOME/openclaw.log"}}
JSON
expect() {
  node -e 'const it = JSON.parse(require("fs").readFileSync(0, "utf8")); require("assert").ok(eval(process.argv[1]), JSON.stringify(it))' "$2"
  echo "ok: $1"
}

pubverify init openclaw files >/dev/null
openclaw skills install ./files/skills/pubverify --global >/dev/null
openclaw skills info pubverify --json | expect "the skill is loaded and shown to the model" 'it.eligible && it.modelVisible'

cp -r files/hooks/pubverify-sent .openclaw/hooks/
openclaw hooks enable pubverify-sent >/dev/null
openclaw hooks info pubverify-sent --json | expect "the hook can be loaded" 'it.loadable && it.events.includes("message:sent")'

openclaw mcp add pubverify-zhihu --command pubverify --arg mcp --arg=--as=zhihu >/dev/null
openclaw mcp probe pubverify-zhihu --json |
  expect "the MCP server lists a platform agent's tools" '/__watch_post/.test(JSON.stringify(it)) && !/approve_review/.test(JSON.stringify(it))'

openclaw tasks list --json | pubverify job import - --json | expect "its empty task list is imported" 'it.runs === 0'

help=$(openclaw cron add --help)
grep -E 'openclaw cron add|--command' files/cron.sh | grep -oE -- ' --(name|every|cron|agent|message|command) ' | sort -u | while read -r flag; do
  grep -q -- "$flag " <<<"$help"
done
echo "ok: cron add knows the templates' flags"
