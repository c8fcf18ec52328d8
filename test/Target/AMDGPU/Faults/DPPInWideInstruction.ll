; LLVM folds a DPP move into 64-bit instructions that have no DPP form. LLVM 19
; later stops with an error, and LLVM 22 emits them.
; When all of these folds are gone, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -stop-after=gcn-dpp-combine < %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,%{19-or-22}

; CHECK-LABEL: name: shift
; CHECK: V_LSHLREV_B64{{.*}}_dpp
define i64 @shift(i32 %x, i64 %wide) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %amount = zext i32 %moved to i64
  %shifted = shl i64 %wide, %amount
  ret i64 %shifted
}

; CHECK-LABEL: name: multiply_add
; LLVM19: V_MOV_B32_dpp
; LLVM22: V_MAD_U64_U32{{.*}}_dpp
define i64 @multiply_add(i32 %x, i32 %y, i64 %addend) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %left = zext i32 %moved to i64
  %right = zext i32 %y to i64
  %product = mul i64 %left, %right
  %sum = add i64 %product, %addend
  ret i64 %sum
}
