// LLVM 22 expands these to compare-and-swap loops unless it is told what the
// memory is. Up to device scope that must not happen on any chip.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=cmpswap
// RUN: %emit_isa -mcpu=gfx90a %s | %{check}
// RUN: %emit_isa -mcpu=gfx942 %s | %{check}
// RUN: %emit_isa -mcpu=gfx1030 %s | %{check}
// RUN: %emit_isa -mcpu=gfx1100 %s | %{check}
// RUN: %emit_isa -mcpu=gfx1200 %s | %{check}

void updates(global atomic_int *g, atomic_ulong *flat, local int *l, int x) {
  // CHECK: global_atomic_{{smin|min_i32}}
  atomic_fetch_min(g, x);
  // CHECK: global_atomic_sub
  atomic_fetch_sub(g, x);
  // CHECK: flat_atomic_xor_{{x2|b64}}
  atomic_fetch_xor(flat, x);
  // CHECK: flat_atomic_{{umax_x2|max_u64}}
  atomic_fetch_max(flat, x);
  // CHECK: ds_and_b32
  atomic_and(l, x);
}
