// A build system trusts the exit status, and may trust a file that exists.
// Opt exits at once on any error, which leaves the file that it opened empty.

// RUN: rm -f %t.hsaco %t.o %t.out.ll
// RUN: not %wavecl -mcpu=gfx90a -O2 %s -o %t.hsaco 2>&1 | FileCheck %s
// RUN: not %wavecl -mcpu=gfx90a -O2 -flto -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %plaincl -mcpu=gfx90a -S -emit-llvm %s -o %t.ll
// RUN: not %lower %t.ll -o %t.out.ll 2>&1 | FileCheck %s
// RUN: test ! -e %t.hsaco && test ! -e %t.o && test ! -s %t.out.ll

// CHECK: error: {{.*}}wave-lower: in 'faulty': cannot lower barrier
kernel void faulty(void) { barrier(64); }
