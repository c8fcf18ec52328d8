// CM-CL's atomic builtins, and its numbers for operations and orders.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

namespace cm::atomic {
enum class operation {
  Add,
  Sub,
  UMin,
  UMax,
  Xchg,
  And,
  Or,
  Xor,
  SMin,
  SMax,
  FAdd = 13,
  FSub,
  FMax,
  FMin
};
} // namespace cm::atomic
using Op = cm::atomic::operation;

enum Order { Relaxed, Acquire, Release, AcqRel, SeqCst };
constexpr memory_scope Device = memory_scope_device;

namespace cm::detail {
#define DECLARE(SPACE)                                                         \
  template <typename T>                                                        \
  T __cm_cl_atomicrmw(SPACE T *, Op, T, Order, memory_scope);                  \
  template <typename T>                                                        \
  T __cm_cl_cmpxchg(SPACE T *, T, T, Order, Order, memory_scope);
DECLARE(__global)
DECLARE(__local)
DECLARE(__generic)

void __cm_cl_fence(Order, memory_scope);
} // namespace cm::detail
using namespace cm::detail;
