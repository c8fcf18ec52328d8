#!/bin/bash
# Compiles the one gpu.module or gpu.launch of a file into a code object.
# LLVM 22's tools must be first in PATH.
set -euo pipefail
if (($# < 4 || $# > 5)); then
  echo "usage: $0 PLUGIN_FOLDER CHIP INPUT.mlir OUTPUT.hsaco [PASS_OPTIONS]" >&2
  exit 2
fi
plugin=$1/WaveLowerMLIR.so chip=$2 input=$3 output=$4 options=${5-}

module=$(mlir-opt "$input" --load-dialect-plugin="$plugin" --load-pass-plugin="$plugin" \
  --pass-pipeline="builtin.module(gpu-kernel-outlining,
    gpu.module(convert-wave-to-llvm, convert-scf-to-cf,
      convert-gpu-to-rocdl{chipset=$chip use-bare-ptr-memref-call-conv},
      reconcile-unrealized-casts),
    wave-attach-target{chip=$chip O=3 wave-lower={$options}},
    gpu-module-to-binary{format=bin})")

# The code object is a string in the output. MLIR writes a byte as \\ or \XX.
bytes=$(sed -n '/gpu.binary/{s/.*bin = "\([^"]*\)".*/\1/; s/\\\\/\\5C/g; s/\\/\\x/g; p}' \
  <<<"$module")
if [[ -z $bytes || $bytes == *$'\n'* ]]; then
  echo "$0: $input must have exactly one gpu.module or gpu.launch" >&2
  exit 1
fi
printf %b "$bytes" >"$output"
