#!/bin/sh
# Runs the benchmarks, with the peers and with the Python client as its users install it.
# Usage: run.sh [FEATURE...]
set -eu
cd "$(dirname "$0")/.."
. scripts/cache.sh

scripts/setup.sh peers
client=$(mktemp -d)
trap 'rm -rf "$client"' EXIT
"$tools/peers/bin/pip" install --quiet --disable-pip-version-check --root-user-action ignore --target "$client" clients/python
PYTHONPATH=$client go run ./bench "$@"
