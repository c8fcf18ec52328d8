; The attributes that the early stage adds must replace those that the verifier
; would not accept beside them.

; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -passes=wave-lower-prepare %s -o %t.ll
; RUN: %lower -mcpu=gfx90a %t.ll | FileCheck %s --implicit-check-not=@_Z

; CHECK: @llvm.amdgcn.workitem.id.x
define i64 @caller(i32 %x) {
  %sum = call i32 @_Z20sub_group_reduce_addi(i32 %x) builtin
  %id = call i64 @_Z12get_local_idj(i32 %sum) memory(read)
  ret i64 %id
}

declare i32 @_Z20sub_group_reduce_addi(i32) speculatable memory(none)
declare i64 @_Z12get_local_idj(i32) convergent
