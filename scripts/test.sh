# shellcheck shell=bash

# run_ctest FOLDER [-L]: the tests that are not labelled "packaging" or, with -L, those that are.
run_ctest() {
  ctest --test-dir "build/$1" "${2:--LE}" packaging --output-on-failure --no-tests=error \
    --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
}

# run_node_tests FOLDER...: the *.test.js files of those folders under tests/.
run_node_tests() {
  local folder files=()
  for folder in "$@"; do files+=("tests/$folder"/*.test.js); done
  node --test --test-reporter=spec --test-concurrency=2 "${files[@]}"
}

run_native_tests() {
  build_native -DARCUT_TESTS=ON
  run_ctest native
}

# On the wheel, installed in a new environment outside the checkout that sees only the system's packages.
run_python_tests() (
  environment=$(mktemp -d)
  trap 'rm -rf "$environment"' EXIT
  "$PYTHON" -m venv --system-site-packages --without-pip "$environment"
  "$environment/bin/python" -m pip install --quiet --no-index build/python/*.whl
  "$environment/bin/python" -m pytest --quiet tests/python
)

# Clang instruments in less time than GCC, and so is tested too.
configure_sanitizer() {
  configure "$1" -DARCUT_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only $2" "${@:3}"
}

run_sanitizers() {
  configure_sanitizer sanitize "-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
  cmake --build build/sanitize
  # These two measure accuracy at length, on code that smaller tests run too.
  GTEST_FILTER='-*.DenoisesFiveColours*:*.CostLittleOnce*' run_ctest sanitize

  # Only these two start threads.
  configure_sanitizer threads -fsanitize=thread -DARCUT_WIDE_KERNELS=OFF
  cmake --build build/threads --target native_tests cli_tests
  ctest --test-dir build/threads -R '^(native|cli)' --output-on-failure --no-tests=error \
    --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
}

run_tests() {
  run_native_tests
  build_site
  run_node_tests node browser
}

run_all_tests() {
  run_native_tests
  build_site -DARCUT_TESTS=ON
  run_ctest wasm
  lint
  run_sanitizers
  run_ctest native -L
  build_wheel
  run_python_tests
  build_reference
  build_manual
  build_release
  run_node_tests node browser devices firefox packaging hosts
}
