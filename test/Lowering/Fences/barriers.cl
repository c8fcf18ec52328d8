// A barrier releases before it and acquires after it, at the scope and on the
// memory that it names.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK-LABEL: @device_scope(
// CHECK-NEXT: fence syncscope("agent") release, !mmra
// CHECK-NEXT: @llvm.amdgcn.s.barrier
// CHECK-NEXT: fence syncscope("agent") acquire, !mmra
void device_scope(void) {
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
}

// CHECK-LABEL: @no_memory(
// CHECK-NEXT: @llvm.amdgcn.s.barrier
// CHECK-NEXT: ret
void no_memory(void) { barrier(0); }

// CHECK-LABEL: @any_memory(
// CHECK-NEXT: fence syncscope("workgroup") release{{$}}
// CHECK-NEXT: @llvm.amdgcn.s.barrier
void any_memory(uint flags) { barrier(flags); }

// CHECK-LABEL: @one_wave(
// CHECK-NEXT: fence syncscope("wavefront") release
// CHECK-NEXT: @llvm.amdgcn.wave.barrier
// CHECK-NEXT: fence syncscope("wavefront") acquire
void one_wave(void) { sub_group_barrier(CLK_LOCAL_MEM_FENCE); }
