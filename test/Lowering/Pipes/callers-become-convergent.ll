; A claim uses ballots, which the optimiser may not move across control flow.
; That must hold for the calls that lead to one as well.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s

; CHECK: Function Attrs: convergent
; CHECK-NEXT: define void @writes(
define void @writes(ptr addrspace(1) %pipe, ptr %packet) {
  call i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 4)
  ret void
}

; CHECK: Function Attrs: convergent
; CHECK-NEXT: define void @caller(
define void @caller(ptr addrspace(1) %pipe, ptr %packet) {
  call void @writes(ptr addrspace(1) %pipe, ptr %packet)
  ret void
}

; CHECK-NOT: Function Attrs
; CHECK: define i32 @only_counts(
define i32 @only_counts(ptr addrspace(1) %pipe) {
  %r = call i32 @__get_pipe_max_packets_wo(ptr addrspace(1) %pipe, i32 4, i32 4)
  ret i32 %r
}

declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
declare i32 @__get_pipe_max_packets_wo(ptr addrspace(1), i32, i32)
