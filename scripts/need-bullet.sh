#!/bin/sh
# Makes sure that Go, a C++ compiler, pkg-config and double-precision Bullet are
# there. On Debian and Ubuntu it installs what is missing; elsewhere it names it.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

if ! has go; then
  echo "Hoverkit needs Go: see https://go.dev/doc/install" >&2
  exit 1
fi

missing=
has "${CC:-gcc}" && has "${CXX:-g++}" || missing="$missing g++"
has pkg-config || missing="$missing pkg-config"
pkg-config --exists bullet-float64 2>/dev/null || missing="$missing libbullet-dev"
[ -n "$missing" ] || exit 0

if ! has apt-get; then
  cat >&2 <<TEXT
Hoverkit needs a C++ compiler, pkg-config and Bullet 3 in double precision,
which pkg-config must know as bullet-float64. By Debian's names, this machine
lacks:$missing
Install them with your package manager. If its Bullet is single precision, build
Bullet with -DUSE_DOUBLE_PRECISION=ON and put a copy of its bullet.pc, named
bullet-float64.pc, on PKG_CONFIG_PATH.
TEXT
  exit 1
fi

# shellcheck disable=SC2086 # one word a package
exec "$(dirname "$0")/need-packages.sh" $missing
