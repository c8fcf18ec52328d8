// Ids, short groups and the two layouts of dispatch data. Chips differ in how
// they pass ids: in three registers or one, and in SGPRs or trap temporaries.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --global=3,2,3 --local=2,2,2 --offset=7,8,5000000000
// DEFINE: %{check} = %{run} --kernel=ids --arg=zero:u32:18 --print=0 > %t.out \
// DEFINE:   && %{run} --kernel=sizes --arg=zero:u64:10 --print=0 >> %t.out \
// DEFINE:   && FileCheck %s --input-file=%t.out
// RUN: %simcl -O2 -mcpu=gfx1030 -mcode-object-version=4 -DV4 %s -o %t
// RUN: %{check} --check-prefixes=CHECK,V4
// RUN: %simcl -O0 -mcpu=gfx90a -mcode-object-version=5 %s -o %t
// RUN: %{check} --check-prefixes=CHECK,V5
// RUN: %simcl -O2 -mcpu=gfx1200 -mcode-object-version=6 %s -o %t
// RUN: %{check} --check-prefixes=CHECK,V5
// RUN: %simcl -O2 -mcpu=gfx942 -mllvm -amdgpu-kernarg-preload-count=2 %s -o %t
// RUN: %{check} --check-prefixes=CHECK,V5

// Each work-item stores its lane. A short group packs its lanes densely.
// CHECK: arg 0: 0 1 0 2 3 1 4 5 2 6 7 3 0 1 0 2 3 1{{$}}
kernel void ids(global uint *out) {
  uint x = GROUP * 2 + LID, y = __builtin_amdgcn_workitem_id_y();
  uint z = __builtin_amdgcn_workgroup_id_z() * 2 + __builtin_amdgcn_workitem_id_z();
  y += __builtin_amdgcn_workgroup_id_y() * 2;
  out[(z * 2 + y) * 3 + x] = __builtin_amdgcn_mbcnt_lo(-1, 0);
}

#define AT(TYPE, BASE, OFFSET) *(constant TYPE *)((constant char *)BASE + OFFSET)

// V4: arg 0: 3 2 3 7 5000000000 0 0 0 0 0
// V5: arg 0: 3 2 3 7 5000000000 1 2 1 0 3
kernel void sizes(global ulong *out) {
  constant void *packet = __builtin_amdgcn_dispatch_ptr();
  constant void *hidden = __builtin_amdgcn_implicitarg_ptr();
  *out++ = AT(ushort, packet, 2); // Dimensions
  *out++ = AT(ushort, packet, 8); // Group size Z
  *out++ = AT(uint, packet, 20);  // Grid size Z
#ifdef V4
  *out++ = AT(ulong, hidden, 0);
  *out++ = AT(ulong, hidden, 16);
#else
  *out++ = AT(ulong, hidden, 40);
  *out++ = AT(ulong, hidden, 56);
  *out++ = AT(uint, hidden, 0);    // Full groups X
  *out++ = AT(ushort, hidden, 12); // Group size X
  *out++ = AT(ushort, hidden, 18); // Remainder X
  *out++ = AT(ushort, hidden, 20); // Remainder Y
  *out++ = AT(ushort, hidden, 64); // Dimensions
#endif
}
