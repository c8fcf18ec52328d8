# shellcheck shell=bash
# Shared by demo.sh, check.sh and .ci/run, which source it. It leaves the
# checkout as the current folder.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

llvm=/usr/lib/llvm-22/bin

heading() {
  printf '\n== %s\n' "$*"
}

# Installs what every build needs and the named Debian packages, if missing.
install_packages() {
  local package missing=() as_root=()
  for package in cmake ninja-build python3 clang-22 libclang-22-dev llvm-22-dev \
    llvm-22-tools lld-22 "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  heading "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  heading "Building ${*:-everything} (preset $preset)"
  cmake --preset "$preset" --log-level=WARNING >/dev/null &&
    cmake --build --preset "$preset" --parallel "$(nproc)" --target "${@:-all}"
}

reports=()

# run_tests BUILD_FOLDER [LIT_OPTION...]
run_tests() {
  local folder=$1
  shift
  heading "Testing $folder"
  rm -f "$folder/results.json"
  "$llvm/lit" -sv --ignore-fail -o "$folder/results.json" "$@" "$folder/test"
  reports+=("$folder/results.json")
}

# report [OPTION...]: lists what was skipped, prints the totals, and fails if a test did.
report() {
  python3 tools/dev/summarize-tests.py "$@" "${reports[@]}"
}
