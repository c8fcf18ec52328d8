; A dropped library function is a declaration until the late stage, and a
; declaration may have neither a comdat nor a personality.

; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -passes=wave-lower-prepare %s | FileCheck %s

$group = comdat any

; CHECK: declare {{.*}}i32 @_Z20sub_group_reduce_addi(
define internal i32 @_Z20sub_group_reduce_addi(i32 %x) comdat($group) personality ptr @personality {
  ret i32 77
}

define i32 @caller(i32 %x) {
  %r = call i32 @_Z20sub_group_reduce_addi(i32 %x)
  ret i32 %r
}

declare i32 @personality(...)
