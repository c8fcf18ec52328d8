// A form that no builtin has is left for the gpu dialect's own lowerings.

// RUN: %convert %s | FileCheck %s --implicit-check-not=llvm.

func.func @f(%v: f32, %b: bf16, %i: index) -> (f32, f32, f32, bf16, index) {
  // CHECK: gpu.all_reduce add
  %1 = gpu.all_reduce add %v {} : (f32) -> f32
  // CHECK: gpu.all_reduce %
  %2 = gpu.all_reduce %v uniform {
  ^bb0(%lhs: f32, %rhs: f32):
    gpu.yield %lhs : f32
  } : (f32) -> f32
  // CHECK: gpu.subgroup_reduce {{.*}} stride = 2
  %3 = gpu.subgroup_reduce add %v cluster(size = 4, stride = 2) : (f32) -> f32
  // CHECK: gpu.subgroup_reduce {{.*}} bf16
  %4 = gpu.subgroup_reduce add %b : (bf16) -> bf16
  // CHECK: gpu.subgroup_broadcast {{.*}} index
  %5 = gpu.subgroup_broadcast %i, first_active_lane : index
  return %1, %2, %3, %4, %5 : f32, f32, f32, bf16, index
}
