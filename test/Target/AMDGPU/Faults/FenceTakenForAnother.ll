; One fence orders global memory and the other local, yet LLVM keeps only one.
; When this test fails, the work-around can go.

; RUN: opt -passes=instcombine -S < %s | FileCheck %s

; CHECK: fence syncscope
; CHECK-NEXT: ret void

define void @f() {
  fence syncscope("workgroup") release, !mmra !0
  fence syncscope("workgroup") release, !mmra !1
  ret void
}

!0 = !{!"amdgpu-synchronize-as", !"global"}
!1 = !{!"amdgpu-synchronize-as", !"local"}
