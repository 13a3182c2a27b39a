#!/bin/sh
# Puts in the folder named what must go with the program: third parties' notices, and the source that their licences ask for.
# They are those of the build that GOOS, GOARCH and CGO_ENABLED describe.
set -eu
mkdir -p "$1/source"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
GOOS='' GOARCH='' go build -o "$scratch/licences" ./scripts/licences
"$scratch/licences" >"$out/THIRD-PARTY-LICENCES.txt"
for module in $("$scratch/licences" with-source); do
	zip=$(go mod download -json "$module" | sed -n 's/.*"Zip": "\(.*\)",/\1/p')
	cp "$zip" "$out/source/$(echo "$module" | tr / _)@$(basename "$zip")"
done
if [ -e .git ]; then
	git archive --prefix=sotto/ --output="$out/source/sotto.tar.gz" HEAD
else # a downloaded copy of the source
	tar -czf "$out/source/sotto.tar.gz" --exclude ./bin --exclude ./dist --exclude node_modules .
fi
