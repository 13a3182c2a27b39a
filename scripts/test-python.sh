#!/bin/sh
# Builds the Python client's wheel, installs it in an empty folder and tests that copy. Arguments go to pytest.
set -eu
. "$(dirname "$0")/cache.sh"
. "$scripts/python-env.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$client"

"$frameworks/bin/hatchling" build --target wheel --directory "$scratch"
"$uv" pip install --quiet --no-cache --no-index --python "$frameworks" --target "$scratch/site" "$scratch"/*.whl
PYTHONPATH=$scratch/site "$frameworks/bin/pytest" --quiet -p no:cacheprovider "$@"
