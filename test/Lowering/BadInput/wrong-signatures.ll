; A builtin's name on a call of another type cannot be lowered and would not
; link. Each such call is reported, whatever the declaration says.

; RUN: %for_gfx90a %s | %all_errors 2>&1 | FileCheck %s

; CHECK: in 'wrong_result': cannot lower get_global_id: the builtin cannot have the signature 'float (i32)'
define float @wrong_result() {
  %r = call float @_Z13get_global_idj(i32 0)
  ret float %r
}

; CHECK: in 'too_few': cannot lower atomic_add: {{.*}} signature
define i32 @too_few(ptr addrspace(1) %p) {
  %r = call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %p)
  ret i32 %r
}

; CHECK: in 'too_many': cannot lower work_group_reduce_add: {{.*}} signature
define i32 @too_many(i32 %x) {
  %r = call i32 @_Z21work_group_reduce_addi(i32 %x, i32 %x)
  ret i32 %r
}

; CHECK: in 'type_unlike_name': cannot lower work_group_reduce_add: {{.*}} signature
define float @type_unlike_name(float %x) {
  %r = call float @_Z21work_group_reduce_addi(float %x)
  ret float %r
}

; CHECK: in 'integer_for_pointer': cannot lower atomic_add: {{.*}} signature
define i32 @integer_for_pointer(i64 %p) {
  %r = call i32 @_Z10atomic_addPU3AS1Vii(i64 %p, i32 1)
  ret i32 %r
}

; CHECK: in 'variadic': cannot lower work_group_reduce_add: {{.*}} signature
define i32 @variadic(i32 %x) {
  %r = call i32 (i32, ...) @_Z21work_group_reduce_addi(i32 %x)
  ret i32 %r
}

; CHECK: in 'scalable': cannot lower sub_group_broadcast: {{.*}} signature
define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %x) {
  %r = call <vscale x 2 x i32> @_Z19sub_group_broadcastDv2_ij(<vscale x 2 x i32> %x, i32 0)
  ret <vscale x 2 x i32> %r
}

; CHECK: in 'aggregate': cannot lower {{.*}}write_pipe{{.*}}: {{.*}} signature
define i32 @aggregate({ i32, ptr } %pipe, ptr %packet) {
  %r = call i32 @__write_pipe_2({ i32, ptr } %pipe, ptr %packet, i32 4, i32 4)
  ret i32 %r
}

declare float @_Z13get_global_idj(i32)
declare i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @_Z21work_group_reduce_addi(i32)
declare <2 x i32> @_Z19sub_group_broadcastDv2_ij(<2 x i32>, i32)
declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
