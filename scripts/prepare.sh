#!/usr/bin/env bash
# npm runs this when it installs the package from git. Unlike ./dev, it installs no system packages.
set -euo pipefail
source scripts/build.sh

if ! command -v emcmake >/dev/null; then
  echo "arcut: building from git needs Emscripten. In a checkout, ./dev wasm installs or names the tools." >&2
  exit 1
fi
build_wasm
build_package_figures
