//===- Kernels.cpp - Kernels, their arguments and their launches ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Features.h"
#include "OpenCL/Layer/Programs.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

namespace {
struct Argument {
  enum class Kind { Unset, Value, Null, SVMPointer };
  Kind Is = Kind::Unset;
  size_t Size = 0;
  SmallString<16> Bytes;
  const void *Pointer = nullptr;
  /// The kernel's count of changes when this was set.
  uint64_t Changed = 0;
};

/// The vendor's object for one variant of one of the application's kernels.
struct Twin {
  LaunchShape Shape;
  OwnedKernel Handle;
  /// It has the arguments up to this change.
  uint64_t Changes = 0;
};

struct Kernel {
  /// The caller holds the program's lock.
  Kernel(std::shared_ptr<Program> From, cl_kernel Handle);
  Kernel(const Kernel &) = delete;
  Kernel &operator=(const Kernel &) = delete;
  ~Kernel();

  void record(cl_uint Index, Argument::Kind Is, size_t Size, const void *Value);
  std::optional<LaunchShape> shapeOf(cl_uint Dimensions, const size_t *Global,
                                     const size_t *Local) const;
  /// With the current arguments. Null if there is none for \p Shape.
  cl_kernel twinFor(const LaunchShape &Shape);

  std::shared_ptr<Program> Owner;
  /// Both null if the vendor built it.
  const KernelInfo *Info = nullptr;
  const Device *On = nullptr;

  /// Several threads may launch one kernel.
  std::mutex Lock;
  bool MaySpecialise = false;
  std::vector<Argument> Arguments;
  uint64_t Changes = 0;
  std::vector<Twin> Twins;
};
} // namespace

using Kernels = Registry<Kernel>;

Kernel::Kernel(std::shared_ptr<Program> From, cl_kernel Handle)
    : Owner(std::move(From)) {
  ++Owner->KernelCount;
  Programs::retain(Owner->Handle);
  if (!Owner->Code)
    return;
  // The vendor's kernel holds on to its own program only.
  Next.clRetainProgram(Owner->Handle);
  const Binary &Built = *Owner->State.Result;
  Info = Built.findKernel(
      askText(Next.clGetKernelInfo, Handle, CL_KERNEL_FUNCTION_NAME));
  On = &describe(Owner->Devices.front());
  MaySpecialise = Info && Info->GainsFromSize && !Built.Linked.HasVariables;
  if (MaySpecialise)
    Arguments.resize(Info->Arguments.size());
}

Kernel::~Kernel() {
  --Owner->KernelCount;
  Programs::release(Owner->Handle);
  if (On)
    Next.clReleaseProgram(Owner->Handle);
}

void Kernel::record(cl_uint Index, Argument::Kind Is, size_t Size,
                    const void *Value) {
  std::lock_guard Guard(Lock);
  if (Index >= Arguments.size())
    return;
  Argument &A = Arguments[Index];
  A.Is = Is;
  A.Size = Size;
  A.Pointer = Value;
  if (Is == Argument::Kind::Value)
    A.Bytes = StringRef(static_cast<const char *>(Value), Size);
  A.Changed = ++Changes;
}

static cl_int replay(cl_kernel To, cl_uint Index, const Argument &A) {
  switch (A.Is) {
  case Argument::Kind::Unset:
    return CL_INVALID_KERNEL_ARGS;
  case Argument::Kind::Value:
    return Next.clSetKernelArg(To, Index, A.Size, A.Bytes.data());
  case Argument::Kind::Null:
    return Next.clSetKernelArg(To, Index, A.Size, nullptr);
  case Argument::Kind::SVMPointer:
    return Next.clSetKernelArgSVMPointer(To, Index, A.Pointer);
  }
  llvm_unreachable("covered switch");
}

/// Nothing if the launch is wrong, or the kernel is built for it already.
std::optional<LaunchShape> Kernel::shapeOf(cl_uint Dimensions,
                                           const size_t *Global,
                                           const size_t *Local) const {
  if (!MaySpecialise || !Global || !Local || Dimensions < 1 || Dimensions > 3)
    return std::nullopt;
  LaunchShape Shape{{1, 1, 1}, /*DividesGrid=*/true};
  size_t Items = 1;
  for (unsigned Axis = 0; Axis < Dimensions; ++Axis) {
    if (!Local[Axis] || !Global[Axis])
      return std::nullopt;
    Items = SaturatingMultiply(Items, Local[Axis]);
    Shape.Size[Axis] = Local[Axis];
    Shape.DividesGrid &= Global[Axis] % Local[Axis] == 0;
  }
  bool IsUniform = Info->HasUniformGroups || On->For.isNVIDIA();
  if (Items > On->MaxGroupSize || (IsUniform && !Shape.DividesGrid))
    return std::nullopt;
  if (Info->RequiredSize[0] &&
      (Info->RequiredSize != Shape.Size || IsUniform || !Shape.DividesGrid))
    return std::nullopt;
  return Shape;
}

