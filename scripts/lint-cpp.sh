#!/bin/sh
# Runs clang-format on all C and C++, and clang-tidy on each translation unit.
# Those that include Jolt are checked where pkg-config knows hoverkit-jolt.
set -eu
cd "$(dirname "$0")/.."

sources() { git ls-files --cached --others --exclude-standard "$@"; }

sources '*.h' '*.c' '*.cpp' | xargs clang-format --dry-run --Werror

flags="-Icgo -Icapi $(pkg-config --cflags bullet-float64 | sed 's/-I/-isystem /g')"
tidy() { xargs -r -P "$(getconf _NPROCESSORS_ONLN)" -I{} clang-tidy --quiet {} -- "$@"; }

# shellcheck disable=SC2086 # flags are words
{
  sources '*.c' | tidy -std=c99 $flags
  sources '*.cpp' | grep -v jolt | tidy -std=c++17 $flags
  if pkg-config --exists hoverkit-jolt; then
    jolt=$(pkg-config --cflags hoverkit-jolt | sed 's/-I/-isystem /g')
    sources '*.cpp' | grep jolt | tidy -std=c++17 -march=x86-64-v3 $flags $jolt
  else
    echo "clang-tidy skipped the Jolt sources: run make jolt first" >&2
  fi
}
