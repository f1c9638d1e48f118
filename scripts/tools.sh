# shellcheck shell=bash
# What each job needs. An entry is a Debian package, or COMMAND=PACKAGE where the command on PATH will do.

core_tools="cmake=cmake ninja=ninja-build libeigen3-dev nlohmann-json3-dev libfast-float-dev libutfcpp-dev
  librapidxml-dev"
tools_for() {
  case $1 in
    web) echo "$core_tools emcmake=emscripten node=nodejs npm=npm" ;;
    manual) echo "mkdocs=mkdocs mkdocs-material" ;;
    reference) echo "doxygen=doxygen python3-pygments python3-sklearn" ;;
    native) echo "$core_tools c++=g++ libcli11-dev libpng-dev libjpeg-dev libexif-dev" ;;
    tests) echo "libgtest-dev libgmock-dev googletest locales chromium=chromium fonts-liberation curl=curl" ;;
    lint) echo "git=git clang-format=clang-format $TIDY=$TIDY shellcheck=shellcheck
      flake8=flake8 mypy=mypy" ;;
    all) echo "git=git clang++=clang libclang-rt-dev qemu-x86_64=qemu-user unzip=unzip firefox-esr=firefox-esr
      WebKitWebDriver=webkit2gtk-driver xvfb-run=xvfb xauth sphinx-build=python3-sphinx
      pdftotext=poppler-utils rsvg-convert=librsvg2-bin" ;;
    python) echo "python3-dev python3-pip python3-setuptools python3-wheel python3-pybind11" ;;
    python-tests) echo "python3-venv python3-pytest python3-sklearn python3-pandas python3-matplotlib
      python3-networkx python3-pil python3-build" ;;
    accuracy) echo "Rscript=r-base-core r-cran-mlbench r-cran-kernlab r-cran-modeldata" ;;
    bench) echo "pkg-config=pkgconf libmaxflow-dev liblemon-dev libboost-dev coinor-libclp-dev liblinear-dev
      python3-sklearn python3-pandas python3-opencv python3-liac-arff" ;;
  esac
}

on_debian() {
  grep -qs '^ID=debian' /etc/os-release
}

# Debian's packages serve only its own Python, which need not be the first on PATH.
if on_debian; then export PYTHON=/usr/bin/python3; else export PYTHON=python3; fi

# From version 22 it skips the system's headers, which halves its time.
if on_debian; then export TIDY=clang-tidy-22; else export TIDY=clang-tidy; fi

install_packages() {
  local as_root=()
  if ((EUID != 0)); then as_root=(sudo); fi
  echo "Installing $*" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

install_node_modules() {
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    npm ci --include=dev --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock.json
  fi
}

# need JOB...: away from Debian only commands are checked here, and CMake names a missing library.
need() {
  local job entry commands="" packages=()
  for job in "$@"; do
    for entry in $(tools_for "$job"); do
      if [[ $entry == *=* ]]; then
        if command -v "${entry%=*}" >/dev/null; then continue; fi
        commands+=" ${entry%=*}"
      elif ! on_debian || [[ $(dpkg-query -W -f '${db:Status-Status}' "$entry" 2>/dev/null) == installed ]]; then
        continue
      fi
      packages+=("${entry#*=}")
    done
  done
  if ((${#packages[@]} > 0)); then
    if ! on_debian; then
      echo "dev: install these and put them on PATH:$commands" >&2
      exit 1
    fi
    install_packages "${packages[@]}"
  fi
  install_node_modules
}
