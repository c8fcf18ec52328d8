; An alias with a builtin's name is a definition that someone chose. The call
; stays, and so does the function behind it.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s

@_Z10atomic_incPU3AS1Vi = alias i32 (ptr addrspace(1)), ptr @own

; CHECK: ret i32 77
define internal i32 @own(ptr addrspace(1) %p) {
  ret i32 77
}

; CHECK: call i32 @_Z10atomic_incPU3AS1Vi(
; CHECK: atomicrmw sub
define i32 @caller(ptr addrspace(1) %p) {
  call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  %r = call i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1) %p)
  ret i32 %r
}

declare i32 @_Z10atomic_decPU3AS1Vi(ptr addrspace(1))
