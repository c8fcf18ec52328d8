// Beignet's atomics, and its numbers for the memory orders.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

enum { RELAXED, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST };

#define GEN(NAME) __gen_ocl_atomic_##NAME

#define UPDATE(NAME)                                                           \
  int GEN(NAME##32)(volatile atomic_int *, int, int, int);                     \
  long GEN(NAME##64)(volatile atomic_long *, long, int, int);
UPDATE(exchange)
UPDATE(fetch_add)
UPDATE(fetch_sub)
UPDATE(fetch_and)
UPDATE(fetch_or)
UPDATE(fetch_xor)
UPDATE(fetch_imin)
UPDATE(fetch_imax)
UPDATE(fetch_umin)
UPDATE(fetch_umax)

#define COMPARE_EXCHANGE(NAME)                                                 \
  int GEN(NAME##32)(volatile atomic_int *, int, int, int, int, int);           \
  long GEN(NAME##64)(volatile atomic_long *, long, long, int, int, int);
COMPARE_EXCHANGE(compare_exchange_strong)
COMPARE_EXCHANGE(compare_exchange_weak)

float GEN(exchangef)(volatile atomic_int *, float, int, int);
float GEN(fetch_addf)(volatile atomic_int *, float, int, int);

#define OLD(NAME, ...)                                                         \
  __attribute__((overloadable)) uint GEN(NAME)(global uint *, ##__VA_ARGS__);  \
  __attribute__((overloadable)) uint GEN(NAME)(local uint *, ##__VA_ARGS__);
OLD(add, uint)
OLD(sub, uint)
OLD(and, uint)
OLD(or, uint)
OLD(xor, uint)
OLD(xchg, uint)
OLD(imin, uint)
OLD(imax, uint)
OLD(umin, uint)
OLD(umax, uint)
OLD(inc)
OLD(dec)
OLD(cmpxchg, uint, uint)
