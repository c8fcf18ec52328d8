; In a short group one wave spans several rows. Yet LLVM 22 reads Y from the first
; lane alone, and takes X for the lane's number. LLVM 19 does neither.
; When LLVM 22 does neither, this test fails and the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefixes=CHECK,%{19-or-22}

; CHECK-LABEL: {{^}}row:
; LLVM19-NOT: v_readfirstlane_b32
; LLVM19: global_load_dword
; LLVM22: v_readfirstlane_b32 [[OFFSET:s[0-9]+]],
; LLVM22: s_load_dword {{.*}}, [[OFFSET]]
define amdgpu_kernel void @row(ptr addrspace(4) %table, ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %entry = getelementptr i32, ptr addrspace(4) %table, i32 %y
  %value = load i32, ptr addrspace(4) %entry
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}lane:
; LLVM19: v_mbcnt_hi_u32_b32
; LLVM22-NOT: v_mbcnt
; CHECK: global_store_dword
define amdgpu_kernel void @lane(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "uniform-work-group-size"="false" }

!0 = !{i32 64, i32 2, i32 1}
