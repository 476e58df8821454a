#!/usr/bin/env bash
# Compares the public Go packages with their recorded exports, or with "update" records them.
set -euo pipefail
cd "$(dirname "$0")/.."
apidiff=$PWD/.tools/bin/apidiff
[[ -x $apidiff ]] || GOBIN=$PWD/.tools/bin go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

module=$(go list -m)
folder=testdata/compat/api
status=0

if [[ ${1:-} == update ]]; then
  mkdir -p $folder
  for package in $(go list -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./... | grep -Ev "/internal(/|$)|^$module/cgo"); do
    name=${package#"$module/"}
    # Without -trimpath an export would hold this checkout's place on disk.
    GOFLAGS=-trimpath "$apidiff" -w "$folder/${name//\//.}.export" "$package"
  done
  exit
fi

for export in "$folder"/*.export; do
  name=$(basename "$export" .export)
  breaks=$("$apidiff" -incompatible "$export" "$module/${name//.//}")
  if [[ -n $breaks ]]; then
    printf '%s would break programs:\n%s\n' "${name//.//}" "$breaks" >&2
    status=1
  fi
done
exit $status
