//===- Launch.cpp - Parses a grid and kernel arguments --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/Launch.h"
#include "wavelower/pipe.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <random>

using namespace llvm;
using namespace wavelower;

static Expected<uint64_t> parseNumber(StringRef Text, uint64_t Min,
                                      uint64_t Max) {
  uint64_t Value;
  if (Text.getAsInteger(10, Value) || Value < Min || Value > Max)
    return createStringError("'" + Text + "' is not a number from " +
                             Twine(Min) + " to " + Twine(Max));
  return Value;
}

static Error inOption(const Twine &Option, Error Cause) {
  return createStringError(Option + ": " + toString(std::move(Cause)));
}

template <typename T>
static Error parseAxes(StringRef Option, StringRef List, unsigned Dimensions,
                       uint64_t Min, std::array<T, 3> &Axes) {
  if (List.count(',') + 1 != Dimensions)
    return createStringError(Option +
                             " must have as many dimensions as --global");
  for (unsigned Axis = 0; Axis < Dimensions; ++Axis) {
    auto [Text, Rest] = List.split(',');
    if (Error E = parseNumber(Text, Min, std::numeric_limits<T>::max())
                      .moveInto(Axes[Axis]))
      return inOption(Option, std::move(E));
    List = Rest;
  }
  return Error::success();
}

Error KernelCall::setGrid(StringRef Global, StringRef Local, StringRef Offset) {
  Dimensions = Global.count(',') + 1;
  if (Dimensions > 3)
    return createStringError("--global has more than three dimensions");
  if (Error E = parseAxes("--global", Global, Dimensions, 1, GlobalSize))
    return E;
  if (Error E = parseAxes("--local", Local, Dimensions, 1, LocalSize))
    return E;
  if (Offset.empty())
    return Error::success();
  return parseAxes("--offset", Offset, Dimensions, 0, GlobalOffset);
}

Expected<BufferLayout> wavelower::parsePacket(StringRef Text) {
  BufferLayout Layout;
  if (!Text.empty() && isDigit(Text[0])) {
    if (Error E =
            parseNumber(Text, 1, MaxBufferBytes).moveInto(Layout.PacketBytes))
      return E;
    return Layout;
  }
  if (Error E = ElementType::parse(Text).moveInto(Layout.Element))
    return E;
  Layout.PacketBytes = Layout.Element.Bytes;
  return Layout;
}

static Error appendValues(ElementType Type, StringRef List,
                          std::vector<uint8_t> &Out) {
  for (StringRef Text : split(List, ',')) {
    Expected<uint64_t> Bits = Type.parseValue(Text);
    if (!Bits)
      return Bits.takeError();
    Type.append(*Bits, Out);
  }
  return Error::success();
}

/// pipe:PACKET:CAPACITY
static Expected<Buffer> makePipe(StringRef Spec) {
  auto [Packet, CapacityText] = Spec.split(':');
  Buffer Pipe;
  if (Error E = parsePacket(Packet).moveInto(Pipe.Layout))
    return E;
  uint64_t PacketBytes = *Pipe.Layout.PacketBytes;
  Expected<uint64_t> Capacity =
      parseNumber(CapacityText, 1, MaxBufferBytes / PacketBytes);
  if (!Capacity)
    return Capacity.takeError();
  Pipe.Bytes.resize(wavelower_pipe_size(PacketBytes, *Capacity));
  wavelower_pipe_init(Pipe.Bytes.data(), *Capacity);
  return Pipe;
}

