// Counts keys in an open-addressed hash table, and keeps the table's load.
//
// bench: global 4096
// bench: local 256
// bench: barriers 2
// bench: buffer u32 4000 fill=1..3000
// bench: value u32 4000
// bench: buffer u32,u32 8192 order=any
// bench: value u32 8191
// bench: buffer u32 1
// bench: buffer u32 1

#define EMPTY 0
#define MAX_PROBES 128

typedef struct { atomic_uint key, count; } Entry;

static uint hash(uint key) {
  key *= 0x9e3779b1;
  key ^= key >> 15;
  key *= 0x2c1b3c6d;
  return key ^ key >> 13;
}

kernel void hash_insert(global const uint *keys, uint key_count, global Entry *table, uint mask,
                        global atomic_uint *load, global atomic_uint *must_grow) {
  uint is_new = 0;
  bool pending = get_global_id(0) < key_count;
  uint key = pending ? keys[get_global_id(0)] : EMPTY;

  for (uint probe = 0; pending && probe < MAX_PROBES; probe++) {
    global Entry *entry = &table[(hash(key) + probe) & mask];
    uint found = EMPTY;
    is_new = atomic_compare_exchange_strong_explicit(&entry->key, &found, key, memory_order_relaxed,
                                                     memory_order_relaxed, memory_scope_device);
    if (is_new || found == key) {
      atomic_fetch_add_explicit(&entry->count, 1, memory_order_relaxed, memory_scope_device);
      pending = false;
    }
  }

  uint added = work_group_reduce_add(is_new);
  bool overflowed = work_group_any(pending);
  if (get_local_id(0) == 0) {
    atomic_fetch_add_explicit(load, added, memory_order_relaxed, memory_scope_device);
    if (overflowed)
      atomic_store(must_grow, 1);
  }
}
