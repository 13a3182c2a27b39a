#!/bin/sh
# Checks all Go and Python code with pinned tools, which it installs in the cache.
set -eu
. "$(dirname "$0")/cache.sh"
cd "$scripts/.."

golangci_version=2.12.2
golangci=golangci-lint
if [ "$(golangci-lint version --short 2>/dev/null)" != $golangci_version ]; then
	golangci=$tools/golangci-lint-$golangci_version/golangci-lint
	[ -x "$golangci" ] || GOBIN=$(dirname "$golangci") go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version
fi
python_tools lint "$scripts/requirements-lint.txt"
python_tools gguf "$scripts/requirements.txt"

"$golangci" run --allow-serial-runners ./...
CGO_ENABLED=0 go build ./...
"$tools/lint/bin/ruff" check .
"$tools/lint/bin/ruff" format --check .
"$tools/lint/bin/mypy" --strict --python-executable "$tools/gguf/bin/python" scripts
