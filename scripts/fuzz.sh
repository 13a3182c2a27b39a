#!/usr/bin/env bash
# Runs every fuzz target for FUZZTIME (10s), or those whose folder and name match a pattern.
# A failing input is left in the package's testdata/fuzz: commit it with the fix, as a seed.
set -euo pipefail
cd "$(dirname "$0")/.."

ran=0 failed=0
while read -r folder target; do
	echo "== $folder $target"
	ran=$((ran + 1))
	go test "$folder" -run '^$' -fuzz "^$target\$" -fuzztime "${FUZZTIME:-10s}" -fuzzminimizetime 100x \
		${FUZZWORKERS:+-parallel "$FUZZWORKERS"} </dev/null || failed=$((failed + 1))
done < <(
	grep -rE --include='*_test.go' --exclude-dir=node_modules '^func Fuzz[A-Za-z0-9]*\(' . |
		sed -E 's|^(.*)/[^/]*:func ([A-Za-z0-9]*).*|\1 \2|' | sort | grep -E "${1:-.}"
)
echo "$ran fuzz targets ran, and $failed failed"
[ "$ran" -gt 0 ] && [ "$failed" -eq 0 ]
