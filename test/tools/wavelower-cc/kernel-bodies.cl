// Clang 22 exports a copy of each kernel's body. Only an object, whose kernels
// another file may call, needs it.
// REQUIRES: llvm-21-or-later
// RUN: wavelower-cc -mcpu=gfx90a -c %s -o %t && llvm-nm %t | grep __clang_ocl_kern_imp_k
// RUN: wavelower-cc -mcpu=gfx90a %s -o %t
// RUN: llvm-nm %t | FileCheck %s --implicit-check-not=__clang_ocl_kern_imp
// CHECK: k.kd

kernel void k(global int *data) { data[get_global_id(0)] = 1; }
