// An atomic orders every storage class that its semantics name, whichever its
// own object is in. "one-as" would order only the object's.

// RUN: %wavecl -mcpu=gfx1100 -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %wavecl -mcpu=gfx1100 -O2 -S %s -o - | FileCheck %s --check-prefix=ISA

#define BUILTIN __attribute__((overloadable))
BUILTIN void __spirv_AtomicStore(local int *, int, int, int);
BUILTIN void __spirv_AtomicStore(global int *, int, int, int);
BUILTIN void __spirv_AtomicStore(int *, int, int, int);
BUILTIN int __spirv_AtomicLoad(local int *, int, int);
BUILTIN int __spirv_AtomicCompareExchange(local int *, int, int, int, int, int);
enum { GROUP = 2, ACQUIRE = 2, RELEASE = 4, LOCAL = 0x100, GLOBAL = 0x200 };

// CHECK-LABEL: @publish(
// CHECK: store atomic {{.*}} syncscope("workgroup") release
// ISA-LABEL: publish:
// ISA: global_store_b32
// ISA: s_waitcnt_vscnt null, 0x0
// ISA: ds_store_b32
void publish(global int *data, local int *flag) {
  *data = 1;
  __spirv_AtomicStore(flag, GROUP, RELEASE | GLOBAL, 1);
}

// CHECK-LABEL: @receive(
// CHECK: load atomic {{.*}} syncscope("workgroup") acquire
// ISA-LABEL: receive:
// ISA: ds_load_b32
// ISA: buffer_gl0_inv
// ISA: global_load_b32
int receive(global int *data, local int *flag) {
  return __spirv_AtomicLoad(flag, GROUP, ACQUIRE | GLOBAL) ? *data : 0;
}

// CHECK-LABEL: @others(
void others(global int *in_global, local int *in_local, int *anywhere) {
  // CHECK: store atomic {{.*}} syncscope("workgroup") release
  __spirv_AtomicStore(in_global, GROUP, RELEASE | LOCAL, 1);
  // CHECK: store atomic {{.*}} syncscope("workgroup") release
  __spirv_AtomicStore(anywhere, GROUP, RELEASE | GLOBAL, 1);
  // CHECK: cmpxchg {{.*}} syncscope("workgroup") acquire acquire
  __spirv_AtomicCompareExchange(in_local, GROUP, ACQUIRE | LOCAL, ACQUIRE | GLOBAL, 1, 0);
  // CHECK: store atomic {{.*}} syncscope("workgroup-one-as") release
  __spirv_AtomicStore(in_local, GROUP, RELEASE | LOCAL, 1);
}
