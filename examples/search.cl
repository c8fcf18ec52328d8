// Breadth-first search in one launch, with a streaming pipe as its work queue.
// docs/streaming.md runs it. The edges of vertex v are first_edge[v] up to
// first_edge[v + 1].
//
// The host passes one pipe as both `to` and `from`, with a slot for each vertex
// and the root in it. It sets `unfinished` to 1, the root's state to 0 and every
// other state to all ones. Afterwards, a state divided by 2 is a distance.

// The low bit of a state is clear while its vertex is in the pipe. So no vertex
// is there twice, and the pipe cannot stay full.
#define NOT_QUEUED 1u
#define RELAXED memory_order_relaxed

kernel void search(global const uint *first_edge, global const uint *neighbours,
                   global atomic_uint *states, global atomic_uint *unfinished,
                   write_only pipe uint to, read_only pipe uint from) {
  // An empty pipe does not mean the end: another work-item may add to it.
  while (atomic_load_explicit(unfinished, RELAXED)) {
    uint vertex;
    if (read_pipe(from, &vertex) != 0)
      continue;
    uint distance = atomic_fetch_or_explicit(&states[vertex], NOT_QUEUED, RELAXED) / 2 + 1;

    // No level waits for the one before, so a shorter way may turn up later.
    for (uint edge = first_edge[vertex]; edge < first_edge[vertex + 1]; edge++) {
      uint next = neighbours[edge];
      if (atomic_load_explicit(&states[next], RELAXED) / 2 <= distance)
        continue;
      uint old = atomic_fetch_min_explicit(&states[next], 2 * distance, RELAXED);
      if (old > 2 * distance && old & NOT_QUEUED) {
        atomic_fetch_add_explicit(unfinished, 1, RELAXED);
        while (write_pipe(to, &next) != 0) {}
      }
    }
    atomic_fetch_sub_explicit(unfinished, 1, RELAXED);
  }
}
