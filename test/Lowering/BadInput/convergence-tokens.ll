; A function may not mix controlled and uncontrolled convergent calls, so
; lowering either kind in a function with tokens would leave invalid IR.

; RUN: %for_gfx90a %s | %all_errors 2>&1 | FileCheck %s --implicit-check-not="Cannot mix"

; CHECK: in 'on_the_call': cannot lower sub_group_reduce_add: convergence control tokens
define i32 @on_the_call(i32 %x) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %r = call i32 @_Z20sub_group_reduce_addi(i32 %x) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

; Clang does not mark the pipe functions convergent, so they get no token.
; CHECK: in 'beside_the_call': cannot lower {{.*}}write_pipe{{.*}}: convergence control tokens
define i32 @beside_the_call(ptr addrspace(1) %pipe, ptr %packet) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %r = call i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 4)
  ret i32 %r
}

declare i32 @_Z20sub_group_reduce_addi(i32) convergent
declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
