// A private packet must not end up in scratch memory, whatever its size and
// alignment, and no slot may cost a 64-bit division.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s
// RUN: %emit_ir -mcpu=gfx90a %s | not grep -E '(urem|udiv) i64'

// CHECK-COUNT-4: scratch=0;
#define KERNEL(NAME, ...)                                                      \
  typedef struct {                                                             \
    __VA_ARGS__;                                                               \
  } NAME##_t;                                                                  \
  kernel void NAME(read_only pipe NAME##_t in, write_only pipe NAME##_t out) { \
    NAME##_t packet;                                                           \
    if (read_pipe(in, &packet) == 0) {                                         \
      packet.last++;                                                           \
      write_pipe(out, &packet);                                                \
    }                                                                          \
  }

KERNEL(odd, char first[6], last)
KERNEL(halves, short first[4], last)
KERNEL(padded, double first; char last)
KERNEL(large, float16 first; int last)
