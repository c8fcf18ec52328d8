; A negative size, or an alignment that is no power of two, has no layout.

; RUN: %for_gfx90a %s | %all_errors 2>&1 | FileCheck %s

; CHECK: in 'packets': cannot lower {{.*}}read_pipe{{.*}}: -4 is not a valid packet size
; CHECK: in 'packets': cannot lower {{.*}}read_pipe{{.*}}: 0 is not a valid packet alignment
; CHECK: in 'packets': cannot lower {{.*}}read_pipe{{.*}}: 12 is not a valid packet alignment
define void @packets(ptr addrspace(1) %pipe, ptr %packet) {
  call i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 -4, i32 4)
  call i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 0)
  call i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 12, i32 12)
  ret void
}

declare i32 @__read_pipe_2(ptr addrspace(1), ptr, i32, i32)
