# Sourced by the other scripts: where downloads and tools are kept, as the program itself finds them.

case $(uname) in
Darwin) cache=$HOME/Library/Caches/sotto ;;
*) cache=${XDG_CACHE_HOME:-$HOME/.cache}/sotto ;;
esac
cache=${SOTTO_CACHE:-$cache}
case $cache in /*) ;; *) cache=$PWD/$cache ;; esac
tools=$cache/tools
PATH=$PATH:$tools/bin
scripts=$(cd "$(dirname "$0")" && pwd)

have() { command -v "$1" >/dev/null; }

linter_version=2.12.2
has_linter() { ls "$tools/golangci-lint/conda-meta/golangci-lint-$linter_version"-*.json >/dev/null 2>&1; }

# python_tools NAME REQUIREMENTS keeps the environment $tools/NAME in step with a requirements file.
python_tools() {
	cmp -s "$2" "$tools/$1/installed.txt" && return
	python3 -m venv --clear "$tools/$1" &&
		"$tools/$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" &&
		cp "$2" "$tools/$1/installed.txt"
}
