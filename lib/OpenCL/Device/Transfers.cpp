//===- Transfers.cpp - Reads, writes, copies, fills and maps --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

constexpr cl_mem_flags NoHostRead =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags NoHostWrite =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;

namespace {
/// Bytes in a row, rows in a slice, and slices.
using Extent = std::array<size_t, 3>;

/// One end of a copy. A plain copy is a box of one row.
struct Box {
  /// Null for the host's memory.
  Buffer *In;
  const void *Host;
  const size_t *Origin;
  size_t RowPitch = 0, SlicePitch = 0;

  /// Fills in the pitches that were left out, and checks the rest.
  bool settle(Extent Size);
  /// Saturates.
  size_t offsetOf(Extent Place) const;
  uint8_t *base() const {
    return In ? In->Bytes.data()
              : static_cast<uint8_t *>(const_cast<void *>(Host));
  }
  /// The start of each row, in rising order.
  std::vector<uint8_t *> rows(Extent Size) const;
};
} // namespace

size_t Box::offsetOf(Extent Place) const {
  size_t Offset = 0;
  for (auto [Axis, Pitch] : enumerate(Extent{1, RowPitch, SlicePitch}))
    Offset = SaturatingMultiplyAdd(SaturatingAdd(Origin[Axis], Place[Axis]),
                                   Pitch, Offset);
  return Offset;
}

bool Box::settle(Extent Size) {
  RowPitch = RowPitch ? RowPitch : Size[0];
  size_t Slice = SaturatingMultiply(RowPitch, Size[1]);
  SlicePitch = SlicePitch ? SlicePitch : Slice;
  return Origin && base() && RowPitch >= Size[0] && SlicePitch >= Slice &&
         SlicePitch % RowPitch == 0 &&
         offsetOf({Size[0], Size[1] - 1, Size[2] - 1}) <=
             (In ? In->Bytes.size() : size_t(PTRDIFF_MAX));
}

std::vector<uint8_t *> Box::rows(Extent Size) const {
  std::vector<uint8_t *> Rows;
  for (size_t Z = 0; Z < Size[2]; ++Z)
    for (size_t Y = 0; Y < Size[1]; ++Y)
      Rows.push_back(base() + offsetOf({0, Y, Z}));
  return Rows;
}

static bool overlap(ArrayRef<uint8_t *> Rows, ArrayRef<uint8_t *> Others,
                    size_t Bytes) {
  return any_of(Rows, [&](uint8_t *Row) {
    const auto *Next = partition_point(
        Others, [&](uint8_t *Other) { return Other + Bytes <= Row; });
    return Next != Others.end() && *Next < Row + Bytes;
  });
}

static cl_int checkBuffer(const Queue &Q, const Buffer *B,
                          cl_mem_flags Forbidding = 0) {
  if (!B)
    return CL_SUCCESS;
  if (B->Pipe)
    return CL_INVALID_MEM_OBJECT;
  if (B->Owner != Q.Owner)
    return CL_INVALID_CONTEXT;
  return B->Flags & Forbidding ? CL_INVALID_OPERATION : CL_SUCCESS;
}

static std::shared_ptr<Buffer> keepAlive(Buffer *B) {
  return B ? B->share() : nullptr;
}

static cl_int copyBox(Queue &Q, cl_command_type Type, Box From, Box To,
                      const size_t *Region, bool Blocks, Ordering Order) {
  for (cl_int Problem : {checkBuffer(Q, From.In, To.In ? 0 : NoHostRead),
                         checkBuffer(Q, To.In, From.In ? 0 : NoHostWrite)})
    if (Problem)
      return Problem;
  Extent Size = Region ? Extent{Region[0], Region[1], Region[2]} : Extent{};
  if (is_contained(Size, 0u) || !From.settle(Size) || !To.settle(Size))
    return CL_INVALID_VALUE;
  std::vector<uint8_t *> Sources = From.rows(Size), Targets = To.rows(Size);
  if (From.In && To.In && overlap(Sources, Targets, Size[0]))
    return CL_MEM_COPY_OVERLAP;
  return Q.enqueue(
      Type, Order,
      [=, Read = keepAlive(From.In), Written = keepAlive(To.In)] {
        for (auto [Source, Target] : zip_equal(Sources, Targets))
          std::memmove(Target, Source, Size[0]);
        return CL_COMPLETE;
      },
      Blocks);
}