cl_kernel Kernel::twinFor(const LaunchShape &Shape) {
  auto It = find_if(Twins, [&](const Twin &T) { return T.Shape == Shape; });
  if (It == Twins.end()) {
    cl_program Code = findVariant(*Owner, Info->Name, Shape);
    OwnedKernel Handle(
        Code ? Next.clCreateKernel(Code, Info->Name.c_str(), nullptr)
             : nullptr);
    if (!Handle)
      return nullptr;
    It = Twins.insert(It, {Shape, std::move(Handle)});
  }
  for (auto [Index, A] : enumerate(Arguments))
    if (A.Changed > It->Changes && replay(It->Handle.get(), Index, A))
      return nullptr;
  It->Changes = Changes;
  return It->Handle.get();
}

static cl_int launch(cl_command_queue Queue, cl_kernel Handle,
                     cl_uint Dimensions, const size_t *Offset,
                     const size_t *Global, const size_t *Local,
                     cl_uint WaitCount, const cl_event *WaitList,
                     cl_event *Event) {
  auto Enqueue = [&](cl_kernel Chosen) {
    return Next.clEnqueueNDRangeKernel(Queue, Chosen, Dimensions, Offset,
                                       Global, Local, WaitCount, WaitList,
                                       Event);
  };
  if (std::shared_ptr<Kernel> K = Kernels::find(Handle)) {
    std::lock_guard Guard(K->Lock);
    if (std::optional<LaunchShape> Shape =
            K->shapeOf(Dimensions, Global, Local))
      if (cl_kernel Specialised = K->twinFor(*Shape);
          Specialised && Enqueue(Specialised) == CL_SUCCESS)
        return CL_SUCCESS;
  }
  // Any error is that of the application's own kernel.
  return Enqueue(Handle);
}

static cl_int setArgument(cl_kernel Handle, cl_uint Index, size_t Size,
                          const void *Value) {
  cl_int Status = Next.clSetKernelArg(Handle, Index, Size, Value);
  if (std::shared_ptr<Kernel> K = Kernels::find(Handle); K && !Status)
    K->record(Index, Value ? Argument::Kind::Value : Argument::Kind::Null, Size,
              Value);
  return Status;
}

static cl_int setSVMArgument(cl_kernel Handle, cl_uint Index,
                             const void *Pointer) {
  cl_int Status = Next.clSetKernelArgSVMPointer(Handle, Index, Pointer);
  if (std::shared_ptr<Kernel> K = Kernels::find(Handle); K && !Status)
    K->record(Index, Argument::Kind::SVMPointer, 0, Pointer);
  return Status;
}

/// Vendors have settings of their own here, which a twin would lack.
static cl_int setExecutionInfo(cl_kernel Handle, cl_kernel_exec_info Name,
                               size_t Size, const void *Value) {
  if (std::shared_ptr<Kernel> K = Kernels::find(Handle)) {
    std::lock_guard Guard(K->Lock);
    K->MaySpecialise = false;
  }
  return Next.clSetKernelExecInfo(Handle, Name, Size, Value);
}

/// Null if our build left nothing to run.
static cl_program sourceOfKernels(const Program &P) {
  return P.IsOurs ? P.Code.get() : P.Handle;
}

static cl_kernel createKernel(cl_program Handle, const char *Name,
                              cl_int *Status) {
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P)
    return Next.clCreateKernel(Handle, Name, Status);
  std::lock_guard Guard(P->Lock);
  setStatus(Status, CL_INVALID_PROGRAM_EXECUTABLE);
  cl_program From = sourceOfKernels(*P);
  cl_kernel Created = From ? Next.clCreateKernel(From, Name, Status) : nullptr;
  if (Created)
    Kernels::add(Created, std::make_shared<Kernel>(P, Created));
  return Created;
}

static cl_int createAllKernels(cl_program Handle, cl_uint Room,
                               cl_kernel *Created, cl_uint *Count) {
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P)
    return Next.clCreateKernelsInProgram(Handle, Room, Created, Count);
  std::lock_guard Guard(P->Lock);
  cl_program From = sourceOfKernels(*P);
  cl_uint Found = 0;
  if (cl_int Problem =
          From ? Next.clCreateKernelsInProgram(From, Room, Created, &Found)
               : CL_INVALID_PROGRAM_EXECUTABLE)
    return Problem;
  for (cl_kernel One : ArrayRef(Created, Created ? Found : 0))
    Kernels::add(One, std::make_shared<Kernel>(P, One));
  if (Count)
    *Count = Found;
  return CL_SUCCESS;
}

