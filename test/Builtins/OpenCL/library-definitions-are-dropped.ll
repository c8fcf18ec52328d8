; Clang links a library before the pass runs. Our lowering replaces the library's
; body, and what only that body used goes too, above all its local memory.

; RUN: %lower %s | FileCheck %s --implicit-check-not=@_Z --implicit-check-not=@only_theirs

@only_theirs.scratch = internal addrspace(3) global i32 undef

define internal i32 @only_theirs() {
  %r = load i32, ptr addrspace(3) @only_theirs.scratch
  ret i32 %r
}

; CHECK: define internal i32 @also_ours(
define internal i32 @also_ours() {
  ret i32 1
}

define internal i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p) {
  %r = call i32 @only_theirs()
  ret i32 %r
}

define linkonce_odr i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1) %p) {
  %r = call i32 @also_ours()
  ret i32 %r
}

define weak i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1) %p, i32 %bits) {
  ret i32 0
}

; CHECK: atomicrmw add
; CHECK: atomicrmw sub
; CHECK: atomicrmw or
define void @caller(ptr addrspace(1) %p) {
  %bits = call i32 @also_ours()
  call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  call i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1) %p)
  call i32 @_Z9atomic_orPU3AS1Vii(ptr addrspace(1) %p, i32 %bits)
  ret void
}
