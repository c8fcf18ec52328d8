// The work-items share a copy by the size of their own group, which may be short.
// Only the global side is strided, and a vector of three fills four elements.

// RUN: %emit_ir -mcpu=gfx90a -fno-unroll-loops %s | FileCheck %s --implicit-check-not=@_Z

// CHECK-LABEL: @gather(
// CHECK: mul i64
// CHECK: load <4 x i32>, ptr addrspace(1) {{.*}}, align 16
// CHECK: store <4 x i32> {{.*}}, ptr addrspace(3)
void gather(local float3 *to, global float3 *from, size_t count, size_t stride) {
  async_work_group_strided_copy(to, from, count, stride, 0);
}

// CHECK-LABEL: define {{.*}} @one_each(
// CHECK-NOT: br
// CHECK: store i16
// CHECK-NEXT: ret void
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void one_each(global short *to, local short *from) {
  async_work_group_copy(to, from, 1, 0);
}
