// A missing barrier is reported under every schedule, whether or not that
// schedule makes the result wrong.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t.gfx90a
// RUN: %simcl -O0 -mcpu=gfx1200 %s -o %t.gfx1200
// DEFINE: %{launch} = --global=128 --local=128 --arg=zero:i32:128 --arg=local:512 \
// DEFINE:   --max-steps=20000000
// RUN: for chip in gfx90a gfx1200; do for order in oldest youngest starve; do \
// RUN:   for kernel in read_early overwrite_early two_values clear_late sum_early in_a_loop \
// RUN:                 loop_bound; do \
// RUN:     not wavelower-sim %t.$chip --kernel=$kernel --schedule=$order %{launch} 2>&1 \
// RUN:       | FileCheck %s || exit 1; \
// RUN: done; done; done
// CHECK: error: LDS race on the word at address {{[0-9]+}} in group 0,0,0

// RUN: not wavelower-sim %t.gfx90a --kernel=read_early --schedule=oldest %{launch} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SIDES
// SIDES:      wave 0 writes: 'ds_write_b32 {{.*}}' at 0x{{.*}} in read_early
// SIDES-NEXT: wave 1 reads: 'ds_read_b32 {{.*}}' at 0x{{.*}} in read_early

// RUN: wavelower-sim %t.gfx90a --kernel=read_early --schedule=oldest %{launch} \
// RUN:   --no-race-check --print=0 | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: arg 0:{{( 7){128}$}}

// RUN: not wavelower-sim %t.gfx1200 --kernel=signal_early %{launch} 2>&1 | FileCheck %s

#define KERNEL(NAME) kernel void NAME(global int *out, volatile local int *lds)

KERNEL(read_early) {
  if (LID == 0)
    lds[0] = 7;
  out[LID] = lds[0];
}

KERNEL(overwrite_early) {
  lds[LID] = LID;
  BARRIER();
  out[LID] = lds[127 - LID];
  lds[LID] = -1;
}

KERNEL(two_values) { lds[0] = LID / 64; }

KERNEL(clear_late) {
  lds[LID] = 0;
  ADD(&lds[127 - LID], 1);
}

KERNEL(sum_early) {
  lds[LID] = 0;
  BARRIER();
  ADD(&lds[0], 1);
  out[LID] = lds[0];
}

// Reading one word again and again is not yet waiting for a flag.
KERNEL(in_a_loop) {
  for (int round = 0; round < 20; round++) {
    if (LID == 0)
      lds[0] = round;
    out[LID] += lds[0];
  }
}

// The report must not wait for a loop that runs on junk.
KERNEL(loop_bound) {
  if (LID == 0)
    lds[0] = 0;
  for (uint rounds = lds[0]; rounds > 0; rounds--)
    __asm volatile("");
}

#ifdef __GFX12__
// What comes after the signal is not covered by the barrier.
KERNEL(signal_early) {
  __builtin_amdgcn_s_barrier_signal(-1);
  lds[LID] = LID;
  __builtin_amdgcn_s_barrier_wait(-1);
  out[LID] = lds[127 - LID];
}
#endif
