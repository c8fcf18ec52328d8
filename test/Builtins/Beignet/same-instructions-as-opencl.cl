// Each of Beignet's names is the OpenCL function with the same operator,
// signedness, order and scope. This chip shows orders and scopes in its code.

// RUN: %python %root/test/Inputs/same_instructions.py %wavecl -mcpu=gfx942 -O3 %s

#include "Inputs/beignet.h"

#ifdef OPENCL
#define PICK(BEIGNET, STANDARD) STANDARD
#else
#define PICK(BEIGNET, STANDARD) BEIGNET
#endif

#define SIZED(NAME, BITS, STANDARD, T, NUMBER, ORDER, SCOPE)                   \
  kernel void NAME##BITS(global void *p, global T *v) {                        \
    *v = PICK(GEN(NAME##BITS)(p, *v, NUMBER, memory_scope_##SCOPE),            \
              atomic_##STANDARD##_explicit((global atomic_##T *)p, *v,         \
                                           memory_order_##ORDER,               \
                                           memory_scope_##SCOPE));             \
  }
#define BOTH(NAME, STANDARD, U, ...)                                           \
  SIZED(NAME, 32, STANDARD, U##int, __VA_ARGS__)                               \
  SIZED(NAME, 64, STANDARD, U##long, __VA_ARGS__)

BOTH(exchange, exchange, , RELAXED, relaxed, device)
BOTH(fetch_add, fetch_add, , ACQUIRE, acquire, device)
BOTH(fetch_sub, fetch_sub, , RELEASE, release, device)
BOTH(fetch_and, fetch_and, , ACQ_REL, acq_rel, device)
BOTH(fetch_or, fetch_or, , SEQ_CST, seq_cst, device)
BOTH(fetch_xor, fetch_xor, , ACQ_REL, acq_rel, all_svm_devices)
BOTH(fetch_imin, fetch_min, , ACQ_REL, acq_rel, work_group)
BOTH(fetch_imax, fetch_max, , ACQ_REL, acq_rel, sub_group)
BOTH(fetch_umin, fetch_min, u, RELAXED, relaxed, device)
BOTH(fetch_umax, fetch_max, u, RELAXED, relaxed, device)

kernel void floats(global void *p, global float *v) {
  global atomic_float *f = p;
  v[0] = PICK(GEN(exchangef)(p, v[0], SEQ_CST, memory_scope_device),
              atomic_exchange(f, v[0]));
  v[1] = PICK(GEN(fetch_addf)(p, 0, SEQ_CST, memory_scope_device),
              atomic_load(f));
}

#define RELAXED_ONE(NAME, STANDARD, T, ...)                                    \
  kernel void old_##NAME(global uint *g, local uint *l, uint v, uint w) {      \
    g[1] = PICK(GEN(NAME)(g, ##__VA_ARGS__),                                   \
                atomic_##STANDARD((global T *)g, ##__VA_ARGS__));              \
    g[2] = PICK(GEN(NAME)(l, ##__VA_ARGS__),                                   \
                atomic_##STANDARD((local T *)l, ##__VA_ARGS__));               \
  }
RELAXED_ONE(add, add, uint, v)
RELAXED_ONE(sub, sub, uint, v)
RELAXED_ONE(and, and, uint, v)
RELAXED_ONE(or, or, uint, v)
RELAXED_ONE(xor, xor, uint, v)
RELAXED_ONE(xchg, xchg, uint, v)
RELAXED_ONE(imin, min, int, (int)v)
RELAXED_ONE(imax, max, int, (int)v)
RELAXED_ONE(umin, min, uint, v)
RELAXED_ONE(umax, max, uint, v)
RELAXED_ONE(inc, inc, uint)
RELAXED_ONE(dec, dec, uint)
RELAXED_ONE(cmpxchg, cmpxchg, uint, v, w)
