// The 2014 names reach the lowerings that clang's names do.

// RUN: %python %root/test/Inputs/same_instructions.py %wavecl -mcpu=gfx90a -O3 %s

#include "Inputs/amd2014.h"

#ifdef OPENCL
#define PIPE(END, T) END##_only pipe T
#define ID reserve_id_t
#define CALL(NAME, SUFFIX, ...) NAME(__VA_ARGS__)
#define INDEXED(END, SUFFIX, ...) END##_pipe(__VA_ARGS__)
#define IS_VALID is_valid_reserve_id
#define IF_USER(...)
#else
#define PIPE(END, T) global void *
#define ID size_t
#define CALL(NAME, SUFFIX, ...) __##NAME##_internal_##SUFFIX(__VA_ARGS__)
#define INDEXED(END, SUFFIX, ...) CALL(END##_pipe_reserved, SUFFIX, __VA_ARGS__)
#define IS_VALID __is_valid_reserve_id
#define IF_USER(...) , __VA_ARGS__
#endif

#define RESERVING(WHO, END, T, SUFFIX, SIZE, SIZE_AND_ALIGN)                   \
  kernel void WHO##END##SUFFIX(PIPE(END, T) p, global T *data, uint n) {       \
    ID id = CALL(WHO##reserve_##END##_pipe, SUFFIX, p, n SIZE);                \
    if (!IS_VALID(id))                                                         \
      return;                                                                  \
    INDEXED(END, SUFFIX, p, id, n - 1, data SIZE_AND_ALIGN);                   \
    CALL(WHO##commit_##END##_pipe, SUFFIX, p, id SIZE);                        \
  }
#define SINGLE(END, T, SUFFIX, SIZE_AND_ALIGN)                                 \
  kernel void one_##END##SUFFIX(PIPE(END, T) p, global T *data,                \
                                global int *status) {                          \
    *status = CALL(END##_pipe, SUFFIX, p, data SIZE_AND_ALIGN);                \
  }

SINGLE(read, int, 4, )
SINGLE(write, long16, 128, )
SINGLE(write, Odd, user, IF_USER(6, 2))
RESERVING(, write, int, 4, , )
RESERVING(, read, Odd, user, IF_USER(6), IF_USER(6, 2))
RESERVING(sub_group_, read, long16, 128, , )
RESERVING(sub_group_, write, Odd, user, IF_USER(6), IF_USER(6, 2))
RESERVING(work_group_, write, int, 4, , )
RESERVING(work_group_, read, Odd, user, IF_USER(6), IF_USER(6, 2))

kernel void sizes(PIPE(read, int) p, PIPE(write, Odd) q, global uint *out) {
  out[0] = CALL(get_pipe_num_packets, 4, p);
  out[1] = CALL(get_pipe_max_packets, user, q IF_USER(6));
}
