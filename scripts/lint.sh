#!/bin/sh
# Checks all Go, Python and TypeScript code with pinned tools, which it fetches on first use.
set -eu
. "$(dirname "$0")/cache.sh"
cd "$scripts/.."

python_tools lint "$scripts/requirements-lint.txt"
python_tools gguf "$scripts/requirements.txt"
python_tools peers "$scripts/requirements-peers.txt"
. "$scripts/python-env.sh"

if has_linter; then
	set -- "$tools/bin/golangci-lint"
else
	set -- go run "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$linter_version"
fi
# Cached findings keep the paths of the checkout that made them, which another checkout's exclusions would not match.
GOLANGCI_LINT_CACHE=$PWD/bin/.lint-cache "$@" run --allow-serial-runners ./...
CGO_ENABLED=0 go build ./...
"$tools/lint/bin/ruff" check .
"$tools/lint/bin/ruff" format --check .
"$tools/lint/bin/mypy" --strict --python-executable "$tools/gguf/bin/python" scripts
"$tools/lint/bin/mypy" --strict --python-executable "$frameworks/bin/python" "$client/src"
MYPYPATH=$client/src "$tools/lint/bin/mypy" --strict --python-executable "$tools/peers/bin/python" bench
scripts/web.sh check
