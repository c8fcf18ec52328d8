// A fence on local memory alone need not wait for global traffic. The tag that
// says so has another name in each LLVM, and a wrong one is silently ignored.

// RUN: %emit_ir -mcpu=gfx90a -O0 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,%{19-or-22} \
// RUN:     --implicit-check-not='fence sync'

void ordering(void) {
  // CHECK: fence syncscope("workgroup") acq_rel, !mmra ![[LOCAL:[0-9]+]]
  mem_fence(CLK_LOCAL_MEM_FENCE);
  // CHECK: fence syncscope("workgroup") acquire, !mmra ![[GLOBAL:[0-9]+]]
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  // CHECK: fence syncscope("workgroup") release{{$}}
  write_mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  // CHECK: fence syncscope("agent") seq_cst, !mmra ![[GLOBAL]]
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst,
                         memory_scope_device);
  // A relaxed one orders nothing.
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_relaxed,
                         memory_scope_device);
}

// LLVM19: ![[LOCAL]] = !{!"amdgpu-as", !"local"}
// LLVM19: ![[GLOBAL]] = !{!"amdgpu-as", !"global"}
// LLVM22: ![[LOCAL]] = !{!"amdgpu-synchronize-as", !"local"}
// LLVM22: ![[GLOBAL]] = !{!"amdgpu-synchronize-as", !"global"}
