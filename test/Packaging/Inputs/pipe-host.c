//===- pipe-host.c - A host program that uses wavelower/pipe.h ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/pipe.h"
#include <assert.h>
#include <stdio.h>

/// Given "count", counts the packets in the pipe on standard input.
/// Otherwise writes an empty pipe for eight ints to standard output.
int main(int Argc, char **Argv) {
  assert(wavelower_pipe_size(0, 8) == 0 && wavelower_pipe_size(4, 0) == 0);
  assert(wavelower_pipe_size(SIZE_MAX / 2, 2) == 0);

  char Pipe[160];
  assert(wavelower_pipe_size(sizeof(int), 8) == sizeof Pipe);
  memset(Pipe, -1, sizeof Pipe);
  if (Argc == 1 || strcmp(Argv[1], "count") != 0) {
    wavelower_pipe_init(Pipe, 8);
    return fwrite(Pipe, sizeof Pipe, 1, stdout) != 1;
  }
  if (fread(Pipe, sizeof Pipe, 1, stdin) != 1)
    return 1;
  printf("%d packets\n", (int)wavelower_pipe_num_packets(Pipe));
  return 0;
}
