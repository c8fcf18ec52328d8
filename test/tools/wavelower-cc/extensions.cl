// What the plugin implements needs no flag, in any language version that has it.
// RUN: wavelower-cc -Werror -mcpu=gfx1100 -nogpulib %s -o %t
// RUN: wavelower-cc -Werror -mcpu=gfx1100 -nogpulib -cl-std=CL3.0 %s -o %t
// RUN: wavelower-cc -Werror -mcpu=gfx1100 -nogpulib -x clcpp %s -o %t
// RUN: wavelower-cc -Werror -mcpu=gfx1100 -nogpulib -x clcpp -cl-std=CLC++2021 %s -o %t
// RUN: wavelower-cc -Werror -mcpu=gfx1100 -nogpulib -cl-std=CL1.2 %s -o %t

#if defined(cl_intel_device_side_avc_motion_estimation)
#error An extension that we do not implement is on.
#endif

kernel void old(global long *counter) { atom_max(counter, get_global_id(0)); }

#if !cl_intel_subgroups || !cl_intel_required_subgroup_size || !cl_khr_subgroups
#error An extension that we implement is off.
#endif

#pragma OPENCL EXTENSION cl_intel_subgroups : enable
kernel void in_sub_groups(global uint *data) {
  uint x = intel_sub_group_block_read(data) + get_sub_group_local_id();
  x = sub_group_reduce_add(sub_group_shuffle_xor(x, 1));
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  data[0] = intel_sub_group_reduce_max((short)x);
}

#if __OPENCL_C_VERSION__ != 120
kernel void k(write_only pipe int p, global int *data, global atomic_float *f) {
  int x = data[get_global_id(0)];
  int *anywhere = data;
  x += to_global(anywhere) != 0;
  x += get_fence(anywhere);
  x = sub_group_reduce_add(x);
  x = sub_group_shuffle_xor(x, 1);
  x = sub_group_clustered_reduce_max(x, 4);
  x += sub_group_ballot(x).x;
  x = work_group_broadcast(x, 0);
  x = work_group_reduce_xor(x);
  write_pipe(p, &x);
  atomic_fetch_add_explicit(f, 1.0f, memory_order_acq_rel,
                            memory_scope_all_svm_devices);
  atomic_store(f, 2.0f);
}
#endif
