//===- IndexFunction.cpp - Short code for a table of numbers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/IndexFunction.h"

using namespace llvm;
using namespace wavelower;

static bool matters(std::optional<int32_t> Entry) { return Entry.has_value(); }

static std::optional<int64_t> strideOfBit(const NumberTable &Table,
                                          unsigned Bit) {
  for (unsigned Index : seq(Table.size()))
    if (Index & Bit && Table[Index] && Table[Index - Bit])
      return int64_t(*Table[Index]) - *Table[Index - Bit];
  return std::nullopt;
}

std::optional<IndexFunction> IndexFunction::fit(const NumberTable &Table) {
  IndexFunction Found;
  Found.Size = Table.size();
  Found.Last = Found.Size - 1;
  unsigned Sample = find_if(Table, matters) - Table.begin();
  assert(Sample < Table.size() && "nothing to fit");

  // A bit that the table leaves open goes with its lower neighbour.
  int64_t Previous = 0;
  for (unsigned Place : seq(Log2_32_Ceil(Found.Size))) {
    int64_t Stride = strideOfBit(Table, 1U << Place).value_or(2 * Previous);
    if (Stride && Stride == 2 * Previous)
      ++Found.Fields.back().Bits;
    else if (Stride)
      Found.Fields.push_back({Place, 1, Stride});
    Previous = Stride;
  }
  Found.Constant = *Table[Sample] - Found.at(Sample);
  for (auto [Index, Entry] : enumerate(Table))
    if (Entry && Found.at(Index) != *Entry)
      return std::nullopt;
  return Found;
}

std::optional<IndexFunction> IndexFunction::fitOffsets(const NumberTable &Table,
                                                       const Cell &Model,
                                                       const Network &Net) {
  std::optional<IndexFunction> Found = fit(Table);
  auto IsSafe = [&] {
    return all_of(seq(Found->Size), [&](unsigned Index) {
      int32_t Offset = Found->at(Index);
      return Net.exists({Model.Base, Offset, Offset + Model.Bytes}) &&
             isAligned(Model.Alignment, Offset - Model.Offset);
    });
  };
  if (!Found || IsSafe())
    return Found;
  Found->Last = Table.rend() - find_if(reverse(Table), matters) - 1;
  if (!IsSafe())
    Found->First = find_if(Table, matters) - Table.begin();
  return IsSafe() ? Found : std::nullopt;
}

int64_t IndexFunction::at(unsigned Index) const {
  Index = std::clamp(Index, First, Last);
  int64_t Sum = Constant;
  for (const Field &Part : Fields)
    Sum += (Index >> Part.Low & maskTrailingOnes<unsigned>(Part.Bits)) *
           Part.Stride;
  return Sum;
}

unsigned IndexFunction::cost() const {
  return (First > 0) + (Last + 1 < Size) +
         (Fields.size() > 1 ? 2 * Fields.size() : 1);
}

bool IndexFunction::hasStridesOf(unsigned Bytes) const {
  return !Fields.empty() && all_of(Fields, [&](const Field &Part) {
    return Part.Stride % Bytes == 0;
  });
}

Value *IndexFunction::emitFields(IRBuilderBase &B, Value *Index) const {
  if (Last + 1 < Size)
    Index = B.CreateBinaryIntrinsic(Intrinsic::umin, Index, B.getInt32(Last));
  if (First > 0)
    Index = B.CreateBinaryIntrinsic(Intrinsic::umax, Index, B.getInt32(First));
  Value *Sum = nullptr;
  for (auto [Low, Bits, Stride] : Fields) {
    Value *Part = Low ? B.CreateLShr(Index, Low) : Index;
    if (Size > 1U << (Low + Bits))
      Part = B.CreateAnd(Part, maskTrailingOnes<uint32_t>(Bits));
    if (Stride != 1)
      Part = isPowerOf2_64(Stride) ? B.CreateShl(Part, Log2_64(Stride))
                                   : B.CreateMul(Part, B.getInt32(Stride));
    Sum = Sum ? B.CreateAdd(Sum, Part) : Part;
  }
  return Sum ? Sum : B.getInt32(0);
}

Value *IndexFunction::emit(IRBuilderBase &B, Value *Index) const {
  Value *Sum = emitFields(B, Index);
  return Constant ? B.CreateAdd(Sum, B.getInt32(Constant)) : Sum;
}

/// The constant comes last, where it can be the instruction's offset.
Value *IndexFunction::emitAddress(IRBuilderBase &B, Value *Base,
                                  Value *Index) const {
  Value *Address = B.CreatePtrAdd(Base, emitFields(B, Index));
  return Constant ? B.CreatePtrAdd(Address, B.getInt32(Constant)) : Address;
}
