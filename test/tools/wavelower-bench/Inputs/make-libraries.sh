#!/bin/sh
# Usage: make-libraries.sh DIR [CLANG-FLAG...]
# Builds library.cl into a folder that clang takes for the ROCm device libraries.
set -e
folder=$1
shift
compile="clang -cl-std=CL2.0 -target amdgcn-amd-amdhsa -nogpulib -O1 -c -emit-llvm -x cl"
mkdir -p "$folder"
$compile "$@" "$(dirname "$0")/library.cl" -o "$folder/opencl.bc"
$compile /dev/null -o "$folder/ockl.bc"
for name in ocml hip oclc_isa_version_90a oclc_abi_version_500 oclc_abi_version_600; do
  cp "$folder/ockl.bc" "$folder/$name.bc"
done
for switch in wavefrontsize64 daz_opt finite_only unsafe_math correctly_rounded_sqrt; do
  cp "$folder/ockl.bc" "$folder/oclc_${switch}_on.bc"
  cp "$folder/ockl.bc" "$folder/oclc_${switch}_off.bc"
done
