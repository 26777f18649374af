#!/usr/bin/env bash
# Runs Python in an environment under build/ that has a file's requirements.
# Usage: [PYTHON=python3.12] python.sh REQUIREMENTS ARGUMENT...
set -euo pipefail

requirements=$1
shift
venv=build/venv-$(sha256sum "$requirements" | cut -c1-12)
if [[ ! -e $venv/ready ]]; then
	echo "Installing $requirements into $venv" >&2
	"${PYTHON:-python3}" -m venv "$venv"
	"$venv/bin/pip" install --quiet --requirement "$requirements"
	touch "$venv/ready"
fi
exec "$venv/bin/python" "$@"
