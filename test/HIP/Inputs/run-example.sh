#!/bin/sh
# Usage: run-example.sh PROGRAM
# Takes the gfx90a code out of a build of examples/hip, prints it, and runs its kernel.
set -e
llvm-objcopy --dump-section .hip_fatbin="$1.bundle" "$1" /dev/null
clang-offload-bundler --unbundle --type=o --targets=hipv4-amdgcn-amd-amdhsa--gfx90a \
  --input="$1.bundle" --output="$1.hsaco"
llvm-objdump -d "$1.hsaco"
wavelower-sim "$1.hsaco" --kernel row_sums --global 64 --local 64 \
  --arg iota:f32:64 --arg zero:f32:2 --print 1
