//===- opencl-extensions.h - What WaveLower adds to OpenCL C --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_OPENCL_EXTENSIONS_H
#define WAVELOWER_OPENCL_EXTENSIONS_H

// Include this first in OpenCL C or C++ for OpenCL (clang -include). Clang
// declares an extension's builtins once its macro is defined.

// No warning about this file is the user's to fix.
#pragma clang system_header

#if defined(__OPENCL_CPP_VERSION__) || __OPENCL_C_VERSION__ >= 120

#define cl_intel_required_subgroup_size 1
#define cl_intel_subgroups 1
#define cl_intel_subgroups_char 1
#define cl_intel_subgroups_short 1
#define cl_intel_subgroups_long 1
#define cl_intel_subgroup_local_block_io 1
#define cl_khr_subgroups 1
#define __opencl_subgroup_builtins 1
#define cl_khr_subgroup_extended_types 1
#define cl_khr_subgroup_non_uniform_vote 1
#define cl_khr_subgroup_ballot 1
#define cl_khr_subgroup_non_uniform_arithmetic 1
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1
#define cl_khr_subgroup_clustered_reduce 1
#define cl_khr_subgroup_rotate 1

#if __OPENCL_C_VERSION__ != 120
#define cl_khr_work_group_uniform_arithmetic 1
#define cl_ext_float_atomics 1
#define __opencl_c_work_group_collective_functions 1
#define __opencl_c_atomic_scope_device 1
#define __opencl_c_atomic_scope_all_devices 1
#define __opencl_c_ext_fp16_global_atomic_load_store 1
#define __opencl_c_ext_fp16_local_atomic_load_store 1
#define __opencl_c_ext_fp16_global_atomic_add 1
#define __opencl_c_ext_fp16_global_atomic_min_max 1
#define __opencl_c_ext_fp16_local_atomic_add 1
#define __opencl_c_ext_fp16_local_atomic_min_max 1
#define __opencl_c_ext_fp32_global_atomic_add 1
#define __opencl_c_ext_fp32_global_atomic_min_max 1
#define __opencl_c_ext_fp32_local_atomic_add 1
#define __opencl_c_ext_fp32_local_atomic_min_max 1
#define __opencl_c_ext_fp64_global_atomic_add 1
#define __opencl_c_ext_fp64_global_atomic_min_max 1
#define __opencl_c_ext_fp64_local_atomic_add 1
#define __opencl_c_ext_fp64_local_atomic_min_max 1
#endif

// With -cl-no-stdinc a program has neither OpenCL's types nor its builtins.
#ifdef CLK_LOCAL_MEM_FENCE

#define WAVELOWER_BUILTIN __attribute__((overloadable, convergent))

// No clang declares cl_khr_work_group_uniform_arithmetic.
#define WAVELOWER_DECLARE_FOLDS(GROUP, T, OP)                                  \
  T WAVELOWER_BUILTIN GROUP##_reduce_##OP(T);                                  \
  T WAVELOWER_BUILTIN GROUP##_scan_inclusive_##OP(T);                          \
  T WAVELOWER_BUILTIN GROUP##_scan_exclusive_##OP(T);
#if __OPENCL_C_VERSION__ != 120
#define WAVELOWER_DECLARE(T, OP) WAVELOWER_DECLARE_FOLDS(work_group, T, OP)
#else
#define WAVELOWER_DECLARE(T, OP)
#endif
#define WAVELOWER_DECLARE_INTEGERS(OP)                                         \
  WAVELOWER_DECLARE(int, OP)                                                   \
  WAVELOWER_DECLARE(uint, OP)                                                  \
  WAVELOWER_DECLARE(long, OP) WAVELOWER_DECLARE(ulong, OP)

WAVELOWER_DECLARE_INTEGERS(and)
WAVELOWER_DECLARE_INTEGERS(or)
WAVELOWER_DECLARE_INTEGERS(xor)
WAVELOWER_DECLARE_INTEGERS(mul)
WAVELOWER_DECLARE(int, logical_and)
WAVELOWER_DECLARE(int, logical_or)
WAVELOWER_DECLARE(int, logical_xor)
WAVELOWER_DECLARE(float, mul)

// Only opencl-c.h, which clang does not include by default, declares the
// functions of cl_intel_subgroups and its relatives.
#define WAVELOWER_DECLARE_SHUFFLES(T)                                          \
  T WAVELOWER_BUILTIN intel_sub_group_shuffle(T, uint);                        \
  T WAVELOWER_BUILTIN intel_sub_group_shuffle_xor(T, uint);                    \
  T WAVELOWER_BUILTIN intel_sub_group_shuffle_up(T, T, uint);                  \
  T WAVELOWER_BUILTIN intel_sub_group_shuffle_down(T, T, uint);
