//===- Memory.cpp - Global, local and private memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Memory.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower::sim;

static_assert(endianness::native == endianness::little,
              "registers are copied to and from memory as they are");

Expected<uint64_t> GlobalMemory::map(std::string Name,
                                     MutableArrayRef<uint8_t> Bytes,
                                     uint64_t WritableBegin, unsigned Lead) {
  static_assert(uint64_t(MaxRegions + 1) << SpacingBits < LocalAperture);
  assert(Bytes.size() < uint64_t(1) << (SpacingBits - 1) &&
         "the region would reach its neighbour");
  size_t Index = Regions.size();
  if (Index < MaxRegions) {
    Regions.emplace_back();
  } else if (!Unmapped.empty()) {
    Index = Unmapped.front();
    Unmapped.pop_front();
  } else {
    return createStringError("too many buffers");
  }
  uint64_t Address = (uint64_t(Index + 1) << SpacingBits) - Lead;
  Regions[Index] = {std::move(Name), Bytes, Address, WritableBegin};
  return Address;
}

void GlobalMemory::unmap(uint64_t Address) {
  assert(regionAround(Address) && "not a region's address");
  Region &R = Regions[indexOf(Address)];
  assert(R.IsMapped && R.Address == Address && "not a region's address");
  R.IsMapped = false;
  R.Bytes = {};
  Unmapped.push_back(indexOf(Address));
}

std::string GlobalMemory::describe(uint64_t Address) const {
  const Region *R = regionAround(Address);
  if (!R)
    return "address 0x" + utohexstr(Address, /*LowerCase=*/true) +
           ", which is in no buffer";
  uint64_t Offset = Address - R->Address;
  if (!R->IsMapped)
    return "offset " + itostr(Offset) + " of " + R->Name + ", which was freed";
  bool ReadOnly =
      Offset < std::min<uint64_t>(R->WritableBegin, R->Bytes.size());
  return "offset " + itostr(Offset) + " of " + R->Name + ", which has " +
         utostr(R->Bytes.size()) + " bytes" +
         (ReadOnly ? " and is read-only there" : "");
}

LocalMemory::LocalMemory(uint32_t Size, Random &Junk)
    : Size(Size), Words(divideCeil(Size, 4)) {
  Junk.fill(Words.data(), Words.size());
}

/// Calls \p Visit with each word's index, the first byte and the number of
/// bytes touched in it, and the number of bytes that came before.
template <typename Fn>
static void forEachWord(uint32_t Address, unsigned Bytes, Fn Visit) {
  for (unsigned Done = 0; Done < Bytes;) {
    unsigned First = (Address + Done) % 4,
             Count = std::min(4 - First, Bytes - Done);
    Visit((Address + Done) / 4, First, Count, Done);
    Done += Count;
  }
}

static uint8_t byteMask(unsigned First, unsigned Count) {
  return ((1 << Count) - 1) << First;
}

void LocalMemory::read(uint32_t Address, unsigned Bytes, void *Out) {
  assert(uint64_t(Address) + Bytes <= Size && "the caller checks bounds");
  forEachWord(
      Address, Bytes,
      [&](uint32_t Index, unsigned First, unsigned Count, unsigned Done) {
        uint32_t Word =
            Races ? Races->read(Index, byteMask(First, Count), Words[Index])
                  : Words[Index];
        Word >>= 8 * First;
        std::memcpy(static_cast<uint8_t *>(Out) + Done, &Word, Count);
      });
}

void LocalMemory::write(uint32_t Address, unsigned Bytes, const void *In,
                        AccessKind Kind, uint8_t MeantBytes) {
  assert(uint64_t(Address) + Bytes <= Size && "the caller checks bounds");
  forEachWord(
      Address, Bytes,
      [&](uint32_t Index, unsigned First, unsigned Count, unsigned Done) {
        uint32_t Old = Words[Index];
        std::memcpy(reinterpret_cast<uint8_t *>(&Words[Index]) + First,
                    static_cast<const uint8_t *>(In) + Done, Count);
        if (Races)
          Races->write(Index, byteMask(First, Count) & MeantBytes, Old,
                       Words[Index], Kind);
      });
}

void PrivateMemory::grow(size_t Count) {
  size_t Old = Words.size();
  Words.resize(Count);
  Junk.fill(&Words[Old], Count - Old);
}

void PrivateMemory::read(unsigned Lane, uint32_t Address, unsigned Bytes,
                         uint32_t *Out) {
  if ((Address | Bytes) % 4 == 0)
    for (unsigned I = 0; I < Bytes; I += 4)
      Out[I / 4] = row(Address + I)[Lane];
  else
    for (unsigned I = 0; I < Bytes; ++I)
      reinterpret_cast<uint8_t *>(Out)[I] = byte(Lane, Address + I);
}

void PrivateMemory::write(unsigned Lane, uint32_t Address, unsigned Bytes,
                          const uint32_t *In) {
  if ((Address | Bytes) % 4 == 0)
    for (unsigned I = 0; I < Bytes; I += 4)
      row(Address + I)[Lane] = In[I / 4];
  else
    for (unsigned I = 0; I < Bytes; ++I)
      byte(Lane, Address + I) = reinterpret_cast<const uint8_t *>(In)[I];
}