static cl_int copyRange(Queue &Q, cl_command_type Type, Box From,
                        size_t FromOffset, Box To, size_t ToOffset,
                        size_t Bytes, bool Blocks, Ordering Order) {
  Extent FromOrigin = {FromOffset}, ToOrigin = {ToOffset}, Size = {Bytes, 1, 1};
  From.Origin = FromOrigin.data();
  To.Origin = ToOrigin.data();
  // Only a box may not be empty.
  if (!Bytes && From.base() && To.base())
    return Q.enqueue(Type, Order, nullptr, Blocks);
  return copyBox(Q, Type, From, To, Size.data(), Blocks, Order);
}

static cl_int readBuffer(Queue &Q, Buffer &B, cl_bool Blocks, size_t Offset,
                         size_t Bytes, void *Host, cl_uint Count,
                         const cl_event *List, cl_event *Result) {
  return copyRange(Q, CL_COMMAND_READ_BUFFER, {&B}, Offset, {nullptr, Host}, 0,
                   Bytes, Blocks, {Count, List, Result});
}

static cl_int writeBuffer(Queue &Q, Buffer &B, cl_bool Blocks, size_t Offset,
                          size_t Bytes, const void *Host, cl_uint Count,
                          const cl_event *List, cl_event *Result) {
  return copyRange(Q, CL_COMMAND_WRITE_BUFFER, {nullptr, Host}, 0, {&B}, Offset,
                   Bytes, Blocks, {Count, List, Result});
}

static cl_int copyBuffer(Queue &Q, Buffer &From, Buffer &To, size_t FromOffset,
                         size_t ToOffset, size_t Bytes, cl_uint Count,
                         const cl_event *List, cl_event *Result) {
  return copyRange(Q, CL_COMMAND_COPY_BUFFER, {&From}, FromOffset, {&To},
                   ToOffset, Bytes, /*Blocks=*/false, {Count, List, Result});
}

template <cl_command_type Type, typename Pointer>
static cl_int transferBox(Queue &Q, Buffer &B, cl_bool Blocks,
                          const size_t *Origin, const size_t *HostOrigin,
                          const size_t *Region, size_t RowPitch,
                          size_t SlicePitch, size_t HostRowPitch,
                          size_t HostSlicePitch, Pointer Host, cl_uint Count,
                          const cl_event *List, cl_event *Result) {
  Box From{&B, nullptr, Origin, RowPitch, SlicePitch};
  Box To{nullptr, Host, HostOrigin, HostRowPitch, HostSlicePitch};
  if (Type == CL_COMMAND_WRITE_BUFFER_RECT)
    std::swap(From, To);
  return copyBox(Q, Type, From, To, Region, Blocks, {Count, List, Result});
}

static cl_int copyBufferBox(Queue &Q, Buffer &From, Buffer &To,
                            const size_t *FromOrigin, const size_t *ToOrigin,
                            const size_t *Region, size_t FromRowPitch,
                            size_t FromSlicePitch, size_t ToRowPitch,
                            size_t ToSlicePitch, cl_uint Count,
                            const cl_event *List, cl_event *Result) {
  return copyBox(Q, CL_COMMAND_COPY_BUFFER_RECT,
                 {&From, nullptr, FromOrigin, FromRowPitch, FromSlicePitch},
                 {&To, nullptr, ToOrigin, ToRowPitch, ToSlicePitch}, Region,
                 /*Blocks=*/false, {Count, List, Result});
}

