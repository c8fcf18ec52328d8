//===- SymbolicMemory.cpp - Local memory that holds terms -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/SymbolicMemory.h"

using namespace llvm;
using namespace wavelower;

SymbolicMemory::SymbolicMemory(Network &Net, const Prelude &Before)
    : Net(Net), Before(Before) {
  for (const auto &[Base, ByOffset] : Before.arrays())
    lengthen(ByOffset.rbegin()->second.Bytes);
}

void SymbolicMemory::lengthen(const Span &Bytes) {
  int32_t &Length = Net.Lengths[Bytes.Base];
  Length = std::max(Length, Bytes.End);
}

void SymbolicMemory::confirm(unsigned Cell) {
  lengthen(Net.Cells[Cell].span());
}

Expected<std::vector<int>> SymbolicMemory::cellsAt(Instruction &Access,
                                                   const Terms &Addresses) {
  Type *Ty = getLoadStoreType(&Access);
  const DataLayout &DL = Access.getDataLayout();
  if (!Ty->isSingleValueType() || Ty->isPtrOrPtrVectorTy() ||
      !DL.typeSizeEqualsStoreSize(Ty))
    return createStringError("its cells hold pointers or aggregates");
  int32_t Size = DL.getTypeStoreSize(Ty);

  std::vector<int> Found(Addresses.size(), -1);
  int Previous = -1;
  for (auto [At, Index] : zip_equal(Addresses, Found)) {
    if (!At)
      continue;
    Span Bytes{At.V, At.Number, At.Number + Size};
    std::map<int32_t, unsigned> &Array = Net.Arrays[At.V];
    auto Above = Array.lower_bound(Bytes.End);
    if (Above != Array.begin() &&
        Net.Cells[std::prev(Above)->second].span().overlaps(Bytes)) {
      Index = std::prev(Above)->second;
      if (Net.Cells[Index].Offset != At.Number ||
          Net.Cells[Index].Bytes != Size)
        return createStringError("it accesses one cell in different sizes");
    } else {
      Index = Net.Cells.size();
      Array.emplace_hint(Above, At.Number, Index);
      const Prelude::Stored *Known = Before.find(Bytes);
      Term Initial =
          Known && isa<ConstantInt, ConstantFP, ConstantAggregateZero,
                       ConstantDataVector>(Known->V)
              ? Term::shared(Known->V)
              : Term::input(Index);
      Net.Cells.push_back({At.V, At.Number, Size, Ty,
                           getLoadStoreAlignment(&Access), Initial, Initial});
      Users.emplace_back();
      Net.Classes.grow(Index + 1);
    }
    if (Previous >= 0 && Net.Cells[Previous].Base == At.V)
      Net.Classes.join(Previous, Index);
    Previous = Index;
  }
  return Found;
}

bool SymbolicMemory::touch(unsigned Cell, int Item, bool Writes) {
  UsersOfCell &Of = Users[Cell];
  Of.Toucher = Of.Toucher == Nobody || Of.Toucher == Item ? Item : Several;
  Of.HasWritten |= Writes;
  return Of.Toucher != Several || !Of.HasWritten;
}

Error SymbolicMemory::finish() {
  Net.Classes.compress();
  for (const auto &[Base, ByOffset] : Net.Arrays) {
    auto *Array = dyn_cast<GlobalVariable>(Base);
    if (Array && Array->hasInitializer()) {
      int32_t Declared =
          Array->getDataLayout().getTypeAllocSize(Array->getValueType());
      if (std::exchange(Net.Lengths[Base], Declared) > Declared)
        return createStringError("the group is too large for its array");
    }
    auto Prepared = Before.arrays().find(Base);
    if (Prepared != Before.arrays().end())
      Net.FitsItsArrays &= Prepared->second.size() == ByOffset.size();
  }
  return Error::success();
}
