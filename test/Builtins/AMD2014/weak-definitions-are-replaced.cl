// The 2014 runtime defines its functions weak, and a kernel gets ours instead.
// The definitions here give wrong results on purpose.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 70 --local 70 \
// DEFINE:   --arg pipe:i32:3 --arg zero:i32:1 \
// DEFINE:   --print 0:pipe:i32 --print 1 | FileCheck %s
// RUN: %wavecl -mcpu=gfx90a -O0 %s -o %t && %{run}
// RUN: %wavecl -mcpu=gfx1100 -O3 %s -o %t && %{run}
// CHECK: arg 0: pipe with 3 of 3 packets: 690 690 690
// CHECK: arg 1: 67

#include "Inputs/amd2014.h"

__attribute__((weak, always_inline)) int
__write_pipe_internal_4(global void *p, void *packet) {
  return 0;
}

__attribute__((overloadable, weak, always_inline)) int
work_group_broadcast(int value, size_t id) {
  return value;
}

kernel void k(global void *p, global int *refused) {
  int packet = work_group_broadcast((int)get_local_id(0) * 10, 69);
  if (__write_pipe_internal_4(p, &packet))
    atomic_inc(refused);
}
