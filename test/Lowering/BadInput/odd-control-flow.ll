; The analyses of uniformity and of scratch must cope with a loop that has two
; entries, one that never ends, and a switch with two edges to one block.

; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes='wave-lower<group-claim>' %s \
; RUN:   | FileCheck %s --implicit-check-not=@_Z --implicit-check-not=@__write

; CHECK: define amdgpu_kernel void @kernel(
define amdgpu_kernel void @kernel(ptr addrspace(1) %pipe, ptr %packet, i32 %n) {
entry:
  %id = call i32 @_Z22get_sub_group_local_idv()
  %sum = call i32 @_Z21work_group_reduce_addi(i32 %id)
  switch i32 %id, label %left [ i32 1, label %right
                                i32 2, label %right ]
left:
  %a = phi i32 [ %sum, %entry ], [ %d, %right ]
  %b = call i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 4)
  %stop = icmp eq i32 %a, %n
  br i1 %stop, label %forever, label %right
right:
  %c = phi i32 [ %id, %entry ], [ %id, %entry ], [ %b, %left ]
  %d = call i32 @_Z21work_group_reduce_addi(i32 %c)
  br label %left
forever:
  call i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 4)
  br label %forever
}

declare i32 @_Z21work_group_reduce_addi(i32)
declare i32 @_Z22get_sub_group_local_idv()
declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
