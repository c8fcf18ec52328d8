// A float loop is replaced only where every result is one that the loop could give.
//
// DEFINE: %{compile} = %wavecl -O2 -fplugin=%plugin -S %s -o -
// DEFINE: %{device} = %{compile} -mllvm -wave-lower-memory=device
// RUN: %{compile} -mcpu=gfx1100 | FileCheck %s --check-prefixes=CHECK,EXACT,LOOP
// RUN: %{device} -mcpu=gfx90a | FileCheck %s --check-prefixes=CHECK,EXACT,LOOP,LARGE
// RUN: %{device} -mcpu=gfx90a -cl-denorms-are-zero | FileCheck %s --check-prefixes=CHECK,EXACT,ALL
// RUN: %{device} -mcpu=gfx1100 | FileCheck %s --check-prefixes=CHECK,EXACT,ALL
// RUN: %{device} -mcpu=gfx90a -mllvm -wave-lower-native-float-atomics \
// RUN:   | FileCheck %s --check-prefixes=CHECK,INEXACT,ALL

#define UPDATE(p, new)                                                                             \
  for (float old; old = as_float(*(p)), atomic_cmpxchg(p, as_uint(old), as_uint(new)) != as_uint(old);)

// gfx90a flushes subnormals in global memory.
// CHECK-LABEL: {{^}}global_add:
// LOOP-NOT: global_atomic_add_f32
// ALL-NOT: global_atomic_cmpswap
// ALL: global_atomic_add_f32
// ALL-NOT: global_atomic_cmpswap
// CHECK: .Lfunc_end
void global_add(volatile global uint *p, float v) { UPDATE(p, old + v); }

// No operand from 2^-101 up can show that.
// CHECK-LABEL: {{^}}large_constant:
// LARGE: global_atomic_add_f32
void large_constant(volatile global uint *p) { UPDATE(p, old + 0x1p-101f); }

// CHECK-LABEL: {{^}}tiny_constant:
// LOOP: global_atomic_cmpswap
// ALL: global_atomic_add_f32
void tiny_constant(volatile global uint *p) { UPDATE(p, old + 0x1p-102f); }

// LLVM would make one add of 64 times the operand.
// CHECK-LABEL: {{^}}one_address:
// CHECK-NOT: {{mul_f32|ds_cmpst|ds_read|ds_load}}
// CHECK: ds_add_f32
kernel void one_address(volatile local uint *p, float v) { UPDATE(p, old + v); }

// CHECK-LABEL: {{^}}fused:
// EXACT: v_fma
// EXACT: ds_cmpst
// INEXACT: mul_f32
// INEXACT: ds_add_f32
void fused(volatile local uint *p, float a, float b) { UPDATE(p, old + a * b); }

// The product is outside the loop, so it was never fused.
// CHECK-LABEL: {{^}}product_first:
// CHECK: mul_f32
// CHECK: ds_add_f32
void product_first(volatile local uint *p, float a, float b) {
#pragma clang fp contract(fast)
  float product = a * b;
  UPDATE(p, old + product);
}

// Only the loop keeps this product from the sum after it.
// CHECK-LABEL: {{^}}product_across:
// EXACT-NOT: v_fma
// CHECK: .Lfunc_end
float product_across(volatile local uint *p, float a, float b) {
#pragma clang fp contract(fast)
  float product = a * b;
  UPDATE(p, old + product);
  return product + b;
}

// gfx90a has no such instruction for a float in global memory.
// CHECK-LABEL: {{^}}maximum:
// EXACT: global_atomic_cmpswap
// INEXACT-DAG: global_atomic_smax
// INEXACT-DAG: global_atomic_umin
void maximum(volatile global uint *p, float v) { UPDATE(p, v > old ? v : old); }

// These branches stay in the loop.
// CHECK-LABEL: {{^}}keeps_nans:
// EXACT: ds_cmpst
// INEXACT: ds_max_f32
static float larger(float a, float b) { return a != a ? a : b != b ? b : a < b ? b : a; }
void keeps_nans(volatile local uint *p, float v) { UPDATE(p, larger(v, old)); }
