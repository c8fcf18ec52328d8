__attribute__((overloadable)) int __spirv_SpecConstant(int id, int value);
__attribute__((overloadable)) bool __spirv_SpecConstant(int id, bool value);

kernel void k(global int *p) {
  int most = work_group_reduce_max(p[get_global_id(0)]) + __spirv_SpecConstant(7, 10);
  p[get_global_id(0)] = __spirv_SpecConstant(8, (bool)false) ? -most : most;
}
