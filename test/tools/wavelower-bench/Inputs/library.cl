// Stands in for the ROCm device libraries. With -DSTEP=2 it is wrong.
#ifndef STEP
#define STEP 1
#endif
#define BUILTIN __attribute__((overloadable))

BUILTIN size_t get_local_id(uint dimension) { return __builtin_amdgcn_workitem_id_x(); }

BUILTIN uint atomic_inc(volatile global uint *counter) {
  return __atomic_fetch_add(counter, STEP, __ATOMIC_RELAXED);
}

BUILTIN uint hadd(uint x, uint y) { return ((ulong)x + y) / 2; }
