// The loop goes, with the load that fed it. The update keeps its order and scope, and what follows
// gets the values of a successful attempt.
//
// DEFINE: %{check} = -mcpu=gfx90a -O2 -fpass-plugin=%plugin -S -emit-llvm %s -o - \
// DEFINE:   | FileCheck %s --implicit-check-not=cmpxchg --implicit-check-not=load \
// DEFINE:       --implicit-check-not=atomicrmw
// RUN: %plaincl %{check}
// The library's atomics are seen too.
// RUN: %if rocm %{ clang -cl-std=CL2.0 -target amdgcn-amd-amdhsa \
// RUN:   --rocm-device-lib-path=%rocm_libs -fplugin=%plugin -mllvm -wave-lower-skip=atomics %{check} %}

// CHECK-LABEL: @reloads(
// CHECK: atomicrmw or ptr addrspace(1) {{.*}} syncscope("agent{{.*}}") monotonic, {{.*}}!amdgpu.no.remote.memory
void reloads(volatile global int *p, int v) {
  int old;
  do
    old = *p;
  while (atomic_cmpxchg(p, old, old | v) != old);
}

// The optimiser peels the first attempt off this one.
// CHECK-LABEL: @returns_the_new_value(
// CHECK: [[MINUS:%.*]] = sub i32 0,
// CHECK: [[OLD:%.*]] = atomicrmw add ptr addrspace(3) {{.*}}, i32 [[MINUS]]
// CHECK: [[NEW:%.*]] = add i32 [[OLD]], [[MINUS]]
// CHECK: ret i32 [[NEW]]
int returns_the_new_value(volatile local int *p, int v) {
  int old = *p, next = old - v;
  while (atomic_cmpxchg(p, old, next) != old) {
    old = *p;
    next = old - v;
  }
  return next;
}

// Most work-items leave after the load, which is faster than an update.
// CHECK-LABEL: @tests_first(
// CHECK: [[SEEN:%.*]] = load volatile i32
// CHECK: icmp ult i32 [[SEEN]], [[V:%[0-9a-z]+]]
// CHECK: [[OLD:%.*]] = atomicrmw umax {{.*}}, i32 [[V]]
// CHECK: icmp ult i32 [[OLD]], [[V]]
bool tests_first(volatile global uint *p, uint v) {
  for (uint old = *p, seen; old < v; old = seen)
    if ((seen = atomic_cmpxchg(p, old, v)) == old)
      return true;
  return false;
}

// CHECK-LABEL: @exchanges(
// CHECK: atomicrmw fadd ptr addrspace(3)
void exchanges(volatile local float *p, float v) {
  while ((v = atomic_xchg(p, atomic_xchg(p, 0.0f) + v)) != 0.0f) {
  }
}
