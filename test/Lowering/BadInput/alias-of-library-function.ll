; An alias needs a definition, so it must not be left on a library function
; whose body has been dropped.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s

; CHECK: @other_name = {{.*}}alias {{.*}}, ptr @[[TARGET:[^ ]+]]
@other_name = alias i32 (ptr addrspace(1)), ptr @_Z10atomic_incPU3AS1Vi

; CHECK: define {{.*}} @[[TARGET]](
; CHECK-NEXT: atomicrmw add
define linkonce_odr i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p) {
  ret i32 77
}
