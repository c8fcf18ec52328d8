; A pointer to a builtin must point at code, or the object would not link. All
; such uses get one function that holds the lowering.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z

; CHECK: @table = {{.*}} ptr @[[WRAPPER:[^ ]+]]
@table = addrspace(1) global ptr @_Z19sub_group_broadcastij

; CHECK: store ptr @[[WRAPPER]], ptr %p
; CHECK: call void @consume(ptr @[[WRAPPER]])
; CHECK: ret i64 ptrtoint (ptr @[[WRAPPER]] to i64)
define i64 @escapes(ptr %p) {
  store ptr @_Z19sub_group_broadcastij, ptr %p
  call void @consume(ptr @_Z19sub_group_broadcastij)
  ret i64 ptrtoint (ptr @_Z19sub_group_broadcastij to i64)
}

; CHECK: define internal i32 @[[WRAPPER]](
; CHECK: @llvm.amdgcn.readlane

declare void @consume(ptr)
declare i32 @_Z19sub_group_broadcastij(i32, i32)
