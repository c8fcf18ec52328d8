; A DPP instruction's first source must be a VGPR, and on gfx1100 its second too.
; LLVM 19 puts an SGPR in the first on gfx1200; both put one in the second on gfx1100.
; When none of these happens, this test fails and the work-around can go.

; RUN: %if !llvm-22 %{ not %} llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=GFX1200-%{19-or-22}
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s \
; RUN:   | FileCheck %s --check-prefixes=GFX1100,GFX1100-%{19-or-22}

; GFX1200-LLVM19: Illegal instruction detected: Operand has incorrect register class
; GFX1200-LLVM19-NEXT: V_ADD_U32_e64_dpp {{[^,]*}}, {{(killed )?}}$sgpr
; GFX1200-LLVM22: v_add_nc_u32_e64_dpp v0, v{{[0-9]+}},

; GFX1100-LLVM19: v_mov_b32_dpp
; GFX1100-LLVM22: v_add_nc_u32_e64_dpp v0, v{{[0-9]+}}, s{{[0-9]+}}

define i32 @both_scalar(i32 inreg %scalar) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %scalar, i32 273, i32 15, i32 15, i1 true)
  %sum = call i32 @llvm.uadd.sat(i32 %moved, i32 %scalar)
  ret i32 %sum
}

; GFX1100-LABEL: {{^}}moved_scalar:
; GFX1100: v_add_co_u32_e64_dpp v0, {{[^,]*}}, v0, s{{[0-9]+}}
define i64 @moved_scalar(i32 inreg %scalar, i64 %wide) {
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %scalar, i32 228, i32 12, i32 15, i1 false)
  %carry = zext i32 %moved to i64
  %sum = add i64 %carry, %wide
  ret i64 %sum
}
