; No builtin throws, so an invoke becomes the lowering and a branch, and the
; phis in both of its successors stay valid.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z

; CHECK-LABEL: define {{.*}}i32 @invokes(
; CHECK: atomicrmw add
; CHECK: @llvm.amdgcn.s.barrier
; CHECK: invoke void @may_throw()
; CHECK: landingpad
define i32 @invokes(ptr addrspace(1) %p) personality ptr @personality {
entry:
  %old = invoke i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p) to label %next unwind label %pad
next:
  %sum = invoke i32 @_Z21work_group_reduce_addi(i32 %old) to label %last unwind label %pad
last:
  %merged = phi i32 [ %sum, %next ]
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret i32 %merged
pad:
  %which = phi i32 [ 0, %entry ], [ %old, %next ], [ %sum, %last ]
  %caught = landingpad i32 cleanup
  ret i32 %which
}

declare i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare i32 @_Z21work_group_reduce_addi(i32)
declare void @may_throw()
declare i32 @personality(...)