static cl_int fillBuffer(Queue &Q, Buffer &B, const void *Given,
                         size_t PatternBytes, size_t Offset, size_t Bytes,
                         cl_uint Count, const cl_event *List,
                         cl_event *Result) {
  if (cl_int Problem = checkBuffer(Q, &B))
    return Problem;
  if (!Given || !isPowerOf2_64(PatternBytes) || PatternBytes > 128 ||
      (Offset | Bytes) % PatternBytes ||
      SaturatingAdd(Offset, Bytes) > B.Bytes.size())
    return CL_INVALID_VALUE;
  std::string Pattern(static_cast<const char *>(Given), PatternBytes);
  return Q.enqueue(
      CL_COMMAND_FILL_BUFFER, {Count, List, Result}, [=, To = B.share()] {
        for (size_t At = Offset; At < Offset + Bytes; At += PatternBytes)
          copy(Pattern, &To->Bytes[At]);
        return CL_COMPLETE;
      });
}

static Created<void *> mapBuffer(Queue &Q, Buffer &B, cl_bool Blocks,
                                 cl_map_flags Flags, size_t Offset,
                                 size_t Bytes, cl_uint Count,
                                 const cl_event *List, cl_event *Result) {
  bool AreValid = Flags <= (CL_MAP_READ | CL_MAP_WRITE) ||
                  Flags == CL_MAP_WRITE_INVALIDATE_REGION;
  if (!AreValid || !Bytes || SaturatingAdd(Offset, Bytes) > B.Bytes.size())
    return CL_INVALID_VALUE;
  if (cl_int Problem = checkBuffer(Q, &B,
                                   (Flags & CL_MAP_READ ? NoHostRead : 0) |
                                       (Flags > CL_MAP_READ ? NoHostWrite : 0)))
    return Problem;
  // Other threads run while this one waits.
  std::shared_ptr<Buffer> Kept = B.share();
  if (cl_int Problem = Q.enqueue(CL_COMMAND_MAP_BUFFER, {Count, List, Result},
                                 nullptr, Blocks))
    return Problem;
  return B.Mappings.emplace_back(&B.Bytes[Offset]);
}

static cl_int unmap(Queue &Q, Buffer &B, void *Mapped, cl_uint Count,
                    const cl_event *List, cl_event *Result) {
  auto Mapping = find(B.Mappings, Mapped);
  if (cl_int Problem = checkBuffer(Q, &B))
    return Problem;
  if (Mapping == B.Mappings.end())
    return CL_INVALID_VALUE;
  cl_int Status = Q.enqueue(CL_COMMAND_UNMAP_MEM_OBJECT, {Count, List, Result});
  if (Status == CL_SUCCESS)
    B.Mappings.erase(Mapping);
  return Status;
}

static cl_int migrate(Queue &Q, cl_uint BufferCount, const cl_mem *Buffers,
                      cl_mem_migration_flags Flags, cl_uint Count,
                      const cl_event *List, cl_event *Result) {
  if (!BufferCount || !Buffers ||
      Flags & ~(CL_MIGRATE_MEM_OBJECT_HOST |
                CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))
    return CL_INVALID_VALUE;
  for (cl_mem Handle : ArrayRef(Buffers, BufferCount)) {
    Buffer *B = Buffer::find(Handle);
    if (!B || B->Owner != Q.Owner)
      return B ? CL_INVALID_CONTEXT : CL_INVALID_MEM_OBJECT;
  }
  return Q.enqueue(CL_COMMAND_MIGRATE_MEM_OBJECTS, {Count, List, Result});
}

void device::addTransferCalls(cl_icd_dispatch &T) {
  T.clEnqueueReadBuffer = Entry<readBuffer>::call;
  T.clEnqueueWriteBuffer = Entry<writeBuffer>::call;
  T.clEnqueueCopyBuffer = Entry<copyBuffer>::call;
  T.clEnqueueReadBufferRect =
      Entry<transferBox<CL_COMMAND_READ_BUFFER_RECT, void *>>::call;
  T.clEnqueueWriteBufferRect =
      Entry<transferBox<CL_COMMAND_WRITE_BUFFER_RECT, const void *>>::call;
  T.clEnqueueCopyBufferRect = Entry<copyBufferBox>::call;
  T.clEnqueueFillBuffer = Entry<fillBuffer>::call;
  T.clEnqueueMapBuffer = Entry<mapBuffer>::create;
  T.clEnqueueUnmapMemObject = Entry<unmap>::call;
  T.clEnqueueMigrateMemObjects = Entry<migrate>::call;
}
