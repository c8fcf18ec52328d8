//===- Buffers.cpp - Buffers, sub-buffers and pipes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"
#include "wavelower/pipe.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

constexpr cl_mem_flags KernelAccess =
    CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags HostAccess =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags Placement =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

Buffer::~Buffer() {
  if (Address && !Parent)
    cantFail(GPU::get()->Simulator.free(Address));
}

static bool areValid(cl_mem_flags Flags) {
  return !(Flags & ~(KernelAccess | HostAccess | Placement)) &&
         popcount(Flags & KernelAccess) <= 1 &&
         popcount(Flags & HostAccess) <= 1 &&
         (!(Flags & CL_MEM_USE_HOST_PTR) || popcount(Flags & Placement) == 1);
}

static Created<cl_mem> createBuffer(Context &C, cl_mem_flags Flags, size_t Size,
                                    void *Host) {
  if (!areValid(Flags))
    return CL_INVALID_VALUE;
  if (!Size || Size > GPU::MaxBufferBytes)
    return CL_INVALID_BUFFER_SIZE;
  if (!Host != !(Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
    return CL_INVALID_HOST_PTR;

  std::shared_ptr<Buffer> B = Buffer::create();
  B->Owner = C.share();
  B->Flags = Flags & KernelAccess ? Flags : Flags | CL_MEM_READ_WRITE;
  void *Place = Host;
  if (!(Flags & CL_MEM_USE_HOST_PTR)) {
    size_t Room = Size + GPU::BufferAlignment;
    B->Storage.reset(calloc(Room, 1));
    Place = B->Storage.get();
    if (!Place)
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    std::align(GPU::BufferAlignment, Size, Place, Room);
    if (Host)
      std::memcpy(Place, Host, Size);
  }
  B->Bytes = {static_cast<uint8_t *>(Place), Size};
  if (Error E = GPU::get()->Simulator.adopt(B->Bytes).moveInto(B->Address)) {
    C.complain(toString(std::move(E)));
    return CL_OUT_OF_RESOURCES;
  }
  return B->retain();
}

static Created<cl_mem> createWithProperties(Context &C,
                                            const cl_mem_properties *Properties,
                                            cl_mem_flags Flags, size_t Size,
                                            void *Host) {
  if (Properties && *Properties)
    return CL_INVALID_PROPERTY;
  Created<cl_mem> Made = createBuffer(C, Flags, Size, Host);
  if (Made.Value)
    Buffer::find(Made.Value)->WasGivenProperties = Properties;
  return Made;
}

/// Nothing if \p Flags allow what \p Parent does not.
static std::optional<cl_mem_flags> inherit(cl_mem_flags Flags,
                                           cl_mem_flags Parent) {
  if (!areValid(Flags) || Flags & Placement)
    return std::nullopt;
  for (cl_mem_flags Group : {KernelAccess, HostAccess, Placement}) {
    cl_mem_flags Own = Flags & Group, Outer = Parent & Group;
    if (Own && Outer && Own != Outer && Outer != CL_MEM_READ_WRITE &&
        Own != CL_MEM_HOST_NO_ACCESS)
      return std::nullopt;
    Flags |= Own ? Own : Outer;
  }
  return Flags;
}

static Created<cl_mem> createSubBuffer(Buffer &Parent, cl_mem_flags Given,
                                       cl_buffer_create_type Type,
                                       const void *Info) {
  if (Parent.Parent || Parent.Pipe)
    return CL_INVALID_MEM_OBJECT;
  std::optional<cl_mem_flags> Flags = inherit(Given, Parent.Flags);
  if (!Flags || Type != CL_BUFFER_CREATE_TYPE_REGION || !Info)
    return CL_INVALID_VALUE;
  auto [Origin, Size] = *static_cast<const cl_buffer_region *>(Info);
  if (!Size)
    return CL_INVALID_BUFFER_SIZE;
  if (SaturatingAdd(Origin, Size) > Parent.Bytes.size())
    return CL_INVALID_VALUE;
  if (Origin % GPU::BufferAlignment)
    return CL_MISALIGNED_SUB_BUFFER_OFFSET;

  std::shared_ptr<Buffer> B = Buffer::create();
  B->Owner = Parent.Owner;
  B->Parent = Parent.share();
  B->Flags = *Flags;
  B->Bytes = Parent.Bytes.slice(Origin, Size);
  B->Address = Parent.Address + Origin;
  return B->retain();
}

static Created<cl_mem> createPipe(Context &C, cl_mem_flags Flags,
                                  cl_uint PacketBytes, cl_uint Capacity,
                                  const cl_pipe_properties *Properties) {
  PipeShape Shape{PacketBytes, Capacity, Properties != nullptr};
  if (cl_int Problem = Shape.check(Flags, Properties))
    return Problem;
  size_t Size = wavelower_pipe_size(PacketBytes, Capacity);
  if (Size > GPU::MaxBufferBytes)
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  Created<cl_mem> Made = createBuffer(C, PipeShape::Flags, Size, nullptr);
  if (Buffer *B = Buffer::find(Made.Value)) {
    B->Pipe = Shape;
    // As with ROCm, the header's spare bytes hold anything.
    WaveLowerPipeHeader Header{0, 0, Capacity};
    memset(B->Bytes.data(), 0xA5, WAVELOWER_PIPE_HEADER_SIZE);
    memcpy(B->Bytes.data(), &Header, sizeof Header);
  }
  return Made;
}

static cl_int getPipeInfo(Buffer &B, cl_pipe_info Name, Answer Out) {
  return B.Pipe ? B.Pipe->answerQuery(Name, Out) : CL_INVALID_MEM_OBJECT;
}

static cl_int getBufferInfo(Buffer &B, cl_mem_info Name, Answer Out) {
  switch (Name) {
  case CL_MEM_TYPE:
    return Out.value<cl_mem_object_type>(B.Pipe ? CL_MEM_OBJECT_PIPE
                                                : CL_MEM_OBJECT_BUFFER);
  case CL_MEM_FLAGS:
    return Out.value<cl_mem_flags>(B.Flags);
  case CL_MEM_SIZE:
    return Out.value<size_t>(B.Bytes.size());
  case CL_MEM_HOST_PTR:
    return Out.value<void *>(B.Flags & CL_MEM_USE_HOST_PTR ? B.Bytes.data()
                                                           : nullptr);
  case CL_MEM_MAP_COUNT:
    return Out.value<cl_uint>(B.Mappings.size());
  case CL_MEM_REFERENCE_COUNT:
    return Out.value<cl_uint>(B.referenceCount());
  case CL_MEM_CONTEXT:
    return Out.value<cl_context>(B.Owner->handle());
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return Out.value<cl_mem>(B.Parent ? B.Parent->handle() : nullptr);
  case CL_MEM_OFFSET:
    return Out.value<size_t>(B.Parent ? B.Address - B.Parent->Address : 0);
  case CL_MEM_USES_SVM_POINTER:
    return Out.value<cl_bool>(CL_FALSE);
  case CL_MEM_PROPERTIES:
    return B.WasGivenProperties ? Out.value<cl_mem_properties>(0)
                                : Out.bytes("");
  default:
    return CL_INVALID_VALUE;
  }
}

void device::addBufferCalls(cl_icd_dispatch &T) {
  T.clCreateBuffer = Entry<createBuffer>::create;
  T.clCreateBufferWithProperties = Entry<createWithProperties>::create;
  T.clCreateSubBuffer = Entry<createSubBuffer>::create;
  T.clCreatePipe = Entry<createPipe>::create;
  T.clGetPipeInfo = Query<getPipeInfo>::call;
  T.clGetMemObjectInfo = Query<getBufferInfo>::call;
  T.clRetainMemObject = Entry<retainObject<Buffer>>::call;
  T.clReleaseMemObject = Entry<releaseObject<Buffer>>::call;
  T.clSetMemObjectDestructorCallback = Entry<callAtDestruction<Buffer>>::call;
}
