; With amdgpu-no-* on a function or its callers the back end does not pass the
; value, and the lowering would read garbage. Those that stay true are kept.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s

; CHECK: define internal i64 @leaf() #[[LEAF:[0-9]+]]
define internal i64 @leaf() #0 {
  %id = call i64 @_Z13get_global_idj(i32 1)
  ret i64 %id
}

; CHECK: define amdgpu_kernel void @kernel({{.*}}) #[[LEAF]]
; CHECK-NEXT: call i64 @leaf(){{$}}
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) #0 {
  %id = call i64 @leaf() "amdgpu-no-workitem-id-y"
  store i64 %id, ptr addrspace(1) %out
  ret void
}

; CHECK: define void @bystander() #[[OTHER:[0-9]+]]
define void @bystander() #0 {
  ret void
}

declare i64 @_Z13get_global_idj(i32)

; CHECK: attributes #[[LEAF]] = { "amdgpu-no-workitem-id-z" "target-cpu"="gfx90a" }
; CHECK: attributes #[[OTHER]] = { "amdgpu-no-implicitarg-ptr" {{.*}}"amdgpu-no-workitem-id-y"
attributes #0 = { "amdgpu-no-implicitarg-ptr" "amdgpu-no-workgroup-id-y" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