#define WAVELOWER_DECLARE_VECTOR_SHUFFLES(T)                                   \
  WAVELOWER_DECLARE_SHUFFLES(T)                                                \
  WAVELOWER_DECLARE_SHUFFLES(T##2)                                             \
  WAVELOWER_DECLARE_SHUFFLES(T##3)                                             \
  WAVELOWER_DECLARE_SHUFFLES(T##4)                                             \
  WAVELOWER_DECLARE_SHUFFLES(T##8) WAVELOWER_DECLARE_SHUFFLES(T##16)

WAVELOWER_DECLARE_VECTOR_SHUFFLES(int)
WAVELOWER_DECLARE_VECTOR_SHUFFLES(uint)
WAVELOWER_DECLARE_VECTOR_SHUFFLES(float)
WAVELOWER_DECLARE_SHUFFLES(long)
WAVELOWER_DECLARE_SHUFFLES(ulong)

#define WAVELOWER_DECLARE_NARROW(T)                                            \
  WAVELOWER_DECLARE_VECTOR_SHUFFLES(T)                                         \
  WAVELOWER_DECLARE_FOLDS(intel_sub_group, T, add)                             \
  WAVELOWER_DECLARE_FOLDS(intel_sub_group, T, min)                             \
  WAVELOWER_DECLARE_FOLDS(intel_sub_group, T, max)                             \
  T WAVELOWER_BUILTIN intel_sub_group_broadcast(T, uint);                      \
  T##2 WAVELOWER_BUILTIN intel_sub_group_broadcast(T##2, uint);                \
  T##3 WAVELOWER_BUILTIN intel_sub_group_broadcast(T##3, uint);                \
  T##4 WAVELOWER_BUILTIN intel_sub_group_broadcast(T##4, uint);                \
  T##8 WAVELOWER_BUILTIN intel_sub_group_broadcast(T##8, uint);

WAVELOWER_DECLARE_NARROW(char)
WAVELOWER_DECLARE_NARROW(uchar)
WAVELOWER_DECLARE_NARROW(short)
WAVELOWER_DECLARE_NARROW(ushort)

#define WAVELOWER_DECLARE_BLOCK(T, SUFFIX, N)                                  \
  T##N WAVELOWER_BUILTIN intel_sub_group_block_read##SUFFIX##N(                \
      const __global T *);                                                     \
  T##N WAVELOWER_BUILTIN intel_sub_group_block_read##SUFFIX##N(                \
      const __local T *);                                                      \
  void WAVELOWER_BUILTIN intel_sub_group_block_write##SUFFIX##N(__global T *,  \
                                                                T##N);         \
  void WAVELOWER_BUILTIN intel_sub_group_block_write##SUFFIX##N(__local T *,   \
                                                                T##N);
#define WAVELOWER_DECLARE_BLOCKS(T, SUFFIX)                                    \
  WAVELOWER_DECLARE_BLOCK(T, SUFFIX, )                                         \
  WAVELOWER_DECLARE_BLOCK(T, SUFFIX, 2)                                        \
  WAVELOWER_DECLARE_BLOCK(T, SUFFIX, 4) WAVELOWER_DECLARE_BLOCK(T, SUFFIX, 8)

WAVELOWER_DECLARE_BLOCKS(uint, )
WAVELOWER_DECLARE_BLOCKS(uchar, _uc)
WAVELOWER_DECLARE_BLOCKS(ushort, _us)
WAVELOWER_DECLARE_BLOCKS(uint, _ui)
WAVELOWER_DECLARE_BLOCKS(ulong, _ul)
WAVELOWER_DECLARE_BLOCK(uchar, _uc, 16)
WAVELOWER_DECLARE_BLOCK(ushort, _us, 16)

#ifdef cl_khr_fp64
WAVELOWER_DECLARE(double, mul)
WAVELOWER_DECLARE_SHUFFLES(double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
WAVELOWER_DECLARE(half, mul)
WAVELOWER_DECLARE_SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif

#undef WAVELOWER_DECLARE_BLOCKS
#undef WAVELOWER_DECLARE_BLOCK
#undef WAVELOWER_DECLARE_NARROW
#undef WAVELOWER_DECLARE_FOLDS
#undef WAVELOWER_DECLARE_VECTOR_SHUFFLES
#undef WAVELOWER_DECLARE_SHUFFLES
#undef WAVELOWER_DECLARE_INTEGERS
#undef WAVELOWER_DECLARE
#undef WAVELOWER_BUILTIN

#endif // CLK_LOCAL_MEM_FENCE

#endif

#endif
