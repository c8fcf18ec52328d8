//===- Pipes.cpp - Pipes over buffers, where the vendor has none ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Features.h"
#include "OpenCL/Layer/Devices.h"
#include "wavelower/pipe.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

using Pipes = Registry<PipeShape>;

static cl_mem createPipe(cl_context Context, cl_mem_flags Flags,
                         cl_uint PacketBytes, cl_uint Capacity,
                         const cl_pipe_properties *Properties, cl_int *Status) {
  std::vector<cl_device_id> Devices = askArray<cl_device_id>(
      Next.clGetContextInfo, Context, CL_CONTEXT_DEVICES);
  if (none_of(Devices, [](cl_device_id D) { return describe(D).IsExtended; }))
    return Next.clCreatePipe(Context, Flags, PacketBytes, Capacity, Properties,
                             Status);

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
