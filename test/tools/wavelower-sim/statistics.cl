// An instruction counts once for each wave, and a split barrier is one barrier.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=200 --local=100 --arg=zero:i32:100 \
// DEFINE:   --stats=%t.json --trace 2> %t.trace
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t && %{run}
// RUN: FileCheck %s --input-file=%t.json -D#WAVES=4 -DSIZE=64 -D#LINES=$(wc -l < %t.trace)
// RUN: %simcl -O2 -mcpu=gfx1200 %s -o %t && %{run}
// RUN: FileCheck %s --input-file=%t.json -D#WAVES=8 -DSIZE=32 -D#LINES=$(wc -l < %t.trace)
// RUN: FileCheck %s --input-file=%t.trace --check-prefix=TRACE

// CHECK:      "version": 1,
// CHECK-NEXT: "instructions": [[#LINES]],
// CHECK-NEXT: "barriers": [[#WAVES]],
// CHECK-NEXT: "global_atomics": [[#WAVES]],
// CHECK-NEXT: "global_atomic_lanes": 200,
// CHECK-NEXT: "global_accesses": [[#WAVES]],
// CHECK-NEXT: "lds_accesses": [[#WAVES+WAVES]],
// CHECK-NEXT: "scratch_accesses": 0,
// CHECK-NEXT: "groups": 2,
// CHECK-NEXT: "waves": [[#WAVES]],
// CHECK-NEXT: "wave_size": [[SIZE]]

// TRACE: group 1,0,0 wave 3 0x{{[0-9a-f]+}}: ds_load_b32 {{.*}} ; exec f: 3 2 1 0

kernel void k(global int *out) {
  local int shared[100];
  shared[LID] = LID;
  BARRIER();
  ADD(&out[LID], shared[99 - LID]);
}
