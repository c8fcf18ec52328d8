; LLVM prints a native atomic with no order, scope or fence, which PTX takes for
; relaxed at device scope. This one asks for acq_rel at system scope.
; When this test fails, the work-around can go.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx78 < %s \
; RUN:   | FileCheck %s --implicit-check-not=fence --implicit-check-not=membar

; CHECK: atom.global.add.u32
define i32 @f(ptr addrspace(1) %cell, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %cell, i32 %x acq_rel
  ret i32 %old
}
