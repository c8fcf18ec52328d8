; LLVM 22 copies %first to the returned VGPR only after the inner loop, so a lane
; that left early gets the last round's value. LLVM 19 copies it in the loop.
; When this test fails on LLVM 22, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefixes=CHECK,%{19-or-22}

; CHECK: ; %inner
; CHECK: s_add_i32 [[FIRST:s[0-9]+]], {{s[0-9]+}}, 1
; LLVM19: v_mov_b32_e32 {{v[0-9]+}}, [[FIRST]]
; CHECK: s_cbranch_execnz
; LLVM19-NOT: v_mov_b32_e32 {{v[0-9]+}}, [[FIRST]]
; LLVM22: v_mov_b32_e32 {{v[0-9]+}}, [[FIRST]]
; CHECK: s_cbranch_execnz

define i32 @f(i32 %inner.trips, i32 %outer.trips, ptr addrspace(1) %out) {
entry:
  br label %outer

outer:
  %j = phi i32 [ 0, %entry ], [ %j.next, %outer.latch ]
  %sum.start = phi i32 [ 0, %entry ], [ %sum.next, %outer.latch ]
  br label %inner

inner:
  %i = phi i32 [ 0, %outer ], [ %i.next, %inner ]
  %sum = phi i32 [ %sum.start, %outer ], [ %sum.next, %inner ]
  %f0 = call i32 @llvm.amdgcn.readfirstlane(i32 %inner.trips)
  %first = add i32 %f0, 1
  %scaled = mul i32 %sum, 31
  %sum.next = add i32 %first, %scaled
  %i.next = add i32 %i, 1
  %inner.ends = icmp eq i32 %i.next, %inner.trips
  br i1 %inner.ends, label %outer.latch, label %inner

outer.latch:
  %j.next = add i32 %j, 1
  %outer.ends = icmp eq i32 %j.next, %outer.trips
  br i1 %outer.ends, label %done, label %outer

done:
  store i32 %sum.next, ptr addrspace(1) %out
  ret i32 %first
}
