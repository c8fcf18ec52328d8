#!/usr/bin/env bash
# Builds everything against LLVM 22 and 19, and runs the tests of both. Of the
# execution tests, 19 runs a sample.
# Arguments go to lit, as in: tools/check.sh --filter pipe

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages clang-19 libclang-19-dev llvm-19-dev llvm-19-tools lld-19 libclc-22 \
  libmlir-22-dev mlir-22-tools clang-14 llvm-spirv-15 \
  spin gcc git libzstd-dev zlib1g-dev libgtest-dev libgmock-dev python3-yaml \
  libamdhip64-dev librocprim-dev rocm-device-libs clang-tools-19 clang-tools-22 libclang-rt-22-dev \
  opencl-c-headers ocl-icd-libopencl1 clinfo python3-pyopencl pocl-opencl-icd
build default
build llvm-19
run_tests build "$@"
sample=(-Dsample --filter-out ':: Model/')
# The sample may lack the tests that are asked for.
[[ $* != *--filter* ]] || sample=()
run_tests build-19 "${sample[@]}" "$@"
# shellcheck disable=SC2119 # The arguments were for lit.
report
