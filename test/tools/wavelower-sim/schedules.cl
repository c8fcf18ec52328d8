// Schedules differ by seed and repeat by seed, and none lets a waiting wave keep
// the others from running.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx1100 %s -o %t
// DEFINE: %{run} = wavelower-sim %t --global=256 --local=32 --arg=zero:i32:9 --print=0

// RUN: %{run} --kernel=tickets --schedule=oldest | FileCheck %s --check-prefix=FORWARD
// RUN: %{run} --kernel=tickets --schedule=random --resident=1 | FileCheck %s --check-prefix=FORWARD
// RUN: %{run} --kernel=tickets --schedule=youngest | FileCheck %s --check-prefix=BACKWARD
// FORWARD: arg 0: 0 1 2 3 4 5 6 7 8
// BACKWARD: arg 0: 7 6 5 4 3 2 1 0 8
// RUN: %{run} --kernel=tickets --schedule=random --seed=1 > %t.1
// RUN: %{run} --kernel=tickets --schedule=random --seed=1 | cmp - %t.1
// RUN: %{run} --kernel=tickets --schedule=random --seed=2 | not cmp -s - %t.1
kernel void tickets(global int *out) {
  if (LID == 0)
    out[GROUP] = ADD(&out[8], 1);
}

// A spin that counts its rounds never repeats a state.
// RUN: for order in random round-robin oldest youngest starve mixed; do for how in 0 1 2; do \
// RUN:   %{run} --kernel=chain --arg=i32:$how --schedule=$order --max-steps=2000000 \
// RUN:     | FileCheck %s --check-prefix=CHAIN || exit 1; \
// RUN: done; done
// CHAIN: arg 0: 1 2 3 4 5 6 7 8
kernel void chain(global int *out, int how) {
  int before = 0, spins = 0;
  while (GROUP > 0 && (before = LOAD(&out[GROUP - 1])) == 0) {
    spins += how == 1;
    if (how == 2)
      __builtin_amdgcn_s_sleep(1);
  }
  STORE(&out[GROUP], before + 1);
  out[8] = spins;
}

// Only a wave that is held back for long sees another take 1,000 steps at once.
// RUN: %{run} --kernel=gap --schedule=random | FileCheck %s -DSEEN=0 --check-prefix=GAP
// RUN: %{run} --kernel=gap --schedule=starve | FileCheck %s -DSEEN=1 --check-prefix=GAP
// GAP: arg 0: [[SEEN]] 8000
kernel void gap(global int *out) {
  for (int round = 0, last = 0; LID == 0 && round < 1000; round++) {
    int now = ADD(&out[1], 1);
    if (now - last > 1000)
      out[0] = 1;
    last = now;
  }
}

// A value that nobody wrote is junk, and another seed gives other junk.
// RUN: for where in 0 1 2; do \
// RUN:   %{run} --kernel=junk --arg=i32:$where --seed=1 > %t.1 && \
// RUN:   %{run} --kernel=junk --arg=i32:$where --seed=2 | not cmp -s - %t.1 || exit 1; \
// RUN: done
kernel void junk(global int *out, int where) {
  volatile local int shared[4];
  volatile int mine[4];
  int value;
  __asm volatile("v_mov_b32 %0, v20" : "=v"(value) : : "v20");
  *out = where == 0 ? value : where == 1 ? shared[1] : mine[1];
}
