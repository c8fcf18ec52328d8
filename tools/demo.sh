#!/usr/bin/env bash
# Builds WaveLower, compiles examples/pipe.cl with it and runs the result on the
# simulator.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Prints a command, then runs it.
show() {
  printf '$ %s\n' "$*"
  "$@"
}

# Prints the calls to builtins in the IR on standard input.
builtin_calls() {
  grep -oP 'call .*?@\K(_Z|__(?!clang))\w+' | "$llvm/llvm-cxxfilt" | sort -u | sed 's/^/  /'
}

install_packages libclc-22
build default WaveLower wavelower-cc wavelower-sim
PATH=$PWD/build/bin:$PATH
out=build/demo
mkdir -p $out

heading "The kernels: examples/pipe.cl"
cat examples/pipe.cl

heading "Clang alone leaves these calls to a device library"
"$llvm/clang" -cl-std=CL2.0 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O0 \
  -S -emit-llvm examples/pipe.cl -o - | builtin_calls

heading "WaveLower expands them in place"
show wavelower-cc -mcpu=gfx90a examples/pipe.cl -o $out/pipe.hsaco
"$llvm/llvm-objdump" --disassemble-symbols=produce,consume --no-leading-addr \
  $out/pipe.hsaco | sed 's| *//.*||' >$out/pipe.s
echo "Calls left: $(grep -c s_swappc $out/pipe.s || true)." \
  "The atomics, barriers and lane operations in $out/pipe.s:"
grep -E '^<(produce|consume)>|atomic|barrier|ds_|lane|mbcnt|bcnt' $out/pipe.s

heading "On the simulator, 32 work-items produce into a pipe of 16 packets"
"$llvm/clang" -Iinclude tools/dev/empty-pipe.c -o $out/empty-pipe
$out/empty-pipe >$out/pipe.bin
show wavelower-sim $out/pipe.hsaco --kernel produce --global 32 --local 32 \
  --arg buffer:$out/pipe.bin --print 0:pipe:i32

heading "A second kernel consumes them: the packets, then their sum"
show wavelower-sim $out/pipe.hsaco --kernel consume --global 16 --local 16 \
  --arg buffer:$out/pipe.bin --arg zero:i32:16 --arg zero:i32:1 --print 1 --print 2
