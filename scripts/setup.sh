#!/bin/sh
# Installs those of the named things that are missing. What it cannot install, it names in one line, and goes on.
# Usage: setup.sh [espeak-ng] [ffmpeg] [llama-server] [pulseaudio] [test-model] [postgres] [ntfy] [peers] [chromium]
#                 [home-assistant] [wyoming] [agent-hosts] [tmux] [pipecat] [golangci-lint]
set -u
. "$(dirname "$0")/cache.sh"

log=$cache/setup.log
test_model=$cache/test/smol.gguf
lists_updated=

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
	have apt-get || return
	# One unreachable source fails the update, and yet the package may come from another.
	[ -n "$lists_updated" ] || as_root apt-get update
	lists_updated=yes
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
		-o DPkg::Lock::Timeout=120 "$@"
}

brew_install() { have brew && brew install "$1"; }

# conda_create FOLDER PACKAGE...
conda_create() {
	prefix=${tools:?}/$1
	shift
	for client in micromamba mamba conda; do
		have $client || continue
		rm -rf "$prefix"
		$client create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" && return
	done
	return 1
}

# conda_install FOLDER PACKAGE PROGRAM
conda_install() {
	conda_create "$1" "$2" && mkdir -p "$tools/bin" && ln -sf "../$1/bin/$3" "$tools/bin/"
}

make_test_model() {
	# Debian ships Python without the part that makes environments.
	python3 -c 'import ensurepip' || apt_install python3-venv
	python_tools gguf "$scripts/requirements.txt" &&
		"$tools/gguf/bin/python" "$scripts/make_test_model.py" "$test_model"
}

# Debian's package would otherwise leave a server running. The tests start their own.
apt_install_postgres() {
	have apt-get || return
	settings=/etc/postgresql-common/createcluster.d
	as_root mkdir -p $settings
	echo 'create_main_cluster = false' | as_root tee $settings/sotto.conf
	apt_install postgresql
	installed=$?
	as_root rm $settings/sotto.conf
	return $installed
}

has_postgres() {
	for initdb in /usr/lib/postgresql/*/bin/initdb /opt/homebrew/opt/postgresql*/bin/initdb /usr/local/opt/postgresql*/bin/initdb; do
		[ -x "$initdb" ] && return
	done
	have initdb
}

has_chromium() {
	[ -n "${SOTTO_CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome ||
		[ -d /Applications/Chromium.app ] || [ -d "/Applications/Google Chrome.app" ]
}

install_python_tools() {
	python3 -c 'import ensurepip' || apt_install python3-venv
	python_tools "$1" "$scripts/requirements-$1.txt"
}

# It needs a newer Python than most systems have.
install_home_assistant() {
	conda_create home-assistant 'python=3.14' uv &&
		"$prefix/bin/uv" pip install --quiet --python "$prefix/bin/python" --requirement "$scripts/requirements-home-assistant.txt" &&
		cp "$scripts/requirements-home-assistant.txt" "$prefix/installed.txt"
}

# The coding agents' own programs, which the tests of the hooks run.
install_agent_hosts() {
	prefix=${tools:?}/agent-hosts
	xargs npm install --no-audit --no-fund --prefix "$prefix" <"$scripts/agent-hosts.txt" &&
		cp "$scripts/agent-hosts.txt" "$prefix/installed.txt"
}

is_there() {
	case $1 in
	espeak-ng | ffmpeg | llama-server | tmux) have "$1" ;;
	pulseaudio) [ "$(uname)" != Linux ] || { have pulseaudio && have pacat; } ;;
	postgres) has_postgres ;;
	chromium) has_chromium ;;
	ntfy) ntfy serve --help >/dev/null 2>&1 ;; # some builds, and another program of that name, have no server
	peers | pipecat | wyoming | home-assistant) cmp -s "$scripts/requirements-$1.txt" "$tools/$1/installed.txt" ;;
	golangci-lint) has_linter ;;
	agent-hosts) cmp -s "$scripts/agent-hosts.txt" "$tools/agent-hosts/installed.txt" ;;
	test-model) [ -f "$test_model" ] ;;
	*)
		echo "setup: unknown thing: $1" >&2
		exit 2
		;;
	esac
}

install() {
	case $1 in
	espeak-ng | ffmpeg | tmux) apt_install "$1" || brew_install "$1" ;;
	llama-server) brew_install llama.cpp || conda_install llama 'llama.cpp=*=cpu*' llama-server ;;
	ntfy) [ "$(uname)" = Linux ] && conda_install ntfy 'ntfy=2.21' ntfy ;;
	pulseaudio) apt_install pulseaudio pulseaudio-utils ;;
	postgres) apt_install_postgres || brew_install postgresql@17 ;;
	chromium) apt_install chromium ;;
	peers | pipecat | wyoming) install_python_tools "$1" ;;
	home-assistant) install_home_assistant ;;
	agent-hosts) install_agent_hosts ;;
	golangci-lint) conda_install golangci-lint "golangci-lint=$linter_version" golangci-lint ;;
	test-model) make_test_model ;;
	esac
}

without() {
	case $1 in
	espeak-ng) echo "Sotto cannot speak until you install it" ;;
	ffmpeg) echo "cameras are off until you install it" ;;
	llama-server) echo "chat is off until you install llama.cpp, or Homebrew or micromamba for this script to use" ;;
	pulseaudio) echo "the tests of sound devices are skipped" ;;
	postgres) echo "the tests of replicas are skipped" ;;
	ntfy) echo "the tests of notices by ntfy are skipped" ;;
	chromium) echo "the tests of the web app are skipped" ;;
	home-assistant) echo "the test against a real Home Assistant is skipped" ;;
	wyoming) echo "the tests of satellites are skipped" ;;
	agent-hosts) echo "the hooks are not tried with Claude Code, Codex and Gemini CLI" ;;
	golangci-lint) echo "make lint builds it from source, which is slower" ;;
	tmux) echo "the tests of dictation are skipped" ;;
	peers) echo "nothing is compared with saysafe" ;;
	pipecat) echo "nothing is compared with Pipecat" ;;
	test-model) echo "the tests of conversation on a real model are skipped" ;;
	esac
}

for thing; do
	is_there "$thing" && continue
	echo "Installing $thing..." >&2
	mkdir -p "$cache"
	{
		echo "== $thing, $(date)"
		install "$thing"
	} >>"$log" 2>&1
	is_there "$thing" || echo "Could not install $thing (see $log): $(without "$thing")." >&2
done
