#!/bin/sh
# Builds this machine's release archive, and SHA256SUMS, in dist or in the folder named. It needs Go, git and a C compiler.
# DIST_SIGN names a program that is given the built sotto to sign. DIST_QUICK=1 reuses the build cache of `make build`,
# and so leaves this machine's paths in the program: that is for checks only.
set -eu
mkdir -p "${1:-dist}"
out=$(cd "${1:-dist}" && pwd)
cd "$(dirname "$0")/.."

version=$(git describe --tags --match 'v[0-9]*' --always --dirty)
name=sotto-$version-$(go env GOOS)-$(go env GOARCH)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/$name
mkdir -p "$stage/completions"

[ -n "${DIST_QUICK:-}" ] || GOFLAGS="$(go env GOFLAGS) -trimpath"
export GOFLAGS CGO_ENABLED=1 # with no C compiler, fail rather than build a program that cannot hear
link="-s -w -X main.release=$version -X main.commit=$(git rev-parse HEAD)"
# macOS grants the microphone and camera only to a program that says why it wants them.
[ "$(uname)" != Darwin ] || link="$link -linkmode=external -extldflags '-sectcreate __TEXT __info_plist packaging/Info.plist'"
go build -ldflags "$link" -o "$stage/sotto" ./cmd/sotto

"$stage/sotto" completion bash >"$stage/completions/sotto.bash"
"$stage/sotto" completion zsh >"$stage/completions/_sotto"
"$stage/sotto" completion fish >"$stage/completions/sotto.fish"
[ -z "${DIST_SIGN:-}" ] || "$DIST_SIGN" "$stage/sotto"

scripts/notices.sh "$stage"
git archive HEAD LICENSE ':(glob)*.md' docs | tar -xf - -C "$stage"

chmod -R u=rwX,go=rX "$stage"
case $(uname) in
Darwin) set -- --uid 0 --gid 0 --no-xattrs --no-mac-metadata ;;
*) set -- --owner=0 --group=0 ;;
esac
tar "$@" --numeric-owner -czf "$out/$name.tar.gz" -C "$scratch" "$name"
(cd "$out" && shasum -a 256 sotto-*.tar.gz >SHA256SUMS)
echo "$out/$name.tar.gz"
