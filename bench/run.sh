#!/bin/sh
# Runs the benchmarks, with the peers and with the Python client as its users install it.
# Usage: run.sh [FLAG...] [FEATURE...]
set -eu
cd "$(dirname "$0")/.."
. scripts/cache.sh

shared=${SOTTO_SHARED:-../shared}
scripts/setup.sh peers espeak-ng ffmpeg pulseaudio llama-server test-model
[ ! -f "$shared/tools/pipecat-baseline.py" ] || scripts/setup.sh pipecat
[ ! -d "$shared/models" ] || export SOTTO_MODELS="${SOTTO_MODELS:-$shared/models}"
go run ./cmd/sotto models fetch --no-conversation || echo "Without every model, spoken turns are not measured." >&2
client=$(mktemp -d)
trap 'rm -rf "$client"' EXIT
"$tools/peers/bin/pip" install --quiet --disable-pip-version-check --root-user-action ignore --target "$client" clients/python
PYTHONPATH=$client go run ./bench "$@"
