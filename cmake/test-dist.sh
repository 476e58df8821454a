#!/bin/sh
# Unpacks the tarball outside the source tree, and builds and runs its examples as a user would.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tar -C "$work" --strip-components=1 -xzf dist/hoverkit-*.tar.gz
cd "$work"
bin/hoverkit run hover

cmake -S share/doc/hoverkit/examples -B build -DCMAKE_PREFIX_PATH="$work"
cmake --build build --parallel 2
ctest --test-dir build --verbose --no-tests=error

# shellcheck disable=SC2046 # flags are words
cc -std=c99 -o craft share/doc/hoverkit/examples/craft.c $(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --cflags --libs hoverkit)
LD_LIBRARY_PATH=lib ./craft
