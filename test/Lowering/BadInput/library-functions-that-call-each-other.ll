; Dropping one library body removes the last use of another, and of itself.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z --implicit-check-not=@step

define internal i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p) {
  call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  %r = call i32 @step(ptr addrspace(1) %p)
  ret i32 %r
}

define internal i32 @step(ptr addrspace(1) %p) {
  %r = call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %p, i32 1)
  ret i32 %r
}

define internal i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %p, i32 %x) {
  %r = call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  ret i32 %r
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: atomicrmw add
define i32 @caller(ptr addrspace(1) %p) {
  %r = call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  ret i32 %r
}
