// An operand that is uniform in the wave but not in the group is in an SGPR.
// LLVM folds that into a DPP instruction, which can only read a VGPR.

// RUN: %wavecl -O2 -mcpu=gfx1200 -mwavefrontsize64 -S %s -o - | FileCheck %s
// RUN: %wavecl -O2 -mcpu=gfx1100 -S %s -o - | FileCheck %s

// CHECK-NOT: _dpp v{{[0-9]+}}, {{(s\[?[0-9:]+\]?, |vcc(_lo)?, )?}}s{{[0-9]+}}, s
// CHECK: s_endpgm
kernel void k(global ulong *wide, global uint *narrow) {
  ulong perWave = get_sub_group_id() * 0x9e3779b97f4a7c15;
  wide[get_global_id(0)] = sub_group_scan_inclusive_add(perWave) + work_group_reduce_add(perWave + 1);
  narrow[get_global_id(0)] = sub_group_scan_inclusive_max(get_sub_group_id());
}
