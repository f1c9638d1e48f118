#!/usr/bin/env bash
# Usage: run.sh CASE SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail

source_folder=$2
build_folder=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CMAKE_GENERATOR=Ninja

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# samples PAGE LANGUAGE: writes the page's blocks in that language to sample1.LANGUAGE, sample2.LANGUAGE ...
samples() {
  awk -v language="$2" '
    /^```/ { file = ($0 == "```" language) ? "sample" (++count) "." language : ""; next }
    file { print > file }' "$source_folder/docs/$1"
  [[ -s sample1.$2 ]] || fail "docs/$1 has no $2 sample"
}

# A prefix that has been moved, so that nothing can lean on where it was installed.
install_package() {
  cmake --install "$build_folder" --prefix installed >/dev/null
  mv installed "my prefix"
}

# run_programs CMAKE_LINES [CMAKE OPTIONS]: builds each program of cpp.md, and checks that it prints what the
# page says.
run_programs() {
  samples guides/cpp.md cpp
  samples guides/cpp.md text
  printf 'cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\n%s\n' "$1" >CMakeLists.txt
  ln -s "$source_folder/datasets" datasets
  local program
  for program in sample*.cpp; do
    cat "$program" >main.cpp
    cmake -B build --no-warn-unused-cli "${@:2}" >/dev/null
    cmake --build build
    build/app | diff "${program%.cpp}.text" - || fail "$program does not print what the page says"
  done
}

run_installed_programs() {
  samples guides/cpp.md cmake
  run_programs "$(cat sample1.cmake)" -DCMAKE_PREFIX_PATH="$scratch/my prefix" "$@"
}

case_find_package() {
  install_package
  if find "my prefix" -printf '%P\n' | grep -iE 'test|bench|web|wasm|paper'; then fail "too much is installed"; fi
  run_installed_programs -DCMAKE_DISABLE_FIND_PACKAGE_{nlohmann_json,CLI11,GTest}=ON
}

# Unoptimised, the program keeps its own copy of every Eigen function, and the linker would hand those to a
# library that used the same names.
case_other_simd_flags() {
  install_package
  if nm --demangle "my prefix"/lib*/libarcut*.a | grep -E '\bEigen::'; then fail "the library shares Eigen's names"; fi
  run_installed_programs -DCMAKE_CXX_FLAGS="-O0 -march=native -DEIGEN_MAX_ALIGN_BYTES=128"
}

case_fetch_content() {
  # A repository of the working tree as it is now, committed or not.
  git init --quiet --bare --initial-branch main arcut.git
  local git=(git --git-dir "$scratch/arcut.git" --work-tree "$source_folder" -c user.name=test -c user.email=test@localhost)
  "${git[@]}" add --all
  "${git[@]}" -c commit.gpgsign=false commit --quiet --message snapshot

  # Unoptimised, the library builds much sooner.
  samples guides/cpp.md cmake
  run_programs "$(cat sample2.cmake)" -DARCUT_URL="file://$scratch/arcut.git" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,GTest,benchmark}=ON
  local built
  built=$(find build/_deps/arcut-build -type f \( -name '*.a' -o -perm -u+x \) -printf '%f\n' | sort | xargs)
  [[ $built == "libarcut.a libarcut_native.a" ]] || fail "more than the libraries was built: $built"
  cmake --install build --prefix theirs >/dev/null
  [[ ! -e theirs ]] || fail "the outside project's install takes our files"
}

# QEMU's Opteron_G1 is the first x86-64 processor: it has nothing newer than SSE3.
case_archive() {
  cpack --config "$build_folder/CPackConfig.cmake" -B "$scratch" >/dev/null
  tar -xf arcut-*.tar.gz --strip-components 1
  grep -q CLI11 share/doc/arcut/NOTICE || fail "the archive lacks the notices"
  local oldest=() data=$source_folder/datasets/bundled/wisconsin.csv features
  if [[ $(uname -m) == x86_64 ]]; then oldest=(qemu-x86_64 -cpu Opteron_G1); fi
  for features in linear kernel; do
    "${oldest[@]}" bin/arcut train "$data" --labels Class --features "$features" --scaling standard --lambda 0.001 -o model.json
    "${oldest[@]}" bin/arcut eval model.json "$data" | grep -E '^Hamming loss +0\.0[0-4]' || fail "it has not learned"
  done
}

# `build` makes the source distribution, and the wheel from that alone. Unoptimised, the library builds much sooner.
case_source_distribution() {
  local python=${PYTHON:-python3}
  mkdir checkout
  git -C "$source_folder" ls-files -z --cached --others --exclude-standard |
    tar -C "$source_folder" --null --ignore-failed-read -T - -c | tar -C checkout -x
  CMAKE_BUILD_TYPE=None "$python" -m build --no-isolation --outdir dist checkout >build.log 2>&1 || fail "$(tail -n 30 build.log)"
  rm -r checkout
  unzip -p dist/*.whl '*.dist-info/*NOTICE' | grep -q pybind11 || fail "the wheel lacks the notices"
  "$python" -m venv --system-site-packages --without-pip environment
  environment/bin/python -m pip install --quiet --no-index dist/*.whl
  environment/bin/python -c "import arcut; assert arcut.best_labelling([2, -1], [[0, 1]], 3).tolist() == [1, 1]"
}

case_command_line_docs() {
  samples guides/command-line.md sh
  ln -s "$source_folder/datasets" datasets
  local count
  count=$(find . -name 'sample*.sh' | wc -l)
  for ((n = 1; n <= count; n++)); do PATH=$build_folder:$PATH bash -euxo pipefail "sample$n.sh"; done

  samples walk-through.md sh
  samples walk-through.md text
  PATH=$build_folder:$PATH bash -euo pipefail sample1.sh | tail -n 2 | diff sample1.text - ||
    fail "the walk-through does not print what the page says"
}

"case_$1"
