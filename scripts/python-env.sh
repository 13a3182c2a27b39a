# Sourced after cache.sh: keeps $frameworks, where the Python client is tested and type-checked, in step with its lock file.

client=$scripts/../clients/python
frameworks=$tools/frameworks
uv=$tools/uv/bin/uv

python_tools uv "$scripts/requirements-uv.txt"
if ! cmp -s "$client/requirements-test.txt" "$frameworks/installed.txt"; then
	"$uv" venv --quiet --clear --no-python-downloads --python python3 "$frameworks"
	"$uv" pip install --quiet --python "$frameworks" --requirement "$client/requirements-test.txt"
	cp "$client/requirements-test.txt" "$frameworks/installed.txt"
fi
