#!/bin/sh
# Sets up .venv when it is missing or out of date, then runs Wishforge with these arguments.
# `./run.sh test [pytest arguments]` runs the tests instead.
set -eu
root=$(cd "$(dirname "$0")" && pwd)
venv="$root/.venv"

if ! cmp -s "$root/requirements.txt" "$venv/requirements.txt"; then
    for python in python3 python3.13 python3.12 python3.11 python ""; do
        [ -n "$python" ] || { echo "Wishforge needs Python 3.11 or newer on PATH." >&2; exit 1; }
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    echo "Setting up $venv. This is done once, and takes about a minute." >&2
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv" >&2
    "$venv/bin/python" -m pip install --quiet --no-deps --no-compile -r "$root/requirements.txt" >&2
    cp "$root/requirements.txt" "$venv/requirements.txt"
fi

if [ "${1:-}" = test ]; then
    shift
    cd "$root"
    PATH="$venv/bin:$PATH" exec "$venv/bin/python" -m pytest --numprocesses=2 --dist=loadfile "$@"
fi
exec "$venv/bin/python" "$root/main.py" "$@"
