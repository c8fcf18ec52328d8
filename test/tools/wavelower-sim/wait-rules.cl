// What a wait proves, and what it does not, in code that a compiler would not
// always write. v[10:11] points to global memory, v[12:13] to LDS and v14 is an
// LDS address.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t.gfx9
// RUN: %simcl -O2 -mcpu=gfx1030 %s -o %t.gfx10
// DEFINE: %{launch} = --global=128 --local=128 --arg=zero:i32:128 --arg=local:512
// DEFINE: %{passes} = wavelower-sim %t.$chip --kernel=$kernel %{launch} || exit 1
// DEFINE: %{fails} = not wavelower-sim %t.$chip --kernel=$kernel %{launch} 2>&1 \
// DEFINE:   | FileCheck %s -DKERNEL=$kernel || exit 1
// CHECK: error: missing wait
// CHECK-NEXT: at 0x{{.*}} in [[KERNEL]]

// RUN: for chip in gfx9 gfx10; do \
// RUN:   for kernel in older_load reload other_half lds_beside_scalar flat_to_lds \
// RUN:                 wait_in_callee unread_store later_barrier later_flag; do %{passes}; done; \
// RUN:   for kernel in newer_load overwrite two_queues scalar_out_of_order branch_on_vcc \
// RUN:                 flat_wrong_counter wait_after_barrier two_barriers; do %{fails}; done; \
// RUN: done
// RUN: chip=gfx9 kernel=store_counts; %{passes}; chip=gfx10; %{fails}
// RUN: chip=gfx10 kernel=flat_counts; %{passes}; chip=gfx9; %{fails}

#define KERNEL(NAME) kernel void NAME(global int *out, volatile local int *lds)
#define CODE(NAME, TEXT)                                                       \
  KERNEL(NAME) {                                                               \
    __asm volatile("s_waitcnt vmcnt(0) lgkmcnt(0)\n" TEXT                      \
                   "\n s_waitcnt vmcnt(0) lgkmcnt(0)"                          \
                   : : "{v[10:11]}"(out), "{v[12:13]}"((volatile int *)lds),   \
                       "{v14}"(lds), "{s[20:21]}"(__builtin_amdgcn_dispatch_ptr())                         \
                   : "v1", "v2", "v3", "s22", "s23", "s24", "s25", "vcc");     \
  }
#define LOAD_TO(REGISTER) "global_load_dword " #REGISTER ", v[10:11], off\n"
#define USE(REGISTER) "v_mov_b32 v3, " #REGISTER "\n"

CODE(older_load, LOAD_TO(v1) LOAD_TO(v2) "s_waitcnt vmcnt(1)\n" USE(v1))
CODE(newer_load, LOAD_TO(v1) LOAD_TO(v2) "s_waitcnt vmcnt(1)\n" USE(v2))
CODE(reload, LOAD_TO(v1) LOAD_TO(v1))
CODE(overwrite, LOAD_TO(v3) USE(0))
CODE(two_queues, LOAD_TO(v1) "ds_read_b32 v1, v14")
CODE(other_half, "ds_read_u16_d16_hi v1, v14\n global_store_short v[10:11], v1, off")
CODE(store_counts,
     LOAD_TO(v1) "global_store_dword v[10:11], v2, off\n s_waitcnt vmcnt(1)\n" USE(v1))

CODE(scalar_out_of_order, "s_load_dword s22, s[20:21], 0\n s_load_dword s23, s[20:21], 0\n"
                          "s_waitcnt lgkmcnt(1)\n" USE(s22))
CODE(lds_beside_scalar, "ds_read_b32 v1, v14\n s_load_dword s22, s[20:21], 0\n"
                        "ds_read_b32 v2, v14\n s_waitcnt lgkmcnt(1)\n" USE(v1))
CODE(branch_on_vcc, "s_load_dwordx2 vcc, s[20:21], 0\n s_cbranch_vccz 0")

CODE(flat_to_lds, "flat_load_dword v1, v[12:13]\n s_waitcnt lgkmcnt(0)\n" USE(v1))
CODE(flat_wrong_counter, "flat_load_dword v1, v[12:13]\n s_waitcnt vmcnt(0)\n" USE(v1))
CODE(flat_counts, LOAD_TO(v1) "flat_load_dword v2, v[12:13]\n s_waitcnt vmcnt(1)\n" USE(v1))

CODE(wait_in_callee, LOAD_TO(v1) "s_call_b64 s[24:25], 1\n s_branch 2\n"
                     "s_waitcnt vmcnt(0)\n s_setpc_b64 s[24:25]\n" USE(v1))

// Wave 0 stores and does not wait before the barrier. The arguments have arrived
// by then, or the wait for them would cover the store.
#define STORE_LATE()                                                           \
  __asm volatile("" : "+v"(out), "+v"(lds));                                   \
  if (LID == 0)                                                                \
    lds[0] = 1;                                                                \
  __builtin_amdgcn_s_barrier()

KERNEL(unread_store) {
  STORE_LATE();
  out[LID] = lds[LID == 0 ? 0 : 1];
}

KERNEL(later_barrier) {
  STORE_LATE();
  BARRIER();
  out[LID] = lds[0];
}

KERNEL(later_flag) {
  STORE_LATE();
  if (LID == 0)
    STORE(&out[0], 1);
  if (LID == 64) {
    while (!LOAD(&out[0]))
      ;
    out[1] = lds[0];
  }
}

KERNEL(wait_after_barrier) {
  STORE_LATE();
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  out[LID] = lds[0];
}

KERNEL(two_barriers) {
  STORE_LATE();
  __builtin_amdgcn_s_barrier();
  out[LID] = lds[0];
}

// A global store needs its wait only where a group spans two compute units.
// RUN: %simcl -O2 -mcpu=gfx1030 -mcumode %s -o %t.cumode
// RUN: kernel=global_store; chip=gfx9; %{passes}; chip=cumode; %{passes}; chip=gfx10; %{fails}
// RUN: kernel=global_later_barrier chip=gfx10; %{passes}
// RUN: kernel=global_atomic_load chip=gfx10; %{passes}
// RUN: not wavelower-sim %t.gfx10 --kernel=global_store --global=128 --local=128 \
// RUN:   --arg=zero:i32:128 --arg=local:0 2>&1 | FileCheck %s -DKERNEL=global_store
#define STORE_GLOBAL_LATE()                                                    \
  out[LID] = 1;                                                                \
  __builtin_amdgcn_s_barrier()

KERNEL(global_store) {
  STORE_GLOBAL_LATE();
  __asm volatile("" : : "v"(out[127 - LID]));
}

KERNEL(global_later_barrier) {
  STORE_GLOBAL_LATE();
  BARRIER();
  __asm volatile("" : : "v"(out[127 - LID]));
}

KERNEL(global_atomic_load) {
  STORE_GLOBAL_LATE();
  __asm volatile("" : : "v"(__atomic_load_n(&out[127 - LID], __ATOMIC_RELAXED)));
}
