; The runtime packs `local` arguments by their alignments. Where the producer
; gave none, it comes from the type's name, or else suits any type.

; RUN: %lower -mcpu=gfx90a %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %if simulator %{ %plaincl -w -mcpu=gfx90a %t.ll -o %t && \
; RUN:   wavelower-sim %t --kernel named --global 1 --local 1 --arg local:3 --arg local:4 \
; RUN:     --arg local:16 --arg local:1 --arg zero:i32:2 --print 4 | FileCheck %s --check-prefix=RUN4 %}
; RUN4: arg 4: 4 16

; CHECK: @named(ptr addrspace(3) %chars, ptr addrspace(3) align 4 %uints,
; CHECK-SAME: align 16 %vectors, ptr addrspace(3) align 128 %structs,
define amdgpu_kernel void @named(ptr addrspace(3) %chars, ptr addrspace(3) %uints,
                                 ptr addrspace(3) %vectors, ptr addrspace(3) %structs,
                                 ptr addrspace(1) %out) !kernel_arg_type !0 {
  %first = ptrtoint ptr addrspace(3) %uints to i32
  store i32 %first, ptr addrspace(1) %out
  %second = ptrtoint ptr addrspace(3) %vectors to i32
  %next = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}

; CHECK: @unnamed(ptr addrspace(3) align 128 %unknown, ptr addrspace(3) align 2 %stated)
define amdgpu_kernel void @unnamed(ptr addrspace(3) %unknown, ptr addrspace(3) align 2 %stated) {
  ret void
}

!0 = !{!"char*", !"uint*", !"float3*", !"struct S*", !"int*"}
