// The compiler's code runs, and stops with "missing wait" once any one of its
// waits is taken out. Each line shows the counter that the error names.

// REQUIRES: simulator
// DEFINE: %{check} = %python %S/Inputs/remove_waits.py %t.s
// RUN: %simcl -O2 -S -mcpu=gfx90a %s -o %t.s
// RUN: %{check} gfx90a | FileCheck %s --check-prefix=GFX9
// RUN: %simcl -O2 -S -mcpu=gfx1100 %s -o %t.s
// RUN: %{check} gfx1100 | FileCheck %s --check-prefix=GFX11
// RUN: %simcl -O2 -S -mcpu=gfx1200 %s -o %t.s
// RUN: %{check} gfx1200 | FileCheck %s --check-prefix=GFX12

// GFX9-DAG: register lgkmcnt s_load
// GFX9-DAG: register vmcnt global_load
// GFX9-DAG: register lgkmcnt ds_bpermute
// GFX9-DAG: register lgkmcnt ds_swizzle
// GFX9-DAG: register lgkmcnt ds_read
// GFX9-DAG: barrier lgkmcnt ds_write
// GFX9-DAG: barrier lgkmcnt ds_add

// GFX11-DAG: register lgkmcnt s_load
// GFX11-DAG: register vmcnt global_load
// GFX11-DAG: register lgkmcnt ds_load
// GFX11-DAG: barrier lgkmcnt ds_store
// GFX11-DAG: barrier lgkmcnt ds_add
// GFX11-DAG: barrier vscnt global_store

// GFX12-DAG: register kmcnt s_load
// GFX12-DAG: register loadcnt global_load
// GFX12-DAG: register dscnt ds_load
// GFX12-DAG: barrier dscnt ds_store
// GFX12-DAG: barrier dscnt ds_add
// GFX12-DAG: barrier storecnt global_store

// A fence on global memory also waits for the cache, which is not modelled.
#define LOCAL_BARRIER()                                                        \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"),             \
   __builtin_amdgcn_s_barrier(),                                               \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local"))

__attribute__((reqd_work_group_size(128, 1, 1)))
kernel void k(global int *data, local int *lds) {
  uint me = LID, other = 127 - me;
  int value = __builtin_amdgcn_ds_bpermute(4 * (me ^ 1), data[me]);
  lds[me] = __builtin_amdgcn_ds_swizzle(value, 0x041f);
  LOCAL_BARRIER();
  value = lds[other];
  __atomic_fetch_add(&lds[128 + me], value, __ATOMIC_RELAXED);
  LOCAL_BARRIER();
  value = lds[128 + other];
#ifndef __GFX9__
  data[128 + me] = value;
  BARRIER();
  value = data[128 + other];
#endif
  data[me] = value;
}
