// A size or an alignment that no packet can have would corrupt the pipe.

// RUN: not %wavecl -mcpu=gfx90a -c %s -o %t 2>&1 | FileCheck %s

#include "Inputs/amd2014.h"

int __read_pipe_internal_8(global void *);

kernel void k(global void *p, global char *data) {
  // CHECK-DAG: cannot lower __write_pipe_internal_user: -1 is not a valid packet size
  __write_pipe_internal_user(p, data, -1, 1);
  // CHECK-DAG: cannot lower __read_pipe_internal_user: 3 is not a valid packet alignment
  __read_pipe_internal_user(p, data, 6, 3);
  // CHECK-DAG: cannot lower __read_pipe_internal_8: the builtin cannot have the signature
  __read_pipe_internal_8(p);
}
