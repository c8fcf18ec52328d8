// Debian's libclc packages share a folder, so LLVM 19 may find that of 22. Only a
// kernel that needs the library fails, and the message says why.
// REQUIRES: !llvm-22 && !libclc
// RUN: wavelower-cc -mcpu=gfx90a %S/Inputs/sum.cl -o %t
// RUN: not wavelower-cc -mcpu=gfx90a %s -o %t 2>&1 | FileCheck %s
// CHECK: nothing defines 'tan'; libclc was not linked ({{.*(is for LLVM 22, which clang .. cannot read|No such file or directory)}}): name another with --libclc=DIR

kernel void k(global float *data) { *data = tan(*data); }
