#!/usr/bin/env bash
# same-code.sh PLUGIN CLANG...: fails unless each benchmark kernel has the same
# instructions from that clang, which links a library, as from one that links none.
set -euo pipefail
kernels=$(dirname "$0")/../../../tools/wavelower-bench/kernels
plugin=$1
shift

# How often each function has each mnemonic: order and registers may differ.
mnemonics() {
  cat "$kernels"/*.cl | "$@" -O3 -fpass-plugin="$plugin" -S -x cl - -o - |
    awk '/^[a-z_0-9]+:/ { name = $1 } /^\t[a-z]/ { print name, $1 }' | sort | uniq -c
}

for chip in gfx90a gfx1100; do
  alone=$(mnemonics clang -cl-std=CL2.0 -target amdgcn-amd-amdhsa -nogpulib -mcpu=$chip)
  beside=$(mnemonics "$@" -mcpu=$chip)
  grep -q 'pipe_write: global_atomic_add' <<<"$alone"
  diff --label $chip --label "with the library" -u <(echo "$alone") <(echo "$beside")
done
