#!/bin/sh
# pubverify with your configuration and database. OpenClaw gives an MCP server almost none of its environment.
# Only you can read this file, since a database's address may hold a password.
set -eu
own=@FOLDER@/local.env
if [ -f "$own" ]; then
  set -a
  # shellcheck source=/dev/null
  . "$own"
  set +a
fi
export PUBVERIFY_CONFIG=@CONFIGURATION@
export @DATABASE@
exec @BINARY@ "$@"
