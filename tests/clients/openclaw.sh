#!/usr/bin/env bash
# One night on a real OpenClaw Gateway. integrations/openclaw/README.md says what it needs and what it covers.
# PUBVERIFY names another binary than the debug build, and KEEP=1 keeps the home folder, with the logs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
PUBVERIFY=$(realpath -e "${PUBVERIFY:-$here/../../target/debug/pubverify}")
export PUBVERIFY

# OpenClaw asks for updates by default, so it gets a network with nothing in it.
isolate=(unshare --net)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)
# shellcheck disable=SC2016
exec "${isolate[@]}" sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec node "$0"' "$here/openclaw/night.js"
