# shellcheck shell=bash

cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export PATH=$PWD/node_modules/.bin:$PATH
if command -v ccache >/dev/null; then
  # Without this setting, ccache keeps nothing that uses a precompiled header.
  export CMAKE_CXX_COMPILER_LAUNCHER="env;CCACHE_SLOPPINESS=pch_defines,time_macros;ccache"
fi

# configure FOLDER [CMAKE OPTIONS]
configure() {
  local cmake=(cmake)
  if [[ $1 == wasm ]]; then cmake=(emcmake cmake); fi
  "${cmake[@]}" -S . -B "build/$1" -G Ninja --no-warn-unused-cli -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DARCUT_TESTS=OFF -DARCUT_BENCHMARKS=OFF -DARCUT_PYTHON=OFF -DARCUT_PRECOMPILE=ON "${@:2}" >/dev/null
}

build_native() {
  configure native "$@"
  cmake --build build/native
}

build_wasm() {
  configure wasm "$@"
  # Debian's Emscripten finds its own Node modules only there.
  NODE_PATH=/usr/share/nodejs cmake --build build/wasm
  tsc -p wasm
}

build_site() {
  build_wasm "$@"
  vite build --config web/vite.config.ts --logLevel warn
  vite build --config web/embed/vite.config.ts --logLevel warn
  cmake -E chdir build/site cmake -E tar cf arcut-embed.zip --format=zip arcut
}

# The npm package holds the figures twice: as plain files for a content network, and for bundlers.
build_package_figures() {
  vite build --config web/embed/vite.config.ts --logLevel warn --outDir "$PWD/wasm/dist/embed"
  vite build --config web/embed/vite.bundler.config.ts --logLevel warn
}

# After build_native, whose library it links.
build_wheel() {
  rm -rf build/python build/setuptools
  ARCUT_BUILD_FOLDER=build/native "$PYTHON" -m pip wheel --quiet --no-build-isolation --no-deps --no-index \
    --wheel-dir build/python .
}

# After build_native and build_wheel: the help of the command and of the estimators is compiled into them.
build_reference() {
  rm -rf build/unpacked-wheel
  "$PYTHON" -m zipfile --extract build/python/*.whl build/unpacked-wheel
  PYTHONPATH=build/unpacked-wheel "$PYTHON" scripts/reference/generate.py build/native/arcut
}

# After build_site, which empties build/site/. It includes the reference as build_reference last left it.
build_manual() {
  mkdocs build --quiet --config-file scripts/manual/mkdocs.yml
}

build_release() {
  rm -rf build/npm build/release
  mkdir -p build/npm build/release
  build_package_figures
  npm pack --silent --pack-destination build/npm
  cp build/site/arcut-embed.zip build/release/
  vite build --config web/embed/vite.single-file.config.ts --logLevel warn
  cp build/single-file/index.html build/release/arcut-demo.html
}
