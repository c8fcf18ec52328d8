; SIWholeQuadMode crashes where whole-wave mode begins at two debug values in a
; row: it asks for their slot index, and they have none.
; When this test fails, the work-around can go.

; RUN: not --crash llc -disable-symbolication -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s 2>&1 \
; RUN:   | FileCheck %s
; RUN: opt -strip-debug %s | llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=null

; CHECK: Running pass 'SI Whole Quad Mode'

@cell = addrspace(3) global i32 poison

define amdgpu_kernel void @k() !dbg !3 {
    #dbg_value(i32 0, !4, !DIExpression(), !5)
    #dbg_value(i32 1, !6, !DIExpression(), !5)
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 1, i32 273, i32 15, i32 15, i1 true)
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %moved)
  store i32 %result, ptr addrspace(3) @cell
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "w", scope: !3, type: !DIBasicType(name: "int", size: 32))
