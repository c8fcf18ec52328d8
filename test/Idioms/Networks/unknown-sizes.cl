// With no stated size, one test picks the code for a common one, and the loop stays for the rest.
// The group-size option makes both needless.
//
// DEFINE: %{compile} = %wavecl -mcpu=gfx1100 -O2 -cl-uniform-work-group-size -fplugin=%plugin \
// DEFINE:   -fno-discard-value-names -Rpass=wave-lower -S -emit-llvm %s -o -
// RUN: %{compile} 2>&1 | FileCheck %s
// RUN: %{compile} -mllvm -wave-lower-group-size=128 2>&1 | FileCheck %s --check-prefix=STATED

// CHECK: rewritten as a fold by one wave, after a test for groups of 256 or 128 or 64
// CHECK: define {{.*}} @sum(
// CHECK: br i1 {{%.*}}, label %network{{[0-9]*}}, label %network.original
// CHECK: network.original:
// CHECK: call void @llvm.amdgcn.s.barrier(){{.*}} !wavelower.fallback

// STATED: rewritten as a fold by one wave [
// STATED: define {{.*}} @sum(
// STATED-NOT: network.original
// STATED: call void @llvm.amdgcn.s.barrier()
// STATED-NOT: call void @llvm.amdgcn.s.barrier()
// STATED: ret void
kernel void sum(global int *p, local int *s) {
  uint me = get_local_id(0);
  s[me] = p[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint d = get_local_size(0) / 2; d > 0; d /= 2) {
    if (me < d)
      s[me] += s[me + d];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0)
    *p = s[0];
}
