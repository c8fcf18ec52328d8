// A kernel costs no more for having been through a .spv file. Its local memory
// must not be left behind flat pointers.

// REQUIRES: llvm-spirv
// RUN: %wavecl -mcpu=gfx90a -O3 %s -o %t.direct
// RUN: %spircl %s -o %t.bc
// RUN: llvm-spirv-15 %t.bc -o %t.spv
// RUN: llvm-spirv-15 -r --spirv-target-env=SPV-IR %t.spv -o %t.spir.bc
// RUN: %retarget %t.spir.bc -o %t.amdgpu.bc
// RUN: %compileir -O3 %t.amdgpu.bc -o %t.translated
// RUN: llvm-objdump -d - < %t.direct > %t.direct.s
// RUN: llvm-objdump -d - < %t.translated | diff %t.direct.s -

kernel void k(global int *data, local atomic_int *count,
              write_only pipe int out) {
  int total = work_group_scan_inclusive_add(data[get_global_id(0)]);
  total += atomic_fetch_add_explicit(count, total, memory_order_relaxed,
                                     memory_scope_work_group);
  write_pipe(out, &total);
}
