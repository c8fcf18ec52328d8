// On gfx10 and gfx11, ds_bpermute stays within each half of a 64-lane wave.

// RUN: %emit_isa -mcpu=gfx90a %s | FileCheck %s --check-prefix=DIRECT
// RUN: %emit_isa -mcpu=gfx1030 %s | FileCheck %s --check-prefix=DIRECT
// RUN: %emit_isa -mcpu=gfx1030 -mwavefrontsize64 %s \
// RUN:   | FileCheck %s --check-prefix=GFX10
// RUN: %emit_isa -mcpu=gfx1100 -mwavefrontsize64 %s \
// RUN:   | FileCheck %s --check-prefix=GFX11

// DIRECT: ds_bpermute_b32
// DIRECT-NOT: {{ds_bpermute|v_readlane|v_permlane}}
// GFX10: Loop Header
// GFX10: v_readlane_b32
// GFX11: v_permlane64_b32
int shuffle(int x, uint lane) { return sub_group_shuffle(x, lane); }
