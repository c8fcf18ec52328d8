; REQUIRES: llvm-22
; RUN: %waveopt -passes=wave-lower-idioms -mcpu=sm_80 -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@shared = addrspace(3) global float undef

; The back end would drop a native atomic's order and scope.
; CHECK-LABEL: @doubles(
; CHECK-NOT: load
; CHECK: fence seq_cst
; CHECK: atom.relaxed.sys.add.f64
; CHECK: fence acquire
; CHECK-NOT: cmpxchg
define ptx_kernel void @doubles(ptr %p, double %v) {
entry:
  br label %loop
loop:
  %old = load volatile i64, ptr %p
  %number = bitcast i64 %old to double
  %sum = fadd contract double %number, %v
  %new = bitcast double %sum to i64
  %outcome = cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  %done = extractvalue { i64, i1 } %outcome, 1
  br i1 %done, label %end, label %loop
end:
  ret void
}

; Shared memory keeps subnormals, and a kernel's argument points to global memory, which does not.
; CHECK-LABEL: @floats(
; CHECK-NOT: cmpxchg
; CHECK: atomicrmw fadd ptr addrspacecast
; CHECK: [[SIZE:%.*]] = call float @llvm.fabs.f32(float %v)
; CHECK: fcmp uge float [[SIZE]], 0x39A0000000000000
; CHECK: atomicrmw fadd ptr %p, float %v syncscope("device") monotonic
; CHECK: cmpxchg ptr %p
define ptx_kernel void @floats(ptr %p, float %v) {
entry:
  br label %first
first:
  %a = load volatile float, ptr addrspace(3) @shared
  %a.sum = fadd float %a, %v
  %a.old = bitcast float %a to i32
  %a.new = bitcast float %a.sum to i32
  %a.outcome = cmpxchg ptr addrspacecast (ptr addrspace(3) @shared to ptr), i32 %a.old, i32 %a.new syncscope("block") monotonic monotonic
  %a.done = extractvalue { i32, i1 } %a.outcome, 1
  br i1 %a.done, label %second, label %first
second:
  %b = load volatile float, ptr %p
  %b.sum = fadd float %b, %v
  %b.old = bitcast float %b to i32
  %b.new = bitcast float %b.sum to i32
  %b.outcome = cmpxchg ptr %p, i32 %b.old, i32 %b.new syncscope("device") monotonic monotonic
  %b.done = extractvalue { i32, i1 } %b.outcome, 1
  br i1 %b.done, label %end, label %second
end:
  ret void
}

; This back end makes an FMA of these, although they are in different blocks.
; CHECK-LABEL: @product_first(
; CHECK-NOT: atomicrmw
; CHECK: cmpxchg
define ptx_kernel void @product_first(ptr %p, float %v) {
entry:
  %square = fmul contract float %v, %v
  br label %loop
loop:
  %number = load volatile float, ptr %p
  %sum = fadd contract float %square, %number
  %old = bitcast float %number to i32
  %new = bitcast float %sum to i32
  %outcome = cmpxchg ptr %p, i32 %old, i32 %new syncscope("device") monotonic monotonic
  %done = extractvalue { i32, i1 } %outcome, 1
  br i1 %done, label %end, label %loop
end:
  ret void
}
