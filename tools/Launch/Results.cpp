//===- Results.cpp - Prints and saves what a kernel computed --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Results.h"
#include "wavelower/pipe.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace wavelower;

Expected<PrintRequest> wavelower::parsePrintRequest(const Launch &L,
                                                    StringRef Spec) {
  auto [IndexText, Format] = Spec.split(':');
  unsigned Index;
  if (IndexText.getAsInteger(10, Index) || Index >= L.Arguments.size() ||
      L.Arguments[Index].Is != KernelArgument::Kind::Buffer)
    return createStringError("'" + IndexText +
                             "' is not the index of a buffer argument");

  BufferLayout Layout = L.Buffers[L.Arguments[Index].BufferIndex].Layout;
  if (Format.consume_front("pipe:")) {
    if (Error E = parsePacket(Format).moveInto(Layout))
      return E;
  } else if (!Format.empty()) {
    Layout.PacketBytes.reset();
    if (Error E = ElementType::parse(Format).moveInto(Layout.Element))
      return E;
  }
  return PrintRequest{Index, Layout};
}

static Error printPipe(ArrayRef<uint8_t> Pipe, const BufferLayout &Layout,
                       raw_ostream &OS) {
  if (Pipe.size() < WAVELOWER_PIPE_HEADER_SIZE)
    return createStringError("it is too short for a pipe");
  WaveLowerPipeHeader Header;
  std::memcpy(&Header, Pipe.data(), sizeof Header);
  uint64_t Read = Header.ReadIndex, Write = Header.WriteIndex,
           Capacity = Header.Capacity;
  uint64_t PacketBytes = *Layout.PacketBytes;
  ArrayRef<uint8_t> Packets = Pipe.drop_front(WAVELOWER_PIPE_HEADER_SIZE);
  if (Capacity > Packets.size() / PacketBytes || Write - Read > Capacity)
    return createStringError(
        "its header is not that of a pipe of such packets");

  OS << " pipe with " << Write - Read << " of " << Capacity << " packets:";
  for (uint64_t Index = Read; Index != Write; ++Index) {
    OS << ' ';
    for (uint64_t At = 0; At < PacketBytes; At += Layout.Element.Bytes)
      Layout.Element.print(&Packets[Index % Capacity * PacketBytes + At], OS);
  }
  return Error::success();
}

static Error printElements(ArrayRef<uint8_t> Bytes, ElementType Type,
                           raw_ostream &OS) {
  if (Bytes.size() % Type.Bytes)
    return createStringError("its size is not a multiple of the type's");
  for (size_t At = 0; At < Bytes.size(); At += Type.Bytes)
    Type.print(&Bytes[At], OS << ' ');
  return Error::success();
}

Error wavelower::printArgument(const Launch &L, const PrintRequest &Request,
                               raw_ostream &OS) {
  ArrayRef<uint8_t> Bytes =
      L.Buffers[L.Arguments[Request.Argument].BufferIndex].Bytes;
  OS << "arg " << Request.Argument << ':';
  if (Error E = Request.Layout.PacketBytes
                    ? printPipe(Bytes, Request.Layout, OS)
                    : printElements(Bytes, Request.Layout.Element, OS))
    return createStringError("cannot print argument " +
                             Twine(Request.Argument) + ": " +
                             toString(std::move(E)));
  OS << '\n';
  return Error::success();
}

namespace {
/// New contents in a temporary file beside the one that they will replace.
struct StagedFile {
  sys::fs::TempFile Temporary;
  std::string Destination;
};
} // namespace

static Error stage(const OutputFile &File, std::vector<StagedFile> &Staged) {
  SmallString<128> Destination = File.Path;
  unsigned Mode = sys::fs::all_read | sys::fs::all_write;
  if (sys::fs::file_status Old; !sys::fs::status(File.Path, Old)) {
    if (!sys::fs::is_regular_file(Old))
      return createStringError("not a regular file");
    // Inputs may be read-only, or shared with a run in progress.
    auto Contents = MemoryBuffer::getFile(File.Path);
    if (Contents && (*Contents)->getBuffer() == File.Contents)
      return Error::success();
    // Renaming must replace a link's target, not the link.
    if (std::error_code EC = sys::fs::real_path(File.Path, Destination))
      return errorCodeToError(EC);
    Mode = Old.permissions();
  }

  auto Temporary = sys::fs::TempFile::create(Destination + ".%%%%%%", Mode);
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream OS(Temporary->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  Staged.push_back({std::move(*Temporary), Destination.str().str()});
  OS << File.Contents;
  std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

Error wavelower::writeBack(const Launch &L, ArrayRef<OutputFile> Others) {
  std::vector<OutputFile> Files = Others;
  for (const Buffer &B : L.Buffers)
    if (!B.Path.empty())
      Files.push_back({B.Path, toStringRef(B.Bytes)});

  std::vector<StagedFile> Staged;
  scope_exit RemoveLeftovers([&] {
    for (StagedFile &File : Staged)
      consumeError(File.Temporary.discard());
  });
  for (const OutputFile &File : Files)
    if (Error E = stage(File, Staged))
      return createFileError(File.Path, std::move(E));
  for (; !Staged.empty(); Staged.pop_back())
    if (Error E = Staged.back().Temporary.keep(Staged.back().Destination))
      return createFileError(Staged.back().Destination, std::move(E));
  return Error::success();
}
