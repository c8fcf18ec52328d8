//===- Launches.cpp - Runs a kernel on the simulator ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"
#include "OpenCL/Device/Printf.h"
#include <cfenv>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

namespace {
/// A launch has the arguments that its kernel had when it was enqueued.
struct Launch {
  cl_int operator()() const;
  Error simulate() const;

  std::shared_ptr<Kernel> K;
  sim::Grid Size;
  std::vector<sim::Argument> Arguments;
  std::vector<std::shared_ptr<Buffer>> Buffers;
};
} // namespace

Error Launch::simulate() const {
  const sim::CodeObject &Object = *K->From->Code;
  sim::Device &Simulator = GPU::get()->Simulator;
  sim::Options Options = GPU::get()->Options;
  if (Object.PrintfFormats.empty())
    return Simulator.launch(Object, *K->Code, Size, Arguments, Options)
        .takeError();

  std::vector<uint8_t> Records = createPrintfBuffer(GPU::PrintfBytes);
  if (Error E = Simulator.adopt(Records, "printf's buffer")
                    .moveInto(Options.PrintfBuffer))
    return E;
  Error Result =
      Simulator.launch(Object, *K->Code, Size, Arguments, Options).takeError();
  cantFail(Simulator.free(Options.PrintfBuffer));
  std::string Text = formatPrintfBuffer(Records, Object.PrintfFormats);
  fwrite(Text.data(), 1, Text.size(), stdout);
  fflush(stdout);
  return Result;
}

cl_int Launch::operator()() const {
  // The application's rounding mode and flushing must not reach the kernel.
  std::fenv_t Applications;
  std::fegetenv(&Applications);
  std::fesetenv(FE_DFL_ENV);
  Error Fault = simulate();
  std::fesetenv(&Applications);
  if (!Fault)
    return CL_COMPLETE;
  K->From->Owner->complain("kernel " + K->Code->Name + ": " +
                           toString(std::move(Fault)));
  return CL_OUT_OF_RESOURCES;
}

/// The largest group that divides the grid.
static GroupSize chooseGroupSize(const sim::Grid &Size, uint32_t MaxItems) {
  GroupSize Group;
  for (auto [Extent, Global] : zip_equal(Group, Size.GlobalSize)) {
    for (Extent = MaxItems; Global % Extent;)
      --Extent;
    MaxItems /= Extent;
  }
  return Group;
}

static cl_int setGrid(sim::Grid &Size, const sim::Kernel &Code,
                      const size_t *Offset, const size_t *Global,
                      const size_t *Local) {
  size_t Items = 1;
  for (unsigned Axis = 0; Axis < Size.Dimensions; ++Axis) {
    size_t Extent = Global ? Global[Axis] : 0;
    if (Extent > UINT32_MAX)
      return CL_INVALID_GLOBAL_WORK_SIZE;
    if (Offset && Offset[Axis] > SIZE_MAX - Extent)
      return CL_INVALID_GLOBAL_OFFSET;
    Size.GlobalSize[Axis] = Extent;
    Size.GlobalOffset[Axis] = Offset ? Offset[Axis] : 0;
    Size.LocalSize[Axis] = Local ? Local[Axis] : 1;
    Items = SaturatingMultiply(Items, Local ? Local[Axis] : 1);
  }
  if (!Local)
    Size.LocalSize = Code.RequiredGroupSize.value_or(
        chooseGroupSize(Size, std::max(Code.MaxGroupSize, 1u)));
  if (!Items || Items > Code.MaxGroupSize ||
      Size.LocalSize != Code.RequiredGroupSize.value_or(Size.LocalSize))
    return CL_INVALID_WORK_GROUP_SIZE;
  for (auto [Whole, Part] : zip_equal(Size.GlobalSize, Size.LocalSize))
    if (!Part || (Code.UniformGroups && Whole % Part))
      return CL_INVALID_WORK_GROUP_SIZE;
  return CL_SUCCESS;
}

static cl_int takeArguments(Launch &L) {
  for (const Kernel::Argument &A : L.K->Arguments) {
    if (!A.Value)
      return CL_INVALID_KERNEL_ARGS;
    const auto *Pointer = std::get_if<sim::BufferArgument>(&*A.Value);
    if (!L.Buffers.emplace_back(A.Memory.lock()) && Pointer && Pointer->Address)
      return CL_INVALID_MEM_OBJECT;
    L.Arguments.push_back(*A.Value);
  }
  return L.K->localBytes() > GPU::LocalBytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

template <cl_command_type Type>
static cl_int enqueueKernel(Queue &Q, Kernel &K, cl_uint Dimensions,
                            const size_t *Offset, const size_t *Global,
                            const size_t *Local, cl_uint Count,
                            const cl_event *List, cl_event *Result) {
  if (K.From->Owner != Q.Owner)
    return CL_INVALID_CONTEXT;
  if (Dimensions < 1 || Dimensions > 3)
    return CL_INVALID_WORK_DIMENSION;
  Launch L{K.share(), {Dimensions}};
  for (cl_int Problem :
       {takeArguments(L), setGrid(L.Size, *K.Code, Offset, Global, Local)})
    if (Problem)
      return Problem;
  bool IsEmpty = is_contained(L.Size.GlobalSize, 0u);
  return Q.enqueue(Type, {Count, List, Result},
                   IsEmpty ? Queue::Work() : std::move(L));
}

static cl_int enqueueTask(Queue &Q, Kernel &K, cl_uint Count,
                          const cl_event *List, cl_event *Result) {
  size_t One = 1;
  return enqueueKernel<CL_COMMAND_TASK>(Q, K, 1, nullptr, &One, &One, Count,
                                        List, Result);
}

void device::addLaunchCalls(cl_icd_dispatch &T) {
  T.clEnqueueNDRangeKernel =
      Entry<enqueueKernel<CL_COMMAND_NDRANGE_KERNEL>>::call;
  T.clEnqueueTask = Entry<enqueueTask>::call;
}
