// Programs define builtins that their platform lacks. However such a definition
// is linked, it is the one that runs.

// DEFINE: %{check} = %emit_ir -mcpu=gfx90a %s
// DEFINE: %{kept} = FileCheck %s --implicit-check-not=atomicrmw
// RUN: %{check} -DLINKAGE= | %{kept}
// RUN: %{check} -DLINKAGE= -O0 | %{kept}
// RUN: %{check} -DLINKAGE=static | %{kept}
// RUN: %{check} -DLINKAGE=static -O0 | %{kept}
// RUN: %{check} -DLINKAGE=inline -cl-std=clc++2021 -O0 | %{kept}
// RUN: %{check} -DLINKAGE=inline | %{kept}

// CHECK: i32 4242
LINKAGE __attribute__((overloadable)) int atomic_inc(volatile global int *p) {
  return *p = 4242;
}

kernel void caller(global int *p) { atomic_inc(&p[get_global_id(0)]); }
