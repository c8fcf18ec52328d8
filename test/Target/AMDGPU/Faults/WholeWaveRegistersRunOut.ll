; These four folds fit in 8 VGPRs one after the other. But the scheduler interleaves
; them, and SIPreAllocateWWMRegs, which cannot spill, runs out and crashes.
; When they compile, this test fails and the work-around can go.

; RUN: not --crash llc -disable-symbolication -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: Running pass 'SI Pre-allocate WWM Registers'

define amdgpu_kernel void @k(ptr addrspace(3) %p) "amdgpu-num-vgpr"="8" {
  %a = load volatile i64, ptr addrspace(3) %p
  %b = load volatile i64, ptr addrspace(3) %p
  %c = load volatile i64, ptr addrspace(3) %p
  %d = load volatile i64, ptr addrspace(3) %p

  %a.all = call i64 @llvm.amdgcn.set.inactive(i64 %a, i64 0)
  %a.moved = call i64 @llvm.amdgcn.update.dpp(i64 0, i64 %a.all, i32 273, i32 15, i32 15, i1 true)
  %a.sum = add i64 %a.moved, %a.all
  %a.result = call i64 @llvm.amdgcn.strict.wwm(i64 %a.sum)

  %b.all = call i64 @llvm.amdgcn.set.inactive(i64 %b, i64 0)
  %b.moved = call i64 @llvm.amdgcn.update.dpp(i64 0, i64 %b.all, i32 273, i32 15, i32 15, i1 true)
  %b.sum = add i64 %b.moved, %b.all
  %b.result = call i64 @llvm.amdgcn.strict.wwm(i64 %b.sum)

  %c.all = call i64 @llvm.amdgcn.set.inactive(i64 %c, i64 0)
  %c.moved = call i64 @llvm.amdgcn.update.dpp(i64 0, i64 %c.all, i32 273, i32 15, i32 15, i1 true)
  %c.sum = add i64 %c.moved, %c.all
  %c.result = call i64 @llvm.amdgcn.strict.wwm(i64 %c.sum)

  %d.all = call i64 @llvm.amdgcn.set.inactive(i64 %d, i64 0)
  %d.moved = call i64 @llvm.amdgcn.update.dpp(i64 0, i64 %d.all, i32 273, i32 15, i32 15, i1 true)
  %d.sum = add i64 %d.moved, %d.all
  %d.result = call i64 @llvm.amdgcn.strict.wwm(i64 %d.sum)

  store volatile i64 %a.result, ptr addrspace(3) %p
  store volatile i64 %b.result, ptr addrspace(3) %p
  store volatile i64 %c.result, ptr addrspace(3) %p
  store volatile i64 %d.result, ptr addrspace(3) %p
  ret void
}
