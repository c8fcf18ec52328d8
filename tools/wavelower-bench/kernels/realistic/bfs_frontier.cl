// One level of a breadth-first search over a graph in compressed sparse rows.
//
// bench: global 2048
// bench: local 256
// bench: barriers 1
// bench: buffer u32 8193 fill=sum:0..12
// bench: buffer u32 100000 fill=0..8191
// bench: buffer u32 2048 fill=0..8191
// bench: value u32 2000
// bench: buffer i32 8192 fill=-1..0
// bench: value i32 1
// bench: buffer u32 8192 order=any
// bench: buffer u32 2

#define UNVISITED (-1)

typedef struct { uint next_size, edges_seen; } Counters;

kernel void bfs_frontier(global const uint *row_start, global const uint *neighbours,
                         global const uint *frontier, uint frontier_size,
                         global int *levels, int level, global uint *next_frontier,
                         global Counters *counters) {
  uint i = get_global_id(0), degree = 0;
  if (i < frontier_size) {
    uint vertex = frontier[i];
    uint first = row_start[vertex], end = row_start[vertex + 1];
    degree = end - first;
    for (uint edge = first; edge < end; edge++) {
      uint target = neighbours[edge];
      if (atomic_cmpxchg(&levels[target], UNVISITED, level) == UNVISITED)
        next_frontier[atomic_inc(&counters->next_size)] = target;
    }
  }

  // The host chooses the direction of the next level from this total.
  uint edges = work_group_reduce_add(degree);
  if (get_local_id(0) == 0)
    atomic_add(&counters->edges_seen, edges);
}
