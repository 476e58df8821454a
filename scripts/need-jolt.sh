#!/bin/sh
# Makes sure that .tools/pkgconfig/hoverkit-jolt.pc describes a Jolt: the one under
# JOLT_PREFIX, the one that it described before, or conda-forge's, put in .tools/jolt.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
tools=$root/.tools
file=$tools/pkgconfig/hoverkit-jolt.pc

fetch() {
  for installer in micromamba mamba conda; do
    command -v $installer >/dev/null 2>&1 || continue
    echo "Installing Jolt from conda-forge in .tools/jolt with $installer." >&2
    $installer create --yes --quiet --prefix "$tools/jolt" --override-channels --channel conda-forge 'jolt-physics=5.5' >&2
    return
  done
  cat >&2 <<TEXT
Hoverkit needs Jolt 5.5 for this. Either install micromamba, mamba or conda, and it will
be fetched from conda-forge, or install it yourself and say where:

  make jolt JOLT_PREFIX=/path/to/prefix

docs/jolt.md says how to build it. Everything else works without it, on Bullet.
TEXT
  exit 1
}

prefix=${JOLT_PREFIX:-}
if [ -z "$prefix" ]; then
  [ ! -f "$file" ] || prefix=$(sed -n 's|^Cflags: -I\(.*\)/include .*|\1|p' "$file")
  [ -f "$prefix/include/Jolt/Jolt.h" ] || prefix=$tools/jolt
  [ -f "$prefix/include/Jolt/Jolt.h" ] || fetch
fi

flags=$("$root/scripts/jolt-flags.sh" "$prefix")
library=$(printf '%s\n' "$flags" | sed -n 's/^Libs: \(.*\.so\) .*/\1/p')
case $flags in
  *_USE_AVX2*)
    if [ -n "$library" ] && "$root/scripts/jolt-stand-in.sh" "$library" "$tools/jolt-choice"; then
      flags=$(printf '%s\n' "$flags" | sed "s|-Wl,-rpath,|-Wl,-rpath,$tools/jolt-choice &|")
    fi
    ;;
esac

mkdir -p "$tools/pkgconfig"
printf '%s\n' "$flags" >"$file"

# Go's cache does not notice when pkg-config's answer changes, but it does notice a package's headers.
for package in cgo/jolt bench/internal/plainjolt; do
  echo "// Flags $(cksum <"$file")" >"$root/$package/flags_stamp.h"
done
