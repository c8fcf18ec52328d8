; LLVM sinks the addition into the branch, away from its DPP move, so the two do
; not become one v_add_u32_dpp. That is slow, not wrong.
; When this test fails, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: v_mov_b32_dpp [[MOVED:v[0-9]+]],
; CHECK: s_and_saveexec_b64
; CHECK: v_add_u32_e32 {{v[0-9]+}}, [[MOVED]],

define void @sunk(ptr addrspace(1) %out, i32 %x, i32 %flag) {
entry:
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %sum = add i32 %moved, %x
  %stores = icmp eq i32 %flag, 0
  br i1 %stores, label %store, label %done

store:
  store i32 %sum, ptr addrspace(1) %out
  br label %done

done:
  ret void
}
