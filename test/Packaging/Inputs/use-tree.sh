#!/usr/bin/env bash
# use-tree.sh PREFIX: compiles and runs the example with the WaveLower there.
set -euo pipefail
prefix=$(realpath "$1")
PATH=$prefix/bin:$PATH

wavelower-cc --version | grep -Fx "plugin: $prefix/lib/WaveLower.so"
wavelower-cc -mcpu=gfx1100 "$prefix/share/wavelower/examples/pipe.cl" -o pipe.hsaco
wavelower-sim pipe.hsaco --kernel produce --global 8 --local 8 --arg pipe:i32:4 \
  --print 0:pipe:i32 | grep -Fx 'arg 0: pipe with 3 of 4 packets: 0 9 36'
