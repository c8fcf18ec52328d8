// Within a wave, values move by DPP and by what each generation has for crossing
// rows: never through the local memory unit, and never in a loop over lanes.

// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{ds_|Loop}}' --check-prefix
// RUN: %emit_isa -mcpu=gfx90a %s | %{check}=GFX9
// RUN: %emit_isa -mcpu=gfx942 %s | %{check}=GFX9
// RUN: %emit_isa -mcpu=gfx1030 %s | %{check}=LATER
// RUN: %emit_isa -mcpu=gfx1100 -mwavefrontsize64 %s | %{check}=LATER
// RUN: %emit_isa -mcpu=gfx1200 %s | %{check}=LATER

// GFX9: row_shr:1
// GFX9: row_bcast:31
// LATER: row_shr:1
// LATER: v_permlanex16
long scan(long x) { return sub_group_scan_exclusive_add(x); }

float reduce(float x) { return sub_group_reduce_min(x); }

int under_divergence(int x) { return sub_group_non_uniform_reduce_xor(x); }
