# shellcheck shell=bash

tracked() {
  git ls-files -z --cached --others --exclude-standard -- "$@"
}

lint_cpp() {
  tracked '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
  configure lint -DARCUT_TESTS=ON
  run-clang-tidy -quiet -p build/lint -j "$CMAKE_BUILD_PARALLEL_LEVEL"

  configure wasm
  local flags
  read -ra flags < <(em++ --cflags -fwasm-exceptions)
  tracked 'wasm/*.cpp' | xargs -0 -I{} -P "$CMAKE_BUILD_PARALLEL_LEVEL" \
    clang-tidy --quiet {} -- "${flags[@]}" -std=c++20 -Icore/include -isystem build/wasm/host-headers
}

lint() {
  prettier --log-level warn --check '**/*.{ts,js}'
  tsc
  eslint --max-warnings 0 .
  tracked dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
  lint_cpp
}