/// values:TYPE:LIST, or {zero,iota,random}:TYPE:COUNT
static Expected<Buffer> generateBuffer(StringRef Generator, StringRef Spec,
                                       unsigned Seed) {
  auto [TypeName, Rest] = Spec.split(':');
  Buffer Result;
  ElementType &Type = Result.Layout.Element;
  if (Error E = ElementType::parse(TypeName).moveInto(Type))
    return E;
  if (Generator == "values") {
    if (Error E = appendValues(Type, Rest, Result.Bytes))
      return E;
    return Result;
  }

  Expected<uint64_t> Count = parseNumber(Rest, 1, MaxBufferBytes / Type.Bytes);
  if (!Count)
    return Count.takeError();
  if (Generator == "zero") {
    Result.Bytes.resize(*Count * Type.Bytes);
    return Result;
  }
  std::mt19937_64 Random(Seed);
  for (uint64_t I = 0; I < *Count; ++I) {
    if (Generator == "iota")
      Type.append(Type.fromNumber(I), Result.Bytes);
    else if (Type.Is == ElementType::Kind::Float)
      Type.append(Type.fromNumber(Random() * 0x1p-63 - 1), Result.Bytes);
    else
      Type.append(Random(), Result.Bytes);
  }
  return Result;
}

static Expected<Buffer> readBuffer(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code EC = sys::fs::status(Path, Status))
    return errorCodeToError(EC);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("not a regular file");
  if (Status.getSize() > MaxBufferBytes)
    return createStringError("a buffer holds at most " + Twine(MaxBufferBytes) +
                             " bytes");
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return errorCodeToError(File.getError());
  return Buffer{
      arrayRefFromStringRef((*File)->getBuffer()).vec(), {}, Path.str()};
}

static Expected<KernelArgument> addBuffer(Launch &L, Expected<Buffer> New) {
  if (!New)
    return New.takeError();
  auto Same = find_if(L.Buffers, [&](const Buffer &Old) {
    return !Old.Path.empty() && sys::fs::equivalent(Old.Path, New->Path);
  });
  unsigned Index = Same - L.Buffers.begin();
  if (Same == L.Buffers.end())
    L.Buffers.push_back(std::move(*New));
  return KernelArgument{KernelArgument::Kind::Buffer, Index};
}

static Expected<KernelArgument> parseArgument(Launch &L, StringRef Spec) {
  auto [Kind, Rest] = Spec.split(':');
  if (Kind == "buffer")
    return addBuffer(L, readBuffer(Rest));
  if (Kind == "pipe")
    return addBuffer(L, makePipe(Rest));
  if (is_contained({"values", "zero", "iota", "random"}, Kind))
    return addBuffer(L, generateBuffer(Kind, Rest, L.Arguments.size()));

  if (Kind == "same") {
    unsigned Index;
    if (Rest.getAsInteger(10, Index) || Index >= L.Arguments.size())
      return createStringError("'" + Rest +
                               "' is not an earlier argument's number");
    return L.Arguments[Index];
  }

  KernelArgument Argument{KernelArgument::Kind::Value};
  if (Kind == "local") {
    Argument.Is = KernelArgument::Kind::Local;
    if (Error E =
            parseNumber(Rest, 0, UINT32_MAX).moveInto(Argument.LocalBytes))
      return E;
    return Argument;
  }
  if (Kind == "bytes") {
    std::string Bytes;
    if (Rest.size() % 2 || !tryGetFromHex(Rest, Bytes))
      return createStringError("expected pairs of hexadecimal digits");
    Argument.Value.assign(Bytes.begin(), Bytes.end());
    return Argument;
  }
  std::optional<ElementType> Type =
      expectedToOptional(ElementType::parse(Kind));
  if (!Type)
    return createStringError(
        "expected buffer:, bytes:, local:, pipe:, values:, "
        "zero:, iota:, random:, same: or a type such as i32:");
  if (Error E = appendValues(*Type, Rest, Argument.Value))
    return E;
  return Argument;
}

Error Launch::addArgument(StringRef Spec) {
  Expected<KernelArgument> Argument = parseArgument(*this, Spec);
  if (!Argument)
    return inOption("--arg " + Spec, Argument.takeError());
  Arguments.push_back(std::move(*Argument));
  return Error::success();
}
