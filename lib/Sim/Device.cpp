//===- Device.cpp - A simulated GPU ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Device.h"
#include "Sim/Simulator.h"

using namespace llvm;
using namespace wavelower::sim;

/// An allocation straddles a multiple of 2^32, so that a lost carry shows.
constexpr unsigned BytesBeforeCarry = 256;

Expected<uint64_t> Device::allocate(uint64_t Bytes, const Twine &Name) {
  if (Bytes > MaxAllocationBytes)
    return createStringError("an allocation holds at most " +
                             Twine(MaxAllocationBytes) + " bytes");
  auto Storage = WritableMemoryBuffer::getNewMemBuffer(Bytes);
  if (!Storage)
    return createStringError("the host has no room for " + Twine(Bytes) +
                             " bytes");
  Expected<uint64_t> Address = adopt(
      {reinterpret_cast<uint8_t *>(Storage->getBufferStart()), Bytes}, Name);
  if (Address)
    Allocations[*Address] = std::move(Storage);
  return Address;
}

Expected<uint64_t> Device::adopt(MutableArrayRef<uint8_t> Bytes,
                                 const Twine &Name) {
  assert(Bytes.size() <= MaxAllocationBytes && "too large");
  Expected<uint64_t> Address =
      Memory.map(Name.str(), Bytes, /*WritableBegin=*/0, BytesBeforeCarry);
  if (Address)
    Allocations[*Address] = nullptr;
  return Address;
}

Error Device::free(uint64_t Address) {
  if (!Allocations.count(Address))
    return createStringError("no allocation starts at " +
                             Memory.describe(Address));
  Memory.unmap(Address);
  Allocations.erase(Address);
  return Error::success();
}

Error Device::read(uint64_t Address, MutableArrayRef<uint8_t> Out) const {
  if (Out.empty())
    return Error::success();
  const uint8_t *Bytes = Memory.find(Address, Out.size(), /*ForWriting=*/false);
  if (!Bytes)
    return createStringError("out-of-bounds read of " + Twine(Out.size()) +
                             " bytes at " + Memory.describe(Address));
  std::copy_n(Bytes, Out.size(), Out.begin());
  return Error::success();
}

Error Device::write(uint64_t Address, ArrayRef<uint8_t> In) {
  if (In.empty())
    return Error::success();
  uint8_t *Bytes = Memory.find(Address, In.size(), /*ForWriting=*/true);
  if (!Bytes)
    return createStringError("out-of-bounds write of " + Twine(In.size()) +
                             " bytes at " + Memory.describe(Address));
  copy(In, Bytes);
  return Error::success();
}

Expected<const CodeObject &> Device::load(MemoryBufferRef File) {
  auto Object = std::make_unique<CodeObject>();
  if (Error E = CodeObject::load(File).moveInto(*Object))
    return E;
  Expected<uint64_t> Address =
      Memory.map("the code object", Object->Image, Object->WritableBegin);
  if (!Address)
    return Address.takeError();
  Object->placeAt(*Address);
  return *(Objects[*Address] = std::move(Object));
}

bool Device::isLoaded(const CodeObject &Object) const {
  auto Found = Objects.find(Object.Address);
  return Found != Objects.end() && Found->second.get() == &Object;
}

void Device::unload(const CodeObject &Object) {
  assert(isLoaded(Object) && "not a code object of this device");
  uint64_t Address = Object.Address;
  Memory.unmap(Address);
  Objects.erase(Address);
}

Expected<Statistics> Device::launch(const CodeObject &Object, const Kernel &K,
                                    const Grid &Size,
                                    ArrayRef<Argument> Arguments,
                                    const Options &Opts) {
  return launchTogether(KernelLaunch{Object, K, Size, Arguments}, Opts);
}

Expected<Statistics> Device::launchTogether(ArrayRef<KernelLaunch> Launches,
                                            const Options &Opts) {
  assert(all_of(Launches,
                [&](const KernelLaunch &L) { return isLoaded(L.Object); }) &&
         "not a code object of this device");
  assert(all_of(Launches,
                [](const KernelLaunch &L) {
                  return is_contained(make_pointer_range(L.Object.Kernels),
                                      &L.K);
                }) &&
         "a kernel of another code object");
  assert(Opts.ResidentGroups && "no group could start");
  return simulate(Memory, Launches, Opts);
}
