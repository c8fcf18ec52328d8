"""Sources that several tests build, and their results for 0, 1, 2 and so on."""

PLAIN = "kernel void k(global int *p) { p[get_global_id(0)] *= 2; }"

COLLECTIVE = """
kernel void k(global int *p) {
  p[get_global_id(0)] = work_group_reduce_add(p[get_global_id(0)]);
}"""

TREE = """
kernel void k(global int *p, local int *sums, int extra) {
  int id = get_local_id(0);
  sums[id] = p[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    if (id < step) sums[id] += sums[id + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  p[get_global_id(0)] = sums[0] + extra;
}"""

CL2 = "-cl-std=CL2.0"


def group_sums(count, group, extra=0):
    return [sum(range(count)[i - i % group:][:group]) + extra for i in range(count)]
