#!/bin/sh
# Looks for known vulnerabilities in code that Sotto calls. Arguments replace govulncheck's, as in
# `vuln.sh -db file:///path/to/osv -mode binary bin/sotto`.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- ./cmd/sotto ./privacy/... ./approval/... ./presence/...
exec go run golang.org/x/vuln/cmd/govulncheck@v1.10.0 "$@"
