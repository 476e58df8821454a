#!/bin/sh
# Puts golangci-lint in .tools/bin, unless it is on the PATH already. Building it
# takes minutes, so conda-forge's build comes first where micromamba is there.
set -eu
version=2.12.2
tools=$(cd "$(dirname "$0")/.." && pwd)/.tools

command -v golangci-lint >/dev/null && exit 0
echo "Installing golangci-lint $version in .tools/bin" >&2
mkdir -p "$tools/bin"
if command -v micromamba >/dev/null &&
  micromamba create -y -q -p "$tools/golangci-lint" --override-channels -c conda-forge "golangci-lint=$version" >&2; then
  ln -sf "$tools/golangci-lint/bin/golangci-lint" "$tools/bin/"
else
  GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
