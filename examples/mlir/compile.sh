#!/bin/bash
# Compiles a file that holds one gpu.module into a code object.
# LLVM 22's tools must be first in PATH.
set -euo pipefail
if [ $# -ne 4 ]; then
  echo "usage: $0 PLUGIN_FOLDER CHIP INPUT.mlir OUTPUT.hsaco" >&2
  exit 2
fi
plugins=$1 chip=$2 input=$3 output=$4

# mlir-translate skips a nested gpu.module, so sed unwraps it.
mlir-opt "$input" \
    --load-dialect-plugin="$plugins/WaveLowerMLIR.so" \
    --load-pass-plugin="$plugins/WaveLowerMLIR.so" \
    --pass-pipeline="builtin.module(gpu.module(convert-wave-to-llvm, convert-scf-to-cf,
        convert-gpu-to-rocdl{chipset=$chip use-bare-ptr-memref-call-conv},
        reconcile-unrealized-casts))" |
  sed '/^module /d; /^}/d' |
  mlir-translate --no-implicit-module --mlir-to-llvmir |
  opt -mtriple=amdgcn-amd-amdhsa -mcpu="$chip" -O3 -load-pass-plugin "$plugins/WaveLower.so" |
  clang -target amdgcn-amd-amdhsa -mcpu="$chip" -nogpulib -O3 -Xclang -disable-llvm-passes \
      -x ir - -o "$output"
