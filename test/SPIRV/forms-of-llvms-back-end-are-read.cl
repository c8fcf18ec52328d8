// LLVM's back end writes a null event with an operand too many, a stride of 32
// bits, and comparisons of pointers, which Debian's translator lacks.
// REQUIRES: simulator, llvm-22, llvm-spirv
// DEFINE: %{check} = wavelower-cc -mcpu=gfx90a %t.spv -o %t && wavelower-sim %t --kernel k \
// DEFINE:   --global 2 --local 2 --arg iota:i32:8 --arg local:8 --print 0 | FileCheck %s
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O0 -c %s -o %t.spv && %{check}
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O2 -c %s -o %t.spv && %{check}
// CHECK: arg 0: 0 1 2 3 1 5 2 8

kernel void k(global int *data, local int *staged) {
  event_t done = async_work_group_copy(staged, data + 1, 2, 0);
  wait_group_events(1, &done);
  done = async_work_group_strided_copy(data + 4, staged, 2, 2, 0);
  wait_group_events(1, &done);
  if (data + get_local_id(0) != data + data[1])
    atomic_inc(data + 7);
}
