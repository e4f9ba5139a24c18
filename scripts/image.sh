#!/usr/bin/env bash
# Builds the container image `pubverify` round a Linux program for this machine, such as scripts/package.sh makes.
# Usage: scripts/image.sh PATH/TO/pubverify [BUILDER…]   (the default is `docker build`; `podman build` and `buildah bud` work too)
set -euo pipefail
program=$1
shift
[ $# -gt 0 ] || set -- docker build
context=$(mktemp -d)
trap 'rm -rf "$context"' EXIT
mkdir -p "$context"/root/{data,tmp}
cp "$program" "$context/root/pubverify"
{ ldd "$program" | grep -o '/[^ ]*' && echo /etc/ssl/certs/ca-certificates.crt; } | xargs cp -L --parents -t "$context/root"
"$@" -f "$(dirname "$0")/Containerfile" -t pubverify "$context"
