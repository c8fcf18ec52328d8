// Each pair of groups plays one round, on lines of its own. The plugin is not
// involved: these are clang's own atomics and fences.

#define LINE 32
#define ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define LOAD(p) __opencl_atomic_load((global atomic_int *)(p), memory_order_relaxed, memory_scope_device)
#define STORE(p, v) __opencl_atomic_store((global atomic_int *)(p), v, memory_order_relaxed, memory_scope_device)
#define FENCE(bit, order) if (FENCES & bit) __builtin_amdgcn_fence(order, "agent"); else __asm volatile("" ::: "memory")

// Weak outcome: the flag is seen, and the message is not.
kernel void message_passing(global int *memory, global int *weak) {
  global int *message = memory + GROUP / 2 * 2 * LINE + ITEM, *flag = message + LINE;
  if (GROUP % 2) {
    *message = 1;
    FENCE(1, __ATOMIC_RELEASE);
    STORE(flag, 1);
    return;
  }
  // This may leave the old message in a cache, without reading the message itself.
  int beside = message[1];
  while (LOAD(flag) == beside) {}
  FENCE(2, __ATOMIC_ACQUIRE);
  if (*message == 0)
    *weak = 1;
}

// Weak outcome: neither sees the other's store.
kernel void store_buffering(global int *memory, global int *weak) {
  global int *pair = memory + GROUP / 2 * 2 * LINE + ITEM;
  STORE(pair + GROUP % 2 * LINE, 1);
  FENCE(3, __ATOMIC_SEQ_CST);
  if (LOAD(pair + (1 - GROUP % 2) * LINE) == 0 &&
      __opencl_atomic_fetch_add((global atomic_int *)pair + 1, 1, memory_order_relaxed, memory_scope_device))
    *weak = 1;
}

// No fence reaches the scalar cache.
kernel void scalar_cache(global int *memory, global int *weak, constant int *same) {
  uint first = GROUP / 2 * 2 * LINE;
  if (GROUP % 2) {
    memory[first] = 1;
    FENCE(1, __ATOMIC_RELEASE);
    STORE(memory + first + LINE, 1);
    return;
  }
  int beside = same[first + 1], seen;
  while ((seen = LOAD(memory + first + LINE)) == beside) {}
  FENCE(2, __ATOMIC_ACQUIRE);
  if (same[first + __builtin_amdgcn_readfirstlane(seen - 1)] == 0)
    *weak = 1;
}
