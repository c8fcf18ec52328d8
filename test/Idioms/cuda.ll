; REQUIRES: llvm-22
; RUN: %waveopt -passes=wave-lower-idioms -mcpu=sm_80 -S %s | FileCheck %s --check-prefixes=CHECK,REDUX
; RUN: %waveopt -passes=wave-lower-idioms -mcpu=sm_75 -S %s \
; RUN:   | FileCheck %s --implicit-check-not=redux

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @butterfly(
; REDUX: vote.ballot.sync(i32 -1, i1 true)
; REDUX: redux.sync.add(i32 %x, i32 -1)
; CHECK-COUNT-5: shfl.sync.bfly
define i32 @butterfly(i32 %x) {
  %from16 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x, i32 16, i32 31)
  %to16 = add i32 %x, %from16
  %from8 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to16, i32 8, i32 31)
  %to8 = add i32 %to16, %from8
  %from4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to8, i32 4, i32 31)
  %to4 = add i32 %to8, %from4
  %from2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to4, i32 2, i32 31)
  %to2 = add i32 %to4, %from2
  %from1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to2, i32 1, i32 31)
  %to1 = add i32 %to2, %from1
  ret i32 %to1
}

; CHECK-LABEL: @read_by_thread_0(
; REDUX: redux.sync.xor(i32 %x, i32 -1)
; CHECK-COUNT-5: shfl.sync.down
define i32 @read_by_thread_0(i32 %x) {
  %from16 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x, i32 16, i32 31)
  %to16 = xor i32 %x, %from16
  %from8 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to16, i32 8, i32 31)
  %to8 = xor i32 %to16, %from8
  %from4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to8, i32 4, i32 31)
  %to4 = xor i32 %to8, %from4
  %from2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to4, i32 2, i32 31)
  %to2 = xor i32 %to4, %from2
  %from1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to2, i32 1, i32 31)
  %to1 = xor i32 %to2, %from1
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %id, 0
  %result = select i1 %first, i32 %to1, i32 0
  ret i32 %result
}

; CHECK-LABEL: @read_by_all(
; CHECK-NOT: redux
; CHECK: ret
define i32 @read_by_all(i32 %x) {
  %from16 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x, i32 16, i32 31)
  %to16 = add i32 %x, %from16
  %from8 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to16, i32 8, i32 31)
  %to8 = add i32 %to16, %from8
  %from4 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to8, i32 4, i32 31)
  %to4 = add i32 %to8, %from4
  %from2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to4, i32 2, i32 31)
  %to2 = add i32 %to4, %from2
  %from1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %to2, i32 1, i32 31)
  %to1 = add i32 %to2, %from1
  ret i32 %to1
}

; CHECK-LABEL: @of_truths(
; CHECK: @llvm.ctpop
define i32 @of_truths(i1 %truth) {
  %x = zext i1 %truth to i32
  %from16 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x, i32 16, i32 31)
  %to16 = add i32 %x, %from16
  %from8 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to16, i32 8, i32 31)
  %to8 = add i32 %to16, %from8
  %from4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to8, i32 4, i32 31)
  %to4 = add i32 %to8, %from4
  %from2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to4, i32 2, i32 31)
  %to2 = add i32 %to4, %from2
  %from1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %to2, i32 1, i32 31)
  %to1 = add i32 %to2, %from1
  ret i32 %to1
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
