#!/usr/bin/env bash
# Runs each fuzz target in turn, since `go test -fuzz` takes only one.
# Usage: scripts/fuzz.sh TIME_FOR_EACH
set -euo pipefail
cd "$(dirname "$0")/.."

grep -rEo --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' cmd internal pkg | while IFS=: read -r file declaration; do
	package=./$(dirname "$file") target=${declaration#func }
	echo "== $package $target"
	go test -run '^$' -fuzz "^$target\$" -fuzztime "${1:?the time for each target, such as 10s}" "$package"
done
