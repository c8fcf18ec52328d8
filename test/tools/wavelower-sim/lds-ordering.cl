// None of these is a race, although several waves touch one word of LDS and no
// barrier is between them.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t.gfx90a
// RUN: %simcl -O0 -mcpu=gfx1200 %s -o %t.gfx1200
// RUN: for chip in gfx90a gfx1200; do for order in oldest youngest starve; do \
// RUN:   for kernel in same_value own_bytes local_flag global_flag lock last_one_sums \
// RUN:                 raise_to_max; do \
// RUN:     wavelower-sim %t.$chip --kernel=$kernel --schedule=$order --global=192 --local=192 \
// RUN:       --arg=zero:i32:2 --arg=local:32 --print=0 | FileCheck %s || exit 1; \
// RUN: done; done; done
// CHECK: arg 0: 6

// Three leaders, in different waves, bring 1, 2 and 3 together.
#define KERNEL(NAME)                                                           \
  static void NAME##_body(global int *out, volatile local int *lds, int me);   \
  kernel void NAME(global int *out, volatile local int *lds) {                 \
    if (LID < 8)                                                               \
      lds[LID] = 0;                                                            \
    BARRIER();                                                                 \
    if (LID % 64 == 0)                                                         \
      NAME##_body(out, lds, LID / 64);                                         \
  }                                                                            \
  static void NAME##_body(global int *out, volatile local int *lds, int me)

KERNEL(same_value) {
  lds[0] = 2;
  ADD(out, lds[0]);
}

KERNEL(own_bytes) {
  volatile local char *bytes = (volatile local char *)lds;
  bytes[me] = me + 1;
  ADD(out, bytes[me]);
}

#define TAKE_TURNS(TURN)                                                       \
  while (LOAD(TURN) != me)                                                     \
    ;                                                                          \
  *out = lds[0] += me + 1;                                                     \
  STORE(TURN, me + 1)

KERNEL(local_flag) { TAKE_TURNS(&lds[1]); }
KERNEL(global_flag) { TAKE_TURNS(&out[1]); }

KERNEL(lock) {
  while (__atomic_exchange_n(&lds[1], 1, __ATOMIC_ACQUIRE))
    ;
  *out = lds[0] += me + 1;
  STORE(&lds[1], 0);
}

KERNEL(last_one_sums) {
  lds[me] = me + 1;
  if (ADD(&lds[3], 1) == 2)
    *out = lds[0] + lds[1] + lds[2];
}

KERNEL(raise_to_max) {
  int mine = 2 * me + 2, seen = LOAD(&lds[0]);
  while (seen < mine && !__atomic_compare_exchange_n(&lds[0], &seen, mine, false,
                                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    ;
  if (me == 2)
    *out = LOAD(&lds[0]);
}
