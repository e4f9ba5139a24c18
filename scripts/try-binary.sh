#!/usr/bin/env bash
# Tries a built pubverify as a new user would, in an empty folder: the demo, and a check of a post on loopback.
# Usage: scripts/try-binary.sh PATH/TO/pubverify
set -euo pipefail
binary=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
python=$(command -v python3 || command -v python)
folder=$(mktemp -d)
trap 'jobs -p | xargs kill 2>/dev/null || true; cd /; rm -rf "$folder"' EXIT
cd "$folder"
unset PUBVERIFY_CONFIG PUBVERIFY_DB
export HOME=$folder XDG_CONFIG_HOME=$folder XDG_DATA_HOME=$folder

"$binary" demo

text='A publishing tool knows that the platform took a post, and nothing of whether readers can see it.'
echo "<title>A first post</title><article><h1>A first post</h1><p>$text $text</p></article>" >post.html
"$python" -u -m http.server --bind 127.0.0.1 0 >server.log 2>&1 &
for _ in $(seq 600); do
  port=$(sed -n 's/.* port \([0-9]*\) .*/\1/p' server.log)
  [ -n "$port" ] && break
  sleep 0.1
done
"$binary" check "http://127.0.0.1:$port/post.html" --title 'A first post'
if "$binary" check "http://127.0.0.1:$port/gone.html" --title 'A first post'; then
  echo 'a missing post was verified' >&2
  exit 1
fi
