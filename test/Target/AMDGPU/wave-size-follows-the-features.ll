; IR need not say the wave size. We must then assume what the back end will, for
; each function on its own.

; RUN: %lower %s | FileCheck %s

; CHECK-LABEL: @gfx9(
; CHECK: call i64 @llvm.amdgcn.ballot
define i32 @gfx9(i32 %x) "target-cpu"="gfx906" {
  %r = call i32 @_Z13sub_group_anyi(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @later_chip(
; CHECK: call i32 @llvm.amdgcn.ballot
define i32 @later_chip(i32 %x) "target-cpu"="gfx1030" {
  %r = call i32 @_Z13sub_group_anyi(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @on_request(
; CHECK: call i64 @llvm.amdgcn.ballot
define i32 @on_request(i32 %x) "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %r = call i32 @_Z13sub_group_anyi(i32 %x)
  ret i32 %r
}

declare i32 @_Z13sub_group_anyi(i32)
