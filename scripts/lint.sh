# shellcheck shell=bash

tracked() {
  git ls-files -z --cached --others --exclude-standard -- "$@"
}

# scripts_in LANGUAGE EXTENSION: by name or by first line.
scripts_in() {
  tracked "*.$2"
  git grep -zlIE "^#!/.*[/ ]$1\$" -- ':!*.md' ":!*.$2" || true
}

lint_python() {
  local package='^(native/python/|setup\.py)' mypy=(mypy --strict --cache-dir .cache/mypy)
  { scripts_in python3 py && tracked '*.pyi'; } | xargs -0 flake8 --max-line-length 110 --per-file-ignores '*.pyi:E3,E70'
  scripts_in python3 py | grep -zvE "$package|^tests/" | xargs -0 "${mypy[@]}" --scripts-are-modules
  # scikit-learn, SciPy, pandas and setuptools ship no types.
  tracked '*.py' '*.pyi' | grep -zE "$package" | xargs -0 "${mypy[@]}" --ignore-missing-imports --allow-subclassing-any
}

lint_cpp() {
  tracked '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
  unset ARCUT_PEERS  # their code is not ours to lint
  configure lint -DARCUT_TESTS=ON -DARCUT_BENCHMARKS=ON -DARCUT_PRECOMPILE=OFF -DARCUT_UNITY=OFF \
    -DARCUT_PYTHON=ON -DPython_EXECUTABLE="$(command -v "$PYTHON")"
  "run-$TIDY" -quiet -p build/lint -j "$CMAKE_BUILD_PARALLEL_LEVEL"

  configure wasm
  local flags
  read -ra flags < <(em++ --cflags -fexceptions)
  tracked 'wasm/*.cpp' | xargs -0 -I{} -P "$CMAKE_BUILD_PARALLEL_LEVEL" \
    "$TIDY" --quiet {} -- "${flags[@]}" -std=c++20 -Icore/include -Icore -isystem build/wasm/host-headers
}

lint() {
  node scripts/check-rooms.js
  prettier --log-level warn --check '**/*.{ts,js}'
  tsc
  eslint --max-warnings 0 .
  scripts_in '(ba)?sh' sh | xargs -0 shellcheck --external-sources
  lint_python
  lint_cpp
}
