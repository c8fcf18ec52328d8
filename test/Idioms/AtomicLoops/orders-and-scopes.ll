; The update orders as much as all that it replaces.
; RUN: %waveopt -passes=wave-lower-idioms -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -S %s \
; RUN:   | FileCheck %s --implicit-check-not=cmpxchg --implicit-check-not=load

; CHECK-LABEL: @acquires_on_failure(
; CHECK: atomicrmw volatile add ptr %p, i32 %v syncscope("workgroup") acq_rel
; CHECK-NOT: noalias.addrspace
; CHECK: ret void
define void @acquires_on_failure(ptr %p, i32 %v) {
entry:
  %first = load atomic i32, ptr %p syncscope("workgroup") acquire, align 4
  br label %loop
loop:
  %old = phi i32 [ %first, %entry ], [ %seen, %loop ]
  %new = add i32 %old, %v
  %outcome = cmpxchg weak volatile ptr %p, i32 %old, i32 %new syncscope("workgroup") release acquire
  %seen = extractvalue { i32, i1 } %outcome, 0
  %done = extractvalue { i32, i1 } %outcome, 1
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @reload_is_stronger(
; CHECK: atomicrmw xor ptr addrspace(1) %p, i64 %v syncscope("agent") seq_cst
define void @reload_is_stronger(ptr addrspace(1) %p, i64 %v) {
entry:
  br label %loop
loop:
  %old = load atomic i64, ptr addrspace(1) %p syncscope("agent") seq_cst, align 8
  %new = xor i64 %v, %old
  %outcome = cmpxchg ptr addrspace(1) %p, i64 %old, i64 %new syncscope("agent") monotonic monotonic
  %done = extractvalue { i64, i1 } %outcome, 1
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @first_read_orders_a_store(
; CHECK: load atomic i32, ptr addrspace(1) %p seq_cst
; CHECK: store
; CHECK: atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
define void @first_read_orders_a_store(ptr addrspace(1) %p, ptr addrspace(1) %other) {
entry:
  %first = load atomic i32, ptr addrspace(1) %p seq_cst, align 4
  store i32 0, ptr addrspace(1) %other
  br label %loop
loop:
  %old = phi i32 [ %first, %entry ], [ %seen, %loop ]
  %new = add i32 %old, 1
  %outcome = cmpxchg ptr addrspace(1) %p, i32 %old, i32 %new seq_cst seq_cst
  %seen = extractvalue { i32, i1 } %outcome, 0
  %same = icmp eq i32 %seen, %old
  br i1 %same, label %end, label %loop
end:
  ret void
}

; The second loop's operand comes from the first, and the first leaves straight into the second.
; CHECK-LABEL: @one_after_another(
; CHECK: [[OLD:%.*]] = atomicrmw and ptr addrspace(3) %p, i32 %v
; CHECK: atomicrmw or ptr addrspace(3) %q, i32 [[OLD]]
define void @one_after_another(ptr addrspace(3) %p, ptr addrspace(3) %q, i32 %v) {
entry:
  br label %first
first:
  %a = load volatile i32, ptr addrspace(3) %p
  %a.new = and i32 %a, %v
  %a.outcome = cmpxchg ptr addrspace(3) %p, i32 %a, i32 %a.new monotonic monotonic
  %a.done = extractvalue { i32, i1 } %a.outcome, 1
  br i1 %a.done, label %second, label %first
second:
  %b = phi i32 [ 0, %first ], [ %b.seen, %second ]
  %b.new = or i32 %b, %a
  %b.outcome = cmpxchg ptr addrspace(3) %q, i32 %b, i32 %b.new monotonic monotonic
  %b.seen = extractvalue { i32, i1 } %b.outcome, 0
  %b.done = extractvalue { i32, i1 } %b.outcome, 1
  br i1 %b.done, label %end, label %second
end:
  ret void
}
