// The 1.x atomics are relaxed at device scope. Only the mangled name says
// whether min and max are signed.

// RUN: %emit_ir -mcpu=gfx90a -cl-std=CL1.2 -O0 %s | FileCheck %s

void operations(global int *s, local uint *u, global float *f) {
  // CHECK: atomicrmw add ptr addrspace(1) {{.*}}"agent-one-as") monotonic
  atomic_add(s, 2);
  // CHECK: atomicrmw sub ptr addrspace(3) {{.*}}, i32 2
  atomic_sub(u, 2);
  // CHECK: atomicrmw add {{.*}}, i32 1
  atomic_inc(s);
  // CHECK: atomicrmw sub {{.*}}, i32 1
  atomic_dec(s);
  // CHECK: atomicrmw min
  atomic_min(s, 2);
  // CHECK: atomicrmw umin
  atomic_min(u, 2);
  // CHECK: atomicrmw max {{.*}}, i64 2
  atom_max((global long *)s, 2);
  // CHECK: atomicrmw umax {{.*}}, i64 2
  atom_max((local ulong *)u, 2);
  // CHECK: atomicrmw and
  atomic_and(s, 2);
  // CHECK: atomicrmw or
  atomic_or(s, 2);
  // CHECK: atomicrmw xor
  atomic_xor(s, 2);
  // CHECK: atomicrmw xchg
  atomic_xchg(f, 2.0f);
  // CHECK: cmpxchg {{.*}}, i32 2, i32 3 {{.*}} monotonic monotonic
  atomic_cmpxchg(s, 2, 3);
}
