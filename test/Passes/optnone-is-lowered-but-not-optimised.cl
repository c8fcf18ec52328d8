// The lowering is not an optimisation, so neither optnone nor bisection may
// skip it. The clean-up after it is one.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z
// RUN: %emit_ir -mcpu=gfx90a -mllvm -opt-bisect-limit=0 %s 2>/dev/null \
// RUN:   | FileCheck %s --implicit-check-not=@_Z

// CHECK-LABEL: define {{.*}} @untouched(
// CHECK: alloca
// CHECK: @llvm.amdgcn.ballot
__attribute__((optnone, noinline)) int untouched(int x) {
  return sub_group_any(x) + get_local_id(0);
}
