#!/usr/bin/env bash
# Remakes the pictures of the README, the tutorials and the lessons in docs/images/. Run `./dev build` first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/tools.sh
need tests python-tests

package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
"$PYTHON" -m zipfile --extract build/python/*.whl "$package"
PYTHONPATH=$package "$PYTHON" tests/python/remake_pictures.py
node tests/support/remake-screenshots.js
