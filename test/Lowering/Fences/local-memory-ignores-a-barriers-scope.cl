// OpenCL C: with CLK_LOCAL_MEM_FENCE, a barrier's scope is its own group's.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK-LABEL: @group(
// CHECK: fence syncscope("workgroup") release
// CHECK: fence syncscope("workgroup") acquire
void group(void) { work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_item); }

// CHECK-LABEL: @wave(
// CHECK: fence syncscope("wavefront") release
void wave(void) { sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_item); }

// CHECK-LABEL: @global_only(
// CHECK: fence syncscope("wavefront") release
void global_only(void) { work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group); }
