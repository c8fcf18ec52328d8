//===- Pipes.cpp - Pipes over buffers, where the vendor has none ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Features.h"
#include "OpenCL/Layer/Devices.h"
#include "OpenCL/Layer/Programs.h"
#include "OpenCL/Settings.h"
#include "wavelower/pipe.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

using Pipes = Registry<PipeShape>;

/// The host cannot write to a pipe, but a kernel can.
constexpr char ClearingSource[] = R"(
kernel void clear(write_only pipe uchar Pipe) {
  __builtin_astype(Pipe, global uchar *)[get_global_id(0)] = 0;
})";

static Expected<std::string> buildClearingKernel(const Target &For) {
  Job Compile, Link;
  Compile.Is = Job::Kind::CompileSource;
  Compile.For = Link.For = For;
  Compile.Options = {"-cl-std=CL2.0"};
  Compile.Source = ClearingSource;
  Reply R = run(std::move(Compile));
  if (R.Succeeded) {
    Link.Units = {std::move(R.Compiled)};
    R = run(std::move(Link));
  }
  if (!R.Succeeded)
    return createStringError(R.Summary);
  return std::move(R.Linked.Code);
}

/// ROCm leaves them unset, and streaming mode needs them to start as zeros.
static Error clearSpareBytes(cl_context Context, cl_device_id Device,
                             cl_mem Pipe) {
  Expected<std::string> Code = buildClearingKernel(describe(Device).For);
  if (!Code)
    return Code.takeError();
  Expected<OwnedProgram> Loaded = loadCode(Context, Device, *Code);
  if (!Loaded)
    return Loaded.takeError();
  OwnedKernel Kernel(Next.clCreateKernel(Loaded->get(), "clear", nullptr));
  cl_int Status;
  cl_command_queue Queue =
      Next.clCreateCommandQueue(Context, Device, 0, &Status);
  if (Queue) {
    size_t First = sizeof(WaveLowerPipeHeader),
           Count = WAVELOWER_PIPE_HEADER_SIZE - First;
    Next.clSetKernelArg(Kernel.get(), 0, sizeof(cl_mem),
                        static_cast<void *>(&Pipe));
    Status = Next.clEnqueueNDRangeKernel(Queue, Kernel.get(), 1, &First, &Count,
                                         nullptr, 0, nullptr, nullptr);
    Next.clFinish(Queue);
    Next.clReleaseCommandQueue(Queue);
  }
  return Status ? createStringError("error " + Twine(Status))
                : Error::success();
}

static cl_mem createPipe(cl_context Context, cl_mem_flags Flags,
                         cl_uint PacketBytes, cl_uint Capacity,
                         const cl_pipe_properties *Properties, cl_int *Status) {
  std::vector<cl_device_id> Devices = askArray<cl_device_id>(
      Next.clGetContextInfo, Context, CL_CONTEXT_DEVICES);
  if (none_of(Devices, [](cl_device_id D) { return describe(D).IsExtended; })) {
    cl_mem Pipe = Next.clCreatePipe(Context, Flags, PacketBytes, Capacity,
                                    Properties, Status);
    if (Pipe && !describe(Devices.front()).For.Chip.empty())
      if (Error E = clearSpareBytes(Context, Devices.front(), Pipe))
        log("a pipe is not fit for streaming, as its header could not be "
            "cleared: " +
            toString(std::move(E)));
    return Pipe;
  }

  PipeShape Shape{PacketBytes, Capacity, Properties != nullptr};
  if (cl_int Problem = Shape.check(Flags, Properties)) {
    setStatus(Status, Problem);
    return nullptr;
  }
  // There is no queue to write the header with. The pages after it cost nothing
  // while they are only read.
  size_t Bytes = wavelower_pipe_size(PacketBytes, Capacity);
  bool Fits = Bytes <= ask<cl_ulong>(Next.clGetDeviceInfo, Devices.front(),
                                     CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  std::unique_ptr<void, decltype(&free)> Empty(
      Fits ? calloc(Bytes, 1) : nullptr, free);
  if (!Empty) {
    setStatus(Status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return nullptr;
  }
  wavelower_pipe_init(Empty.get(), Capacity);
  cl_mem Pipe =
      Next.clCreateBuffer(Context, PipeShape::Flags | CL_MEM_COPY_HOST_PTR,
                          Bytes, Empty.get(), Status);
  if (!Pipe)
    return nullptr;
  Pipes::add(Pipe, std::make_shared<PipeShape>(Shape));
  Next.clSetMemObjectDestructorCallback(
      Pipe, [](cl_mem Gone, void *) { Pipes::release(Gone); }, nullptr);
  return Pipe;
}

static cl_int getPipeInfo(cl_mem Pipe, cl_pipe_info Name, size_t Room,
                          void *Value, size_t *Size) {
  if (std::shared_ptr<PipeShape> Shape = Pipes::find(Pipe))
    return Shape->answerQuery(Name, {Room, Value, Size});
  return Next.clGetPipeInfo(Pipe, Name, Room, Value, Size);
}

static cl_int getMemoryInfo(cl_mem Memory, cl_mem_info Name, size_t Room,
                            void *Value, size_t *Size) {
  Answer Out(Room, Value, Size);
  if (Name == CL_MEM_TYPE && Pipes::find(Memory))
    return Out.value<cl_mem_object_type>(CL_MEM_OBJECT_PIPE);
  if (Name == CL_MEM_FLAGS && Pipes::find(Memory))
    return Out.value<cl_mem_flags>(PipeShape::Flags);
  return Next.clGetMemObjectInfo(Memory, Name, Room, Value, Size);
}

void layer::interceptPipes(cl_icd_dispatch &Table) {
  Table.clCreatePipe = createPipe;
  Table.clGetPipeInfo = getPipeInfo;
  Table.clGetMemObjectInfo = getMemoryInfo;
}
