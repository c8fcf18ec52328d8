// Each reason to stop is named, with the place, and leaves the files as they were.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t
// RUN: printf 0123456789abcdef > %t.data && cp %t.data %t.before && rm -f %t.json
// DEFINE: %{run} = not wavelower-sim %t --global=256 --local=128 --stats=%t.json \
// DEFINE:   --arg=buffer:%t.data 2>&1

#define KERNEL(NAME) kernel void NAME(volatile global int *data, int n)

// RUN: %{run} --kernel=write_global --arg=i32:4 | FileCheck %s --check-prefix=AFTER
// AFTER: error: out-of-bounds write of 4 bytes by lane 0 at offset 16 of argument 0, which has 16 bytes
// AFTER-NEXT: group {{[01]}},0,0 wave {{[01]}}: 'global_store_dword {{.*}}' at 0x{{.*}} in write_global
// RUN: %{run} --kernel=write_global --arg=i32:-1 | FileCheck %s --check-prefix=BEFORE
// BEFORE: error: out-of-bounds write {{.*}} at offset -4 of argument 0
KERNEL(write_global) {
  data[0] = 1;
  data[n] = 2;
}

// RUN: %{run} --kernel=read_scalar --arg=i32:4 | FileCheck %s --check-prefix=SCALAR
// SCALAR: error: out-of-bounds read of 4 bytes at offset 16 of argument 0
// SCALAR-NEXT: 's_load_dword
KERNEL(read_scalar) { data[0] = ((constant int *)(ulong)data)[n]; }

// RUN: %{run} --kernel=read_null --arg=i32:8 | FileCheck %s --check-prefix=NOWHERE
// NOWHERE: error: out-of-bounds read {{.*}} at address 0x8, which is in no buffer
KERNEL(read_null) { data[0] = *(volatile global int *)(ulong)n; }

// RUN: %{run} --kernel=write_constant --arg=i32:0 | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: error: out-of-bounds write {{.*}} of the code object, {{.*}} and is read-only there
constant int table[2] = {1, 2};
KERNEL(write_constant) { *(volatile global int *)((ulong)table + n) = 1; }

// RUN: %{run} --kernel=read_local --arg=i32:4 | FileCheck %s --check-prefix=LOCAL
// LOCAL: error: out-of-bounds read {{.*}} at offset 16 of LDS, which has 16 bytes
KERNEL(read_local) {
  volatile local int shared[4];
  data[0] = shared[n];
}

// RUN: %{run} --kernel=write_private --arg=i32:100 | FileCheck %s --check-prefix=PRIVATE
// PRIVATE: error: out-of-bounds write {{.*}} of scratch
KERNEL(write_private) {
  volatile int mine[4];
  mine[n] = 1;
}

// RUN: %{run} --kernel=misaligned --arg=i32:2 | FileCheck %s --check-prefix=MISALIGNED
// MISALIGNED: error: misaligned atomic of 4 bytes {{.*}} at offset 2 of argument 0
KERNEL(misaligned) { ADD((global int *)((global char *)data + n), 1); }

// RUN: %{run} --kernel=wild_jump --arg=i32:0 | FileCheck %s --check-prefix=JUMP
// JUMP: error: out-of-bounds jump to address 0x40
KERNEL(wild_jump) { __asm volatile("s_mov_b64 s[0:1], 64\n s_setpc_b64 s[0:1]"); }

// RUN: %{run} --kernel=wild_register --arg=i32:0 | FileCheck %s --check-prefix=REGISTER
// REGISTER: error: out-of-bounds register
KERNEL(wild_register) { __asm volatile(".long 0x7f900280 ; v_mov_b32 v200, 0"); }

// RUN: %{run} --kernel=unknown --arg=i32:0 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown instruction
// UNKNOWN-NEXT: 'v_cubeid_f32 v0, v0, v0, v0' at 0x{{[0-9a-f]+}} in unknown
// RUN: %{run} --kernel=unknown --arg=i32:1 | FileCheck %s --check-prefix=INVALID
// INVALID: error: unknown instruction
// INVALID-NEXT: '.long 0xffffffff' at
// RUN: not wavelower-sim %t --list-unknown | FileCheck %s --check-prefix=LIST
// LIST-DAG: in unknown: v_cubeid_f32
// LIST-DAG: in unknown: .long 0xffffffff
KERNEL(unknown) {
  if (n)
    __asm volatile(".long 0xffffffff");
  else
    __asm volatile("v_cubeid_f32 v0, v0, v0, v0" : : : "v0");
}

// LLVM 22's disassembler crashes on these bytes.
// RUN: %{run} --kernel=corrupt --arg=i32:0 | FileCheck %s --check-prefix=CORRUPT
// CORRUPT: error: unknown instruction
KERNEL(corrupt) { __asm volatile(".long 0xcde36a9b, 0x3a07feff"); }

// RUN: %{run} --kernel=trap --arg=i32:0 | FileCheck %s --check-prefix=TRAP
// TRAP: error: the kernel hit a trap
KERNEL(trap) { __builtin_trap(); }

// RUN: %{run} --kernel=wait_across_barrier --arg=i32:1 | FileCheck %s --check-prefix=DEADLOCK
// DEADLOCK: error: deadlock
// DEADLOCK-NEXT: group 0,0,0 wave 0 spins: 's_cbranch
// DEADLOCK-NEXT: group 0,0,0 wave 1 waits: 's_barrier'
KERNEL(wait_across_barrier) {
  while (LID == 0 && data[0] != n)
    __builtin_amdgcn_s_sleep(1);
  BARRIER();
  data[0] = n;
}

// RUN: %{run} --kernel=wait_for_later_group --arg=i32:1 --resident=1 \
// RUN:   | FileCheck %s --check-prefix=UNSTARTED
// UNSTARTED: error: deadlock: {{.*}} 1 of 2 groups have started (see --resident)
KERNEL(wait_for_later_group) {
  while (GROUP == 0 && data[0] != n)
    ;
  data[0] = n;
}

// RUN: %{run} --kernel=count --arg=i32:0 --max-steps=5000 | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: step limit of 5000 instructions reached
KERNEL(count) {
  for (;;)
    data[0]++;
}

// RUN: cmp %t.data %t.before
// RUN: not test -e %t.json
