//===- pipe-layout.c - Prints a pipe's layout as JSON ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/pipe.h"
#include <stdio.h>

#define PRINT_FIELD(Name)                                                      \
  printf("\"" #Name "\": [%zu, %zu], ",                                        \
         offsetof(struct WaveLowerPipeHeader, Name), sizeof Header.Name)

int main(void) {
  struct WaveLowerPipeHeader Header;
  printf("{");
  PRINT_FIELD(ReadIndex);
  PRINT_FIELD(WriteIndex);
  PRINT_FIELD(Capacity);
  printf("\"HeaderSize\": %d}\n", WAVELOWER_PIPE_HEADER_SIZE);
  return 0;
}
