//===- Kernels.cpp - Kernels and their arguments --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

static Kernel &instantiate(Program &P, const sim::Kernel &Code) {
  std::shared_ptr<Kernel> K = Kernel::create();
  K->From = P.share();
  ++P.KernelCount;
  K->Code = &Code;
  K->Info = P.State.Result->findKernel(Code.Name);
  for (const sim::Parameter &Wanted : Code.Parameters)
    if (!StringRef(Wanted.Kind).starts_with("hidden_"))
      K->Arguments.push_back({&Wanted});
  K->retain();
  return *K;
}

static Created<cl_kernel> createKernel(Program &P, const char *Name) {
  if (!P.isBuilt())
    return CL_INVALID_PROGRAM_EXECUTABLE;
  if (!Name)
    return CL_INVALID_VALUE;
  for (const sim::Kernel &Code : P.kernels())
    if (Code.Name == Name)
      return instantiate(P, Code).handle();
  return CL_INVALID_KERNEL_NAME;
}

static cl_int createAllKernels(Program &P, cl_uint Room, cl_kernel *Out,
                               cl_uint *Count) {
  if (!P.isBuilt())
    return CL_INVALID_PROGRAM_EXECUTABLE;
  if (Out && Room < P.kernels().size())
    return CL_INVALID_VALUE;
  if (Out)
    for (const sim::Kernel &Code : P.kernels())
      *Out++ = instantiate(P, Code).handle();
  if (Count)
    *Count = P.kernels().size();
  return CL_SUCCESS;
}

static Created<cl_kernel> cloneKernel(Kernel &K) {
  Kernel &Clone = instantiate(*K.From, *K.Code);
  Clone.Arguments = K.Arguments;
  return Clone.handle();
}

static cl_int setBuffer(Kernel &K, Kernel::Argument &A, size_t Size,
                        const void *Value) {
  if (Size != sizeof(cl_mem))
    return CL_INVALID_ARG_SIZE;
  bool WantsPipe = A.Wanted->Kind == "pipe";
  cl_mem Handle = Value ? *static_cast<const cl_mem *>(Value) : nullptr;
  if (!Handle && !WantsPipe) {
    A = {A.Wanted, sim::BufferArgument{0}};
    return CL_SUCCESS;
  }
  Buffer *B = Buffer::find(Handle);
  if (!B || B->Owner != K.From->Owner || B->Pipe.has_value() != WantsPipe)
    return CL_INVALID_MEM_OBJECT;
  A = {A.Wanted, sim::BufferArgument{B->Address}, B->share()};
  return CL_SUCCESS;
}

static cl_int setArgument(Kernel &K, cl_uint Index, size_t Size,
                          const void *Value) {
  if (Index >= K.Arguments.size())
    return CL_INVALID_ARG_INDEX;
  Kernel::Argument &A = K.Arguments[Index];
  bool IsLocal = A.Wanted->Kind == "dynamic_shared_pointer";
  if (!IsLocal && A.Wanted->Kind != "by_value")
    return setBuffer(K, A, Size, Value);
  if (IsLocal != !Value)
    return CL_INVALID_ARG_VALUE;
  if (IsLocal ? !Size : Size != A.Wanted->Size)
    return CL_INVALID_ARG_SIZE;
  if (IsLocal)
    A.Value = sim::LocalArgument{uint32_t(std::min<size_t>(Size, INT32_MAX))};
  else
    A.Value = ArrayRef(static_cast<const uint8_t *>(Value), Size).vec();
  return CL_SUCCESS;
}

uint64_t Kernel::localBytes() const {
  uint64_t Bytes = Code->Descriptor.group_segment_fixed_size;
  for (const Argument &A : Arguments)
    if (const auto *Local =
            A.Value ? std::get_if<sim::LocalArgument>(&*A.Value) : nullptr)
      Bytes = alignTo(Bytes, A.Wanted->PointeeAlignment) + Local->Bytes;
  return Bytes;
}

static cl_int getKernelInfo(Kernel &K, cl_kernel_info Name, Answer Out) {
  switch (Name) {
  case CL_KERNEL_FUNCTION_NAME:
    return Out.text(K.Code->Name);
  case CL_KERNEL_NUM_ARGS:
    return Out.value<cl_uint>(K.Arguments.size());
  case CL_KERNEL_REFERENCE_COUNT:
    return Out.value<cl_uint>(K.referenceCount());
  case CL_KERNEL_CONTEXT:
    return Out.value<cl_context>(K.From->Owner->handle());
  case CL_KERNEL_PROGRAM:
    return Out.value<cl_program>(K.From->handle());
  case CL_KERNEL_ATTRIBUTES:
    return Out.text(K.Info ? K.Info->Attributes : "");
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int getArgumentInfo(Kernel &K, cl_uint Index, cl_kernel_arg_info Name,
                              size_t Room, void *Value, size_t *Size) {
  return K.Info ? answerArgumentQuery(*K.Info, Index, Name, {Room, Value, Size})
                : CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
}

static cl_int getGroupInfo(Kernel &K, cl_device_id Device,
                           cl_kernel_work_group_info Name, size_t Room,
                           void *Value, size_t *Size) {
  if (Device && !GPU::find(Device))
    return CL_INVALID_DEVICE;
  Answer Out(Room, Value, Size);
  auto [X, Y, Z] = K.Code->RequiredGroupSize.value_or(GroupSize{});
  switch (Name) {
  case CL_KERNEL_WORK_GROUP_SIZE:
    return Out.value<size_t>(K.Code->MaxGroupSize);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return Out.array<size_t>({X, Y, Z});
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return Out.value<cl_ulong>(K.localBytes());
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return Out.value<size_t>(K.Code->WaveSize);
  case CL_KERNEL_PRIVATE_MEM_SIZE:
    return Out.value<cl_ulong>(K.Code->Descriptor.private_segment_fixed_size);
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int getSubGroupInfo(Kernel &K, cl_device_id Device,
                              cl_kernel_sub_group_info Name, size_t InputSize,
                              const void *Input, size_t Room, void *Value,
                              size_t *Size) {
  if (Device && !GPU::find(Device))
    return CL_INVALID_DEVICE;
  return answerSubGroupQuery({K.Info->subGroupSize(K.Code->WaveSize),
                              K.Code->MaxGroupSize,
                              K.Code->RequiredGroupSize.value_or(GroupSize{})},
                             Name, InputSize, Input, Room, Value, Size);
}

void device::addKernelCalls(cl_icd_dispatch &T) {
  T.clCreateKernel = Entry<createKernel>::create;
  T.clCreateKernelsInProgram = Entry<createAllKernels>::call;
  T.clCloneKernel = Entry<cloneKernel>::create;
  T.clSetKernelArg = Entry<setArgument>::call;
  T.clGetKernelInfo = Query<getKernelInfo>::call;
  T.clGetKernelArgInfo = Entry<getArgumentInfo>::call;
  T.clGetKernelWorkGroupInfo = Entry<getGroupInfo>::call;
  T.clGetKernelSubGroupInfo = T.clGetKernelSubGroupInfoKHR =
      Entry<getSubGroupInfo>::call;
  T.clRetainKernel = Entry<retainObject<Kernel>>::call;
  T.clReleaseKernel = Entry<releaseObject<Kernel>>::call;
}
