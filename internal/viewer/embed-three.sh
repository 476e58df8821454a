#!/bin/sh
# Puts the locked release of three.js in the folder three, for go build to embed. Without
# npm or a network it says so and still succeeds, since the page can use the CDN.
set -eu
cd "$(dirname "$0")/three"
root=../../..

[ -f three.module.js ] && [ -z "$(find pin.json -newer three.module.js)" ] && exit 0

give_up() {
  echo "Building without three.js, since $1. The page of play and view will load it from a CDN." >&2
  exit 0
}

command -v npm >/dev/null || give_up "npm is not installed"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$root/package.json" "$root/package-lock.json" "$work"
(cd "$work" && npm ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline \
  --fetch-retries=0 --fetch-timeout=20000) >/dev/null 2>&1 || give_up "npm could not fetch it"
three=$work/node_modules/three
cp "$three/LICENSE" "$three/build/three.core.js" "$three/build/three.module.js" . || give_up "it could not be copied"
