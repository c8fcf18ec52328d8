"""Macros that let one kernel body be OpenCL C or HIP. model.py gives them a meaning in Python."""
from trees import inputs, kinds

RESULT_SIZE = 16

_OPENCL = """\
#define KERNEL kernel void
#define FUNCTION static
#define GLOBAL global
#define LOCAL local
#define SHARED local
#define ID_X get_local_id(0)
#define ID_Y get_local_id(1)
#define ID_Z get_local_id(2)
#define SIZE_X get_local_size(0)
#define SIZE_Y get_local_size(1)
#define SIZE_Z get_local_size(2)
#define GROUP get_group_id(0)
#define LOCAL_BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define GLOBAL_BARRIER barrier(CLK_GLOBAL_MEM_FENCE)
#define FULL_BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ATOMIC_ADD(array, index, value) atomic_add(&array[index], value)
#define make_float2(...) ((float2)(__VA_ARGS__))
#define make_float4(...) ((float4)(__VA_ARGS__))
#define make_uint4(...) ((uint4)(__VA_ARGS__))
"""

_HIP = """\
#include <hip/hip_runtime.h>
#define KERNEL extern "C" __global__ void
#define FUNCTION static __device__
#define GLOBAL
#define LOCAL
#define SHARED __shared__
#define ID_X threadIdx.x
#define ID_Y threadIdx.y
#define ID_Z threadIdx.z
#define SIZE_X blockDim.x
#define SIZE_Y blockDim.y
#define SIZE_Z blockDim.z
#define GROUP blockIdx.x
#define LOCAL_BARRIER __syncthreads()
#define GLOBAL_BARRIER __syncthreads()
#define FULL_BARRIER __syncthreads()
#define ATOMIC_ADD(array, index, value) atomicAdd(&array[index], value)
typedef _Float16 half;
typedef unsigned char uchar;
"""

_COMMON = f"""\
typedef signed char schar;
#define PUT(T, index, value) \\
  (*(GLOBAL T *)(results + (slot * results_each + (index)) * {RESULT_SIZE}) = (value))
#define BYTES(array) ((LOCAL uchar *)(array))
// These two tell the model where the code counts on a wave's lanes running together.
#define IN_LOCK_STEP(array) (array)
#define LOCK_STEP
{inputs.SOURCE}{kinds.STRUCTS_SOURCE}"""

PRELUDES = {"opencl": _OPENCL + _COMMON, "hip": _HIP + _COMMON}
