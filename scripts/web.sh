#!/bin/sh
# Builds the web app into internal/web/dist or, with "check", lints it and compares that folder with a fresh build.
set -eu
cd "$(dirname "$0")/../web"

if [ -z "${SOTTO_WEB_LOCKED:-}" ] && command -v flock >/dev/null; then
	SOTTO_WEB_LOCKED=1 exec flock . ../scripts/web.sh "$@"
fi
command -v npm >/dev/null || { echo "The web app's source needs Node 20.19 or later." >&2; exit 1; }

if ! cmp -s package-lock.json node_modules/installed.json; then
	npm ci --ignore-scripts --loglevel=error
	cp package-lock.json node_modules/installed.json
fi

dist=../internal/web/dist
if [ "${1:-}" != check ]; then
	node build.js "$dist"
	exit
fi

PATH=$PWD/node_modules/.bin:$PATH
eslint --max-warnings 0 .
tsc
prettier --log-level warn --check .
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
node build.js "$fresh"
diff -rq "$fresh" "$dist" || { echo "internal/web/dist is not what web/ builds: run make web." >&2; exit 1; }
