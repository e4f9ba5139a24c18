#!/usr/bin/env bash
# Builds the program for this system, and leaves its archive, its wheel and its npm packages in target/dist.
# Usage: scripts/package.sh [TARGET]   (the default is the compiler's own; needs Python 3 and npm)
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
target=${1:-$(rustc -vV | sed -n 's/^host: //p')}
build=${CARGO_TARGET_DIR:-$root/target}
dist=$build/dist
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)
summary=$(sed -n 's/^description = "\(.*\)"$/\1/p' Cargo.toml)
license='MIT OR Apache-2.0'
exe=''
flags=()

case $target in
  x86_64-unknown-linux-gnu) os=linux cpu=x64 tag=manylinux_2_17_x86_64.manylinux2014_x86_64 ;;
  aarch64-unknown-linux-gnu) os=linux cpu=arm64 tag=manylinux_2_17_aarch64.manylinux2014_aarch64 ;;
  x86_64-apple-darwin) os=darwin cpu=x64 tag=macosx_10_12_x86_64 ;;
  aarch64-apple-darwin) os=darwin cpu=arm64 tag=macosx_11_0_arm64 ;;
  # With the C runtime inside, since a bare Windows lacks its DLL.
  x86_64-pc-windows-*) os=win32 cpu=x64 tag=win_amd64 exe=.exe flags=(-Ctarget-feature=+crt-static) ;;
  *) echo "no package is made for $target" >&2 && exit 2 ;;
esac

install_tools() {
  local tools=$build/package-tools wanted=(wheel==0.45.1)
  [ "$os" != linux ] || wanted+=(ziglang==0.17.1 cargo-zigbuild==0.24.1)
  [ -d "$tools" ] || "$(command -v python3 || command -v python)" -m venv "$tools"
  export PATH=$tools/bin:$tools/Scripts:$PATH
  python -m pip install -q --disable-pip-version-check "${wanted[@]}"
}

# As the compiler spells it.
native() { if command -v cygpath >/dev/null; then cygpath -w "$1"; else echo "$1"; fi; }

# Panic messages hold the paths of source files, which would name the builder's folders.
compile() {
  local folder private=("$(native "${CARGO_HOME:-$HOME/.cargo}")" "$(rustc --print sysroot)" "$(native "$build")")
  for folder in "${private[@]}"; do
    flags+=("--remap-path-prefix=$folder=/build")
    [ "$os" = win32 ] || export CFLAGS="${CFLAGS:-} -ffile-prefix-map=$folder=/build"
  done
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
  export CARGO_ENCODED_RUSTFLAGS
  if [ "$os" = linux ]; then
    # Zig links against glibc 2.17, whatever this system has.
    cargo zigbuild --locked --release --bin pubverify --target "$target.2.17"
  else
    cargo build --locked --release --bin pubverify --target "$target"
  fi
  for folder in "${private[@]}"; do
    if grep -qaF "$folder" "$program"; then echo "$program holds the path $folder" >&2 && exit 1; fi
  done
}

make_archive() {
  local name=pubverify-$version-$target archive
  mkdir "$name"
  cp -R "$program" "$root"/{README.md,README.zh-CN.md,CHANGELOG.md,LICENSE-*,docs,examples,integrations} "$name"
  if [ "$os" = win32 ]; then
    archive=$name.zip && python -m zipfile -c "$archive" "$name"
  else
    archive=$name.tar.gz && tar -czf "$archive" "$name"
  fi
  if command -v sha256sum >/dev/null; then sha256sum "$archive"; else shasum -a 256 "$archive"; fi >"$archive.sha256"
  mv "$archive" "$archive.sha256" "$dist"
}

make_wheel() {
  local info=wheel/pubverify-$version.dist-info scripts=wheel/pubverify-$version.data/scripts platform
  mkdir -p "$info/licenses" "$scripts"
  cp "$program" "$scripts"
  cp "$root"/LICENSE-* "$info/licenses"
  printf '%s\n' 'Metadata-Version: 2.4' 'Name: pubverify' "Version: $version" "Summary: $summary" \
    "License-Expression: $license" 'Description-Content-Type: text/markdown' '' | cat - "$root/README.md" >"$info/METADATA"
  printf '%s\n' 'Wheel-Version: 1.0' 'Generator: package.sh' 'Root-Is-Purelib: false' >"$info/WHEEL"
  for platform in ${tag//./ }; do echo "Tag: py3-none-$platform" >>"$info/WHEEL"; done
  python -m wheel pack wheel --dest-dir "$dist"
}

# One package holds this system's program. The other is the same everywhere, and starts whichever npm has installed.
make_npm_packages() {
  local system libc='' systems=()
  local shared="\"version\": \"$version\", \"description\": \"$summary\", \"license\": \"$license\""
  mkdir program launcher
  cp "$program" "$root"/LICENSE-* program
  [ "$os" != linux ] || libc=', "libc": ["glibc"]'
  echo "{\"name\": \"pubverify-$os-$cpu\", $shared, \"os\": [\"$os\"], \"cpu\": [\"$cpu\"]$libc}" >program/package.json
  cp "$root"/{scripts/npm/launcher.js,README.md,LICENSE-*} launcher
  for system in linux-x64 linux-arm64 darwin-x64 darwin-arm64 win32-x64; do
    systems+=("\"pubverify-$system\": \"$version\"")
  done
  echo "{\"name\": \"pubverify\", $shared, \"bin\": {\"pubverify\": \"launcher.js\"}," \
    "\"optionalDependencies\": {$(IFS=, && echo "${systems[*]}")}}" >launcher/package.json
  npm pack --silent --pack-destination "$dist" ./program ./launcher
}

program=$build/$target/release/pubverify$exe
install_tools
compile
stage=$(mktemp -d)
trap 'cd / && rm -rf "$stage"' EXIT
mkdir -p "$dist"
cd "$stage"
make_archive
make_wheel
make_npm_packages
