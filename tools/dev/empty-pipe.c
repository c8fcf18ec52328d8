//===- empty-pipe.c - Writes the demo's pipe to standard output -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/pipe.h"
#include <stdio.h>

enum { Capacity = 16 };

int main(void) {
  char Pipe[WAVELOWER_PIPE_HEADER_SIZE + Capacity * sizeof(int32_t)] = {0};
  wavelower_pipe_init(Pipe, Capacity);
  return fwrite(Pipe, sizeof Pipe, 1, stdout) != 1;
}
