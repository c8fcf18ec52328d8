# REQUIRES: simulator
# RUN: %python %s
"""Atomics as synchronisation: a flag has one winner and makes a lock, and a fence publishes the
data stored before it. Each would hang or lose counts if an access were moved or dropped."""
from harness.checks import require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UINT

SOURCE = """
kernel void elect(global atomic_flag *flag, global uint *wins) {
  local atomic_flag group_flag;
  if (get_local_id(0) == 0)
    atomic_flag_clear(&group_flag);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!atomic_flag_test_and_set(flag))
    atomic_inc(&wins[0]);
  if (!atomic_flag_test_and_set_explicit(&group_flag, memory_order_relaxed,
                                         memory_scope_work_group))
    atomic_inc(&wins[1 + get_group_id(0)]);
}

// One lane of each wave takes the lock, since lanes of a wave cannot wait for each other.
kernel void count_under_lock(global atomic_flag *lock, global uint *count, int zero) {
  if (get_sub_group_local_id() != 0)
    return;
  for (int turn = 0; turn < 3; turn++) {
    while (atomic_flag_test_and_set_explicit(lock, (memory_order)(memory_order_acquire + zero))) {
    }
    *count += 1;
    if (turn == 1)
      atomic_flag_clear_explicit(lock, memory_order_release, memory_scope_device);
    else
      atomic_flag_clear_explicit(lock, (memory_order)(memory_order_release + zero));
  }
}

// Each group waits for the one before it.
kernel void relay(global atomic_uint *turn, global uint *values) {
  uint group = get_group_id(0);
  if (get_local_id(0) != 0)
    return;
  while (atomic_load_explicit(turn, memory_order_relaxed) != group) {
  }
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
  values[group + 1] = values[group] * 3 + 1;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  atomic_store_explicit(turn, group + 1, memory_order_relaxed);
}
"""
GROUPS, GROUP_SIZE = 6, 128
GRID = Grid((GROUPS * GROUP_SIZE,), (GROUP_SIZE,))

for configuration in configurations():
    for program in compiled(SOURCE, configuration):
        wins = UINT.buffer([0] * (1 + GROUPS))
        program.launch("elect", GRID, UINT.buffer([0]), wins)
        require_equal("winners", UINT.unpack(wins), [1] * (1 + GROUPS))

        lock, count = UINT.buffer([0]), UINT.buffer([0])
        program.launch("count_under_lock", GRID, lock, count, UINT.pack([0]))
        require_equal("lock and count", UINT.unpack(lock + count),
                      [0, 3 * GRID.slots // program.wave_size])

        values = UINT.buffer([0] * (1 + GROUPS))
        program.launch("relay", GRID, UINT.buffer([0]), values)
        require_equal("relayed values", UINT.unpack(values),
                      [(3 ** index - 1) // 2 for index in range(1 + GROUPS)])
