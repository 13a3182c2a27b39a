#!/bin/sh
# Uses what is shipped as a stranger would: outside the checkout, with an empty home and cache.
# Usage: dist-check.sh            builds the archive, and checks everything
#        dist-check.sh ARCHIVE    checks everything, with that archive
#        dist-check.sh quick      checks the archive and the library, with no download and with the build cache of `make build`
set -eu
mode=${1:-}
[ ! -f "$mode" ] || archive=$(cd "$(dirname "$mode")" && pwd)/$(basename "$mode")
checkout=$(cd "$(dirname "$0")/.." && pwd)
module=$(go -C "$checkout" list -m)
commit=$(git -C "$checkout" rev-parse HEAD)
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
	echo "dist-check: $*" >&2
	exit 1
}

# says TEXT COMMAND...
says() {
	want=$1
	shift
	"$@" >"$scratch/said" 2>&1 || fail "$* failed: $(cat "$scratch/said")"
	grep -qiF -- "$want" "$scratch/said" || fail "$* did not say \"$want\": $(cat "$scratch/said")"
}

stranger() {
	env -u SOTTO_HOME -u SOTTO_CACHE -u SOTTO_MODELS -u SOTTO_SOCKET -u SOTTO_UID -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME \
		HOME="$scratch/home" SOTTO_HOME="$scratch/home/sotto" "$@" </dev/null
}

# runs PROGRAM, with nothing downloaded
runs() {
	rm -rf home
	mkdir -p home/sotto
	printf 'listen: 127.0.0.1:0\nrooms:\n  - {name: office, microphone: none, speaker: none}\n' >home/sotto/config.yaml
	says "sotto models fetch runtime" stranger "$1" doctor
	says "phone" stranger "$1" check --room others "Your code is 482913."
	says "http://localhost:" stranger "$1" serve --exit-with-stdin
	says "sudo apt install espeak-ng" stranger env PATH=/nonexistent "$1" doctor
	! grep -E '`make |setup\.sh' said || fail "the doctor's advice needs a checkout"
}

check_archive() {
	[ -n "${archive:-}" ] || archive=$("$checkout/scripts/dist.sh" "$scratch/dist")
	(cd "$(dirname "$archive")" && shasum -a 256 --check --quiet SHA256SUMS)
	mkdir unpacked
	tar -xzf "$archive" -C unpacked --strip-components 1
	for file in LICENSE THIRD-PARTY-LICENCES.txt README.md docs/install.md completions/sotto.bash completions/_sotto completions/sotto.fish; do
		[ -s "unpacked/$file" ] || fail "the archive has no $file"
	done
	says "commit $commit" stranger unpacked/sotto --version
	runs "$scratch/unpacked/sotto"
}

check_without_pip() {
	python3 -m venv --without-pip bare
	! stranger env PATH="$scratch/bare/bin" PYTHONPATH= unpacked/sotto models fetch runtime >said 2>&1 || fail "fetched with no pip"
	grep -qF "apt install python3-pip" said || fail "with no pip: $(cat said)"
}

check_paths() {
	for path in "$checkout/" "$(go env GOMODCACHE)" "$(go env GOROOT)/src" "$(go env GOCACHE)"; do
		! grep -rlaF "$path" unpacked || fail "the archive names $path"
	done
}

check_hearing() {
	stranger unpacked/sotto models fetch runtime speech-detection recognition
	espeak-ng -s 140 -w spoken.wav "Turn off the lights in the kitchen."
	says "kitchen" stranger unpacked/sotto transcribe spoken.wav
}

# check_library COMMAND..., which is to make the module known
check_library() {
	mkdir library
	cat >library/main.go <<-END
		package main

		import (
			"fmt"

			"$module/approval"
			_ "$module/presence"
			"$module/privacy"
		)

		func main() {
			guard, _ := privacy.New(privacy.Options{})
			decision, _ := guard.Check("Your balance is 5,118 dollars.", privacy.Audience{Room: privacy.Others})
			fmt.Println(decision.Say, approval.DefaultPolicy() != nil)
		}
	END
	(
		cd library
		go mod init example.com/agent 2>/dev/null
		cp "$checkout/go.sum" . # spares asking the checksum database
		"$@"
		says "on your phone. true" go run -mod=mod .
	)
}

check_python() {
	python3 -m venv python
	python/bin/pip install --quiet --disable-pip-version-check "$checkout/clients/python"
	says approved stranger python/bin/python "$checkout/clients/python/examples/quickstart.py"
}

check_clone() {
	git clone --quiet "file://$checkout" clone
	git -C clone checkout --quiet "$commit"
	make --silent -C clone bin/sotto
	mv clone/bin/sotto cloned
	rm -rf clone
	runs "$scratch/cloned"
}

# From here on, Go takes the module from this checkout's git URL, into a module cache that is thrown away.
use_git_url() {
	GOPROXY="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)"
	export GOPROXY GOMODCACHE="$scratch/modules" GOPRIVATE="$module" GIT_ALLOW_PROTOCOL=file:https \
		GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$checkout.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
}

check_go_install() {
	GOBIN=$scratch/installed go install "$module/cmd/sotto@$commit"
	says "sotto v" installed/sotto --version
	runs "$scratch/installed/sotto"
}

step() {
	"$@"
	echo "ok  ${1#check_}"
}

if [ "$mode" = quick ]; then
	export DIST_QUICK=1
	step check_archive
	step check_library go mod edit -require "$module@v0.0.0" -replace "$module=$checkout"
	exit
fi
[ -z "$mode" ] || [ -f "${archive:-}" ] || fail "there is no archive $mode"
step check_archive
step check_paths
if [ "$(uname -sm)" != "Darwin x86_64" ]; then # ONNX Runtime has no download for an Intel Mac
	step check_without_pip
	step check_hearing
fi
step check_python
GOFLAGS="$(go env GOFLAGS) -trimpath" # so that these builds share the archive's build cache
export GOFLAGS
step check_clone
use_git_url
step check_library go get "$module@$commit"
step check_go_install
