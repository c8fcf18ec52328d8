; No instruction can do these, and the back end would not name the cause.

; RUN: %for_gfx90a %s | %all_errors 2>&1 | FileCheck %s

; CHECK-DAG: in 'constant_atomic': cannot lower atomic_add: {{.*}}pointer must be
define i32 @constant_atomic(ptr addrspace(4) %p) {
  %r = call i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4) %p, i32 1)
  ret i32 %r
}

; CHECK-DAG: in 'local_pipe': cannot lower {{.*}}write_pipe{{.*}}: a pipe must be in global memory
define i32 @local_pipe(ptr addrspace(3) %pipe, ptr %packet) {
  %r = call i32 @__write_pipe_2(ptr addrspace(3) %pipe, ptr %packet, i32 4, i32 4)
  ret i32 %r
}

; CHECK-DAG: in 'read_into_constant': cannot lower {{.*}}read_pipe{{.*}}: {{.*}}pointer must be
define i32 @read_into_constant(ptr addrspace(1) %pipe, ptr addrspace(4) %packet) {
  %r = call i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
  ret i32 %r
}

; CHECK-DAG: in 'expected_in_constant': cannot lower atomic_compare_exchange_strong: {{.*}}pointer must be
define i1 @expected_in_constant(ptr addrspace(1) %p, ptr addrspace(4) %expected) {
  %r = call i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS4ii(ptr addrspace(1) %p, ptr addrspace(4) %expected, i32 1)
  ret i1 %r
}

declare i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4), i32)
declare i32 @__write_pipe_2(ptr addrspace(3), ptr, i32, i32)
declare i32 @__read_pipe_2(ptr addrspace(1), ptr addrspace(4), i32, i32)
declare i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS4ii(ptr addrspace(1), ptr addrspace(4), i32)
