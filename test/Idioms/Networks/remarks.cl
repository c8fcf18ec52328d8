// What cannot be proved stays, and a remark says why.
//
// RUN: %wavecl -mcpu=gfx90a -O2 -cl-uniform-work-group-size -ffp-contract=fast -S %s -o /dev/null \
// RUN:   -Rpass=wave-lower -Rpass-missed=wave-lower -fno-caret-diagnostics 2>&1 \
// RUN:   | grep 'local-memory network' | FileCheck %s --implicit-check-not=rewritten

#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
#define TREE(from, step)                                                       \
  uint me = get_local_id(0);                                                   \
  s[me] = p[me];                                                               \
  for (uint d = from; d > 0; d /= 2) {                                         \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    if (me < d)                                                                \
      step;                                                                    \
  }                                                                            \
  if (me == 0)                                                                 \
    *p = s[0];

// CHECK: [[@LINE+2]]:{{.*}} left as it is: it has a volatile or atomic access
KERNEL is_volatile(global int *p, volatile local int *s) {
  TREE(128, s[me] += s[me + d])
}

// CHECK: [[@LINE+2]]:{{.*}} left as it is: a multiplication might be fused differently
KERNEL multiplies_and_adds(global float *p, local float *s) {
  TREE(128, s[me] = s[me] * s[me] + s[me + d])
}

// CHECK: [[@LINE+2]]:{{.*}} left as it is: an address does not follow from the local id
KERNEL follows_data(global int *p, local int *s) {
  TREE(128, s[me] += s[128 + (s[me] & 127)])
}

// CHECK: [[@LINE+2]]:{{.*}} left as it is: work-items may race between its barriers
KERNEL races(global int *p, local int *s) {
  TREE(128, s[me] += s[me + 1])
}

// CHECK: [[@LINE+2]]:{{.*}} left as it is: the number of its steps is not known
KERNEL length_in_memory(global int *p, local int *s) {
  TREE(p[256], s[me] += s[me + d])
}

// CHECK: [[@LINE+4]]:{{.*}} left as it is: some work-items may not reach it
KERNEL returns_early(global int *p, local int *s) {
  if (p[get_local_id(0)] < 0)
    return;
  TREE(128, s[me] += s[me + d])
}

// CHECK: [[@LINE+2]]:{{.*}} left as it is: it is not inlined into a kernel
void helper(global int *p, local int *s) {
  TREE(128, s[me] += s[me + d])
}
