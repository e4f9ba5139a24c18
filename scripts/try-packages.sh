#!/usr/bin/env bash
# Installs this system's wheel and npm packages from target/dist in an empty folder, with no Rust on the PATH, and tries each.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
dist=${CARGO_TARGET_DIR:-$scripts/../target}/dist
folder=$(mktemp -d)
trap 'cd / && rm -rf "$folder"' EXIT
cd "$folder"

without_rust=''
while IFS= read -r -d: entry; do
  [ -e "$entry/cargo" ] || [ -e "$entry/cargo.exe" ] || without_rust+=$entry:
done <<<"$PATH:"
export PATH=${without_rust%:}

"$(command -v python3 || command -v python)" -m venv python
programs=python/bin
[ -d $programs ] || programs=python/Scripts
$programs/python -m pip install -q --disable-pip-version-check --no-index --find-links "$dist" pubverify
"$scripts/try-binary.sh" $programs/pubverify

echo '{}' >package.json
system=$(node -p 'process.platform + "-" + process.arch')
npm install --silent --offline --no-audit --no-fund "$dist"/pubverify-[0-9]*.tgz "$dist/pubverify-$system"-*.tgz
"$scripts/try-binary.sh" node_modules/.bin/pubverify
