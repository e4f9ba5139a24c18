#!/usr/bin/env bash
# Tries the Windows program under Wine: the demo, a check, a watch with `serve`, Chinese paths, and a browser's end.
# Usage: scripts/try-wine.sh [PATH/TO/pubverify.exe]   (needs Wine, MinGW, Python 3, curl and pgrep)
# With no path it cross-builds one, which needs `rustup target add x86_64-pc-windows-gnu`.
set -euo pipefail
if [ $# = 0 ]; then
  cd "$(dirname "$0")/.."
  cargo build --locked --bin pubverify --target x86_64-pc-windows-gnu
  set -- "${CARGO_TARGET_DIR:-target}/x86_64-pc-windows-gnu/debug/pubverify.exe"
fi
program=$(realpath "$1")
folder=$(mktemp -d)
export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LANG=C.UTF-8 NO_PROXY=127.0.0.1
trap 'jobs -p | xargs kill 2>/dev/null || true; wineserver -k || true; cd /; rm -rf "$folder"' EXIT
cd "$folder"
# Wine 8 refuses the call that adds certificates to those of the system.
unset PUBVERIFY_CONFIG PUBVERIFY_DB SSL_CERT_FILE

step() { printf '\n== %s\n' "$1"; }
fail() { echo "$1" >&2 && exit 1; }
pubverify() { wine "$program" "$@"; }
store=(--config '我的 设置\配置.toml' --db '我的 设置\数据.db')

# Waits a minute or more for a command to succeed.
eventually() {
  for _ in $(seq 60); do
    if "$@"; then return; fi
    sleep 1
  done
  fail "never came true: $*"
}

wineboot --init
# Rust's standard library takes its random bytes from a DLL that Wine 8 lacks.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) { return RtlGenRandom(bytes, size); }
C

title='第一篇 文章：C++ & "引号"'
text='发布工具只知道平台收下了文章，并不知道读者能不能看到它，所以要像未登录的读者那样再去看一遍。'
mkdir site
echo "<meta charset=utf-8><title>$title</title><article><h1>$title</h1><p>$text$text$text</p></article>" >site/文章.html
python3 -u -m http.server --directory site --bind 127.0.0.1 0 >site.log 2>&1 &
eventually grep -q ' port ' site.log
site=http://127.0.0.1:$(sed -n 's/.* port \([0-9]*\) .*/\1/p' site.log)

step 'The demo'
pubverify demo

step 'A check, with Chinese arguments and paths'
pubverify check "$site/文章.html" --title "$title"
if pubverify check "$site/gone.html" --title "$title"; then fail 'a missing post was verified'; fi
printf '链接\r\n%s\r\n' "$site/文章.html" >'我的 清单.csv'
pubverify check --from '我的 清单.csv' --output '检查 结果.csv'
grep -q verified '检查 结果.csv' || fail 'the sheet lacks its result'

step 'A watch with serve'
pubverify "${store[@]}" init
pubverify "${store[@]}" serve --listen 127.0.0.1:0 >serve.log 2>&1 &
eventually grep -q 'http://127.0.0.1:' serve.log
pubverify "${store[@]}" add "$site/文章.html" --title "$title"
is_verified() { pubverify "${store[@]}" list --json | grep -q '"status":"verified"'; }
eventually is_verified
sign_in=$(grep -o 'http://127.0.0.1:[^[:space:]]*' serve.log | tail -n 1)
curl --silent --fail --location --cookie '' --output page.html "$sign_in" || fail 'the dashboard does not answer'
wine taskkill /F /IM "$(basename "$program")"
is_verified || fail 'the store did not outlive the end of serve'

step 'No browser is left behind'
# It stands in for a browser: it starts a second process, as browsers do, and never answers.
x86_64-w64-mingw32-gcc -o browser.exe -x c - <<'C'
#include <process.h>
#include <windows.h>
int main(int count, char **words) {
  Sleep(500);
  if (count > 1) _spawnl(_P_NOWAIT, words[0], words[0], NULL);
  Sleep(INFINITE);
}
C
has_browsers() { [ "$(pgrep -fc "${folder##*/}.browser.exe")" = "$1" ]; }
# Only a browser can show a route behind a hash.
PUBVERIFY_BROWSER='.\browser.exe' pubverify check "$site/文章.html#/post/1" --browser &
eventually has_browsers 2
wine taskkill /F /IM "$(basename "$program")"
eventually has_browsers 0

step Passed