static cl_kernel cloneKernel(cl_kernel Handle, cl_int *Status) {
  cl_kernel Created = Next.clCloneKernel(Handle, Status);
  std::shared_ptr<Kernel> K = Kernels::find(Handle);
  if (!K || !Created)
    return Created;
  std::scoped_lock Guard(K->Lock, K->Owner->Lock);
  auto Clone = std::make_shared<Kernel>(K->Owner, Created);
  Clone->MaySpecialise = K->MaySpecialise;
  Clone->Arguments = K->Arguments;
  Clone->Changes = K->Changes;
  Kernels::add(Created, Clone);
  return Created;
}

/// Null if the vendor built it, and so knows all about it.
static std::shared_ptr<Kernel> findOurs(cl_kernel Handle) {
  std::shared_ptr<Kernel> K = Kernels::find(Handle);
  return K && K->Info ? K : nullptr;
}

static cl_int getKernelInfo(cl_kernel Handle, cl_kernel_info Name, size_t Room,
                            void *Value, size_t *Size) {
  Answer Out(Room, Value, Size);
  std::shared_ptr<Kernel> K = findOurs(Handle);
  if (K && Name == CL_KERNEL_PROGRAM)
    return Out.value<cl_program>(K->Owner->Handle);
  if (K && Name == CL_KERNEL_ATTRIBUTES)
    return Out.text(K->Info->Attributes);
  return Next.clGetKernelInfo(Handle, Name, Room, Value, Size);
}

static cl_int getArgumentInfo(cl_kernel Handle, cl_uint Index,
                              cl_kernel_arg_info Name, size_t Room, void *Value,
                              size_t *Size) {
  if (std::shared_ptr<Kernel> K = findOurs(Handle))
    return answerArgumentQuery(*K->Info, Index, Name, {Room, Value, Size});
  return Next.clGetKernelArgInfo(Handle, Index, Name, Room, Value, Size);
}

static cl_int getSubGroupInfo(cl_kernel Handle, cl_device_id Given,
                              cl_kernel_sub_group_info Name, size_t InputSize,
                              const void *Input, size_t Room, void *Value,
                              size_t *Size) {
  std::shared_ptr<Kernel> K = Kernels::find(Handle);
  if (!K || !describe(K->Owner->Devices.front()).IsExtended)
    return Next.clGetKernelSubGroupInfo(Handle, Given, Name, InputSize, Input,
                                        Room, Value, Size);
  auto Most = ask<size_t>(Next.clGetKernelWorkGroupInfo, Handle, Given,
                          CL_KERNEL_WORK_GROUP_SIZE);
  if (!Most)
    return CL_INVALID_DEVICE;
  auto [X, Y, Z] =
      ask<std::array<size_t, 3>>(Next.clGetKernelWorkGroupInfo, Handle, Given,
                                 CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  return answerSubGroupQuery(
      {K->Info ? K->Info->subGroupSize(WarpSize) : WarpSize,
       Most,
       {uint32_t(X), uint32_t(Y), uint32_t(Z)}},
      Name, InputSize, Input, Room, Value, Size);
}

static void *findExtensionFunction(cl_platform_id Platform, const char *Name) {
  void *Found = Next.clGetExtensionFunctionAddressForPlatform(Platform, Name);
  if (Name && Name == StringRef("clGetKernelSubGroupInfoKHR") && !Found)
    return reinterpret_cast<void *>(getSubGroupInfo);
  return Found;
}

void layer::interceptKernels(cl_icd_dispatch &Table) {
  Table.clCreateKernel = createKernel;
  Table.clCreateKernelsInProgram = createAllKernels;
  Table.clCloneKernel = cloneKernel;
  Table.clSetKernelArg = setArgument;
  Table.clSetKernelArgSVMPointer = setSVMArgument;
  Table.clSetKernelExecInfo = setExecutionInfo;
  Table.clEnqueueNDRangeKernel = launch;
  Table.clGetKernelInfo = getKernelInfo;
  Table.clGetKernelArgInfo = getArgumentInfo;
  Table.clGetKernelSubGroupInfo = getSubGroupInfo;
  Table.clGetKernelSubGroupInfoKHR = getSubGroupInfo;
  Table.clGetExtensionFunctionAddressForPlatform = findExtensionFunction;
  Table.clRetainKernel = [](cl_kernel Handle) {
    Kernels::retain(Handle);
    return Next.clRetainKernel(Handle);
  };
  Table.clReleaseKernel = [](cl_kernel Handle) {
    Kernels::release(Handle);
    return Next.clReleaseKernel(Handle);
  };
}
