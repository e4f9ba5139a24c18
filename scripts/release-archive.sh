#!/usr/bin/env bash
# Builds the release archive for this system, with its checksum, and prints its path.
# Usage: scripts/release-archive.sh [FOLDER]   (the default is target/dist)
set -euo pipefail
out=${1:-"$(dirname "$0")/../target/dist"}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

cargo build --locked --release --bin pubverify
system=$(rustc -vV | sed -n 's/^host: //p')
binary=${CARGO_TARGET_DIR:-target}/release/pubverify
[[ $system == *windows* ]] && binary+=.exe
name=pubverify-$("$binary" --version | cut -d' ' -f2)-$system

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/$name"
cp -R "$binary" README.md README.zh-CN.md LICENSE-APACHE LICENSE-MIT docs examples integrations "$stage/$name"

cd "$stage"
if [[ $system == *windows* ]]; then
  archive=$name.zip
  7z a "$archive" "$name" >&2
else
  archive=$name.tar.gz
  tar -czf "$archive" "$name"
fi
if command -v sha256sum >/dev/null; then sha256sum "$archive"; else shasum -a 256 "$archive"; fi >"$archive.sha256"
mv "$archive" "$archive.sha256" "$out"
echo "$out/$archive"
