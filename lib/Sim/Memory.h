//===- Memory.h - Global, local and private memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_MEMORY_H
#define WAVELOWER_LIB_SIM_MEMORY_H

#include "Sim/RaceChecker.h"
#include "Sim/Random.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <deque>
#include <string>

namespace wavelower::sim {

/// Regions so far apart that no stray index reaches from one into another.
class GlobalMemory {
public:
  static constexpr unsigned MaxRegions = 16'000;

  /// Maps \p Bytes, which can be written from \p WritableBegin on, and returns
  /// their address. That is \p Lead bytes before a multiple of 2^32.
  llvm::Expected<uint64_t> map(std::string Name,
                               llvm::MutableArrayRef<uint8_t> Bytes,
                               uint64_t WritableBegin = UINT64_MAX,
                               unsigned Lead = 0);
  /// The address is used again as late as possible, so a stale pointer shows.
  void unmap(uint64_t Address);

  /// Null unless all the bytes are in one region that allows the access.
  uint8_t *find(uint64_t Address, uint64_t Size, bool ForWriting) const {
    const Region *R = regionAround(Address);
    if (!R)
      return nullptr;
    uint64_t Offset = Address - R->Address;
    if (Offset >= R->Bytes.size() || Size > R->Bytes.size() - Offset ||
        (ForWriting && Offset < R->WritableBegin))
      return nullptr;
    return R->Bytes.data() + Offset;
  }

  /// An address in terms of the nearest region.
  std::string describe(uint64_t Address) const;

private:
  static constexpr unsigned SpacingBits = 34;

  struct Region {
    std::string Name;
    llvm::MutableArrayRef<uint8_t> Bytes;
    uint64_t Address, WritableBegin;
    bool IsMapped = true;
  };

  static uint64_t indexOf(uint64_t Address) {
    return (Address - (uint64_t(1) << (SpacingBits - 1))) >> SpacingBits;
  }
  const Region *regionAround(uint64_t Address) const {
    uint64_t Index = indexOf(Address);
    return Index < Regions.size() ? &Regions[Index] : nullptr;
  }

  std::vector<Region> Regions;
  /// The indices of unmapped regions, oldest first.
  std::deque<unsigned> Unmapped;
};

/// The LDS of one group.
class LocalMemory {
public:
  LocalMemory(uint32_t Size, Random &Junk);

  uint32_t size() const { return Size; }
  /// The bytes as they are, unseen by the race check.
  const uint8_t *peek(uint32_t Address) const {
    assert(Address < Size && "the caller checks bounds");
    return reinterpret_cast<const uint8_t *>(Words.data()) + Address;
  }
  void read(uint32_t Address, unsigned Bytes, void *Out);
  /// The race check sees only the bytes of each word that are in \p MeantBytes.
  void write(uint32_t Address, unsigned Bytes, const void *In, AccessKind Kind,
             uint8_t MeantBytes = 0xf);

  /// Absent if the check is off or no race is possible.
  std::optional<RaceChecker> Races;

private:
  uint32_t Size;
  std::vector<uint32_t> Words;
};

/// In the last word of a buffer resource: ADD_TID_ENABLE, which marks scratch.
constexpr uint32_t ScratchResourceBit = 1 << 23;

/// The scratch of one wave, which interleaves the lanes' words and grows when
/// touched.
class PrivateMemory {
public:
  PrivateMemory(uint32_t BytesPerLane, unsigned Lanes, uint64_t JunkSeed)
      : BytesPerLane(BytesPerLane), Lanes(Lanes), Junk(JunkSeed) {}

  uint32_t size() const { return BytesPerLane; }
  llvm::ArrayRef<uint32_t> contents() const { return Words; }
  void read(unsigned Lane, uint32_t Address, unsigned Bytes, uint32_t *Out);
  void write(unsigned Lane, uint32_t Address, unsigned Bytes,
             const uint32_t *In);

  /// The word that holds \p Address, for each lane.
  uint32_t *row(uint32_t Address) {
    assert(Address < BytesPerLane && "the caller checks bounds");
    size_t First = size_t(Address / 4) * Lanes;
    if (First >= Words.size())
      grow(First + Lanes);
    return &Words[First];
  }

private:
  void grow(size_t Count);
  uint8_t &byte(unsigned Lane, uint32_t Address) {
    return reinterpret_cast<uint8_t *>(row(Address) + Lane)[Address % 4];
  }

  uint32_t BytesPerLane;
  unsigned Lanes;
  Random Junk;
  std::vector<uint32_t> Words;
};

} // namespace wavelower::sim

#endif
