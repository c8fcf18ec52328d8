; LLVM folds a DPP move into the first source of a reversed operation, but the
; hardware moves the second (llvm-project#216835).
; When both folds are gone, this test fails and the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: v_subrev_u32_dpp
define i32 @subtract(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %y, i32 177, i32 15, i32 15, i1 true)
  %difference = sub i32 %x, %moved
  ret i32 %difference
}

; CHECK: v_lshlrev_b32_dpp
define i32 @shift(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %y, i32 177, i32 15, i32 15, i1 true)
  %shifted = shl i32 %x, %moved
  ret i32 %shifted
}
