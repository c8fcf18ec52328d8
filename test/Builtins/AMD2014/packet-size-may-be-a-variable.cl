// Unlike clang's builtins, the "user" functions are ordinary ones, so their
// size and alignment need not be constants.

// REQUIRES: simulator
// RUN: %wavecl -mcpu=gfx1030 -O2 %s -o %t
// RUN: wavelower-sim %t --kernel k --global 1 --local 1 --arg pipe:3:4 \
// RUN:   --arg iota:u8:9 --arg u64:3 --arg u64:1 --print 0:pipe:3 | FileCheck %s
// CHECK: pipe with 2 of 4 packets: 030405 000102

#include "Inputs/amd2014.h"

kernel void k(global void *p, global char *data, ulong size, ulong align) {
  size_t id = __reserve_write_pipe_internal_user(p, 2, size);
  __write_pipe_reserved_internal_user(p, id, 1, data, size, align);
  __write_pipe_reserved_internal_user(p, id, 0, data + size, size, align);
  __commit_write_pipe_internal_user(p, id, size);
}
