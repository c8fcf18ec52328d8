; The plugin can stay loaded for every compile, a host's included.

; DEFINE: %{triple} =
; DEFINE: %{check} = opt -S -mtriple=%{triple} -O2 %s -o %t.ll \
; DEFINE:   && %waveopt -S -mtriple=%{triple} -O2 %s | diff - %t.ll \
; DEFINE:   && %waveopt -S -mtriple=%{triple} -passes=wave-lower %s | FileCheck %s

; REDEFINE: %{triple} = x86_64-unknown-linux-gnu
; RUN: %{check}
; REDEFINE: %{triple} = r600
; RUN: %{check}
; REDEFINE: %{triple} = amdgcn-amd-amdpal
; RUN: %{check}

; CHECK: call i64 @_Z13get_global_idj(i32 0){{$}}
; CHECK: call void @_Z7barrierj(i32 64){{$}}
define i64 @caller() {
  %id = call i64 @_Z13get_global_idj(i32 0)
  call void @_Z7barrierj(i32 64)
  ret i64 %id
}

declare i64 @_Z13get_global_idj(i32)
declare void @_Z7barrierj(i32)
