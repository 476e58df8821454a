#!/bin/sh
# Installs those of the named Debian packages that are missing, saying so first.
set -eu

missing=
for package in "$@"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" -ne 0 ]; then
  if ! command -v sudo >/dev/null 2>&1; then
    echo "Hoverkit needs these packages. As root, run: apt-get install$missing" >&2
    exit 1
  fi
  as_root=sudo
fi

echo "Hoverkit needs$missing. Installing with ${as_root:+sudo }apt-get." >&2
# One unreachable source should not stop an install from the others.
$as_root apt-get update -qq >&2 || true
# shellcheck disable=SC2086 # one word a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
