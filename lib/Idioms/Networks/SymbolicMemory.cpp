//===- SymbolicMemory.cpp - Local memory that holds terms -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/SymbolicMemory.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace wavelower;

SymbolicMemory::SymbolicMemory(Network &Net, StepBuilder &Steps,
                               const Prelude &Before, TraceNotes &Notes)
    : Net(Net), Steps(Steps), Before(Before), Notes(Notes),
      DL(Net.Begin->getDataLayout()) {
  for (const auto &[Base, ByOffset] : Before.arrays())
    lengthen(ByOffset.rbegin()->second.Bytes);
}

void SymbolicMemory::lengthen(const Span &Bytes) {
  int32_t &Length = Net.Lengths[Bytes.Base];
  Length = std::max(Length, Bytes.End);
}

Expected<SymbolicMemory::Cells> SymbolicMemory::cellsAt(const Terms &Addresses,
                                                        int32_t Offset,
                                                        Type *Ty,
                                                        Align Alignment) {
  if (!Ty->isSingleValueType() || Ty->isPtrOrPtrVectorTy() ||
      !DL.typeSizeEqualsStoreSize(Ty))
    return createStringError("its cells hold pointers or aggregates");
  int32_t Size = DL.getTypeStoreSize(Ty);

  Cells Found(Addresses.size(), -1);
  int Previous = -1;
  for (auto [At, Index] : zip_equal(Addresses, Found)) {
    if (!At)
      continue;
    Span Bytes{At.V, At.Number + Offset, At.Number + Offset + Size};
    std::map<int32_t, unsigned> &Array = Net.Arrays[At.V];
    auto Above = Array.lower_bound(Bytes.End);
    if (Above != Array.begin() &&
        Net.Cells[std::prev(Above)->second].span().overlaps(Bytes)) {
      Index = std::prev(Above)->second;
      if (Net.Cells[Index].Offset != Bytes.Begin ||
          Net.Cells[Index].Bytes != Size) {
        Notes.SplitsVectors = true;
        return createStringError("it accesses one cell in different sizes");
      }
    } else {
      Index = Net.Cells.size();
      Array.emplace_hint(Above, Bytes.Begin, Index);
      const Prelude::Stored *Known = Before.find(Bytes);
      Term Initial =
          Known && isa<ConstantInt, ConstantFP, ConstantAggregateZero,
                       ConstantDataVector>(Known->V)
              ? Term::shared(Known->V)
              : Term::input(Index);
      Net.Cells.push_back(
          {At.V, Bytes.Begin, Size, Ty, Alignment, Initial, Initial});
      Users.emplace_back();
      Net.Classes.grow(Index + 1);
    }
    if (Previous >= 0 && Net.Cells[Previous].Base == At.V)
      Net.Classes.join(Previous, Index);
    Previous = Index;
  }
  return Found;
}

Expected<SmallVector<SymbolicMemory::Cells, 1>>
SymbolicMemory::partsOf(Instruction &Access, const Terms &Addresses) {
  Type *Ty = getLoadStoreType(&Access);
  unsigned Count = 1;
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty);
      Vector && Notes.SplitsVectors && Vector->getNumElements() > 1) {
    Count = Vector->getNumElements();
    Ty = Vector->getElementType();
  }
  SmallVector<Cells, 1> Parts(Count);
  for (auto [Index, Part] : enumerate(Parts)) {
    int32_t Offset = Index * DL.getTypeStoreSize(Ty);
    if (Error Failure =
            cellsAt(Addresses, Offset, Ty,
                    commonAlignment(getLoadStoreAlignment(&Access), Offset))
                .moveInto(Part))
      return Failure;
  }
  return Parts;
}

Error SymbolicMemory::touch(const Cells &Part, const Terms &Predicate,
                            bool Writes) {
  for (int Item : seq<int>(Part.size())) {
    if (Part[Item] < 0)
      continue;
    bool IsSure = Predicate[Item].is(true);
    UsersOfCell &Of = Users[Part[Item]];
    Of.Toucher = Of.Toucher == Nobody || Of.Toucher == Item ? Item : Several;
    Of.HasWritten |= Writes;
    if (Of.Toucher == Several && Of.HasWritten) {
      Notes.IsMisfit |= IsSure;
      return createStringError("work-items may race between its barriers");
    }
    Cell &Touched = Net.Cells[Part[Item]];
    Touched.IsRead |=
        !Touched.IsWritten && !Touched.IsPublished && !(Writes && IsSure);
    if (IsSure)
      lengthen(Touched.span());
  }
  return Error::success();
}

Terms SymbolicMemory::read(const Cells &Part, Type *Ty,
                           Term Cell::*Which) const {
  Terms Result(Part.size());
  for (auto [T, Index] : zip_equal(Result, Part)) {
    if (Index >= 0)
      T = Net.Cells[Index].*Which;
    // Other terms get their type when they are emitted.
    if (T.Kind == Term::Shared && isa<Constant>(T.V))
      T.V = ConstantFoldCastOperand(Instruction::BitCast, cast<Constant>(T.V),
                                    Ty, DL);
  }
  return Result;
}

Terms SymbolicMemory::join(ArrayRef<Cells> Parts, Type *Ty, Term Cell::*Which,
                           const Terms &Active) {
  if (Parts.size() == 1)
    return read(Parts[0], Ty, Which);
  SmallVector<Terms, 3> Elements;
  for (const Cells &Part : Parts)
    Elements.push_back(read(Part, Ty->getScalarType(), Which));
  return Steps.build(cast<VectorType>(Ty), std::move(Elements), Active);
}

Expected<Terms> SymbolicMemory::load(LoadInst &Load, const Terms &Addresses,
                                     const Terms &Predicate) {
  auto Parts = partsOf(Load, Addresses);
  if (!Parts)
    return Parts.takeError();
  for (const Cells &Part : *Parts)
    if (Error Failure = touch(Part, Predicate, /*Writes=*/false))
      return Failure;
  return join(*Parts, Load.getType(), &Cell::Final, Predicate);
}

Expected<Terms> SymbolicMemory::storedBy(StoreInst &Store,
                                         const Terms &Addresses) {
  if (!Net.Publications.empty())
    return createStringError("it may have been overwritten");
  auto Parts = partsOf(Store, Addresses);
  if (!Parts)
    return Parts.takeError();
  return join(*Parts, getLoadStoreType(&Store), &Cell::Initial, Addresses);
}

Error SymbolicMemory::store(StoreInst &Store, const Terms &Addresses,
                            const Terms &Predicate, const Terms &Stored) {
  auto Parts = partsOf(Store, Addresses);
  if (!Parts)
    return Parts.takeError();
  Type *Whole = getLoadStoreType(&Store);
  bool IsSplit = Parts->size() > 1;
  Type *Ty = IsSplit ? Whole->getScalarType() : Whole;
  for (auto [Place, Part] : enumerate(*Parts)) {
    if (Error Failure = touch(Part, Predicate, /*Writes=*/true))
      return Failure;
    Terms New = Steps.select(Ty, Predicate,
                             IsSplit ? Steps.extract(cast<VectorType>(Whole),
                                                     Stored, Place, Predicate)
                                     : Stored,
                             read(Part, Ty, &Cell::Final), Predicate);
    for (auto [Item, T, Index] : enumerate(New, Part)) {
      if (Index < 0)
        continue;
      if (T.Kind == Term::Opaque)
        return createStringError("it needs a value that only one work-item "
                                 "has, outside local memory");
      Net.Cells[Index].Final = T;
      Net.Cells[Index].IsWritten = true;
      Net.Storers = std::max<unsigned>(Net.Storers, Item + 1);
      if (T.Kind == Term::Result)
        if (int &First = Net.Steps[T.Step].StoredTo[T.Number]; First < 0)
          First = Index;
    }
  }
  return Error::success();
}

bool SymbolicMemory::mayPublish() const {
  return all_of(Net.Cells, [](const Cell &Of) { return Of.IsPublished; }) &&
         (Net.Publications.empty() ||
          (Net.Barriers == Net.BarriersBeforePublishing &&
           none_of(Net.Cells, [](const Cell &Of) { return Of.IsWritten; })));
}

Expected<Terms> SymbolicMemory::publish(StoreInst &Store,
                                        const Terms &Addresses, Value *V) {
  size_t Known = Net.Cells.size();
  Expected<Cells> Part =
      cellsAt(Addresses, 0, getLoadStoreType(&Store), Store.getAlign());
  if (!Part)
    return Part.takeError();
  if (Net.Cells.size() != Known + Part->size())
    return createStringError("work-items may race between its barriers");
  Terms Inputs;
  for (int Index : *Part) {
    Cell &Fresh = Net.Cells[Index];
    Inputs.push_back(Fresh.Initial = Fresh.Final = Term::input(Index));
    Fresh.IsPublished = true;
  }
  cantFail(touch(
      *Part,
      Terms(Part->size(), Term::shared(ConstantInt::getTrue(V->getContext()))),
      /*Writes=*/true));
  Net.Publications.push_back({V, std::move(*Part)});
  Net.BarriersBeforePublishing = Net.Barriers;
  return Inputs;
}

Error SymbolicMemory::finish() {
  Net.Classes.compress();
  for (const auto &[Base, ByOffset] : Net.Arrays) {
    auto *Array = dyn_cast<GlobalVariable>(Base);
    if (Array && Array->hasInitializer()) {
      int32_t Declared = DL.getTypeAllocSize(Array->getValueType());
      if (std::exchange(Net.Lengths[Base], Declared) > Declared) {
        Notes.IsMisfit = true;
        return createStringError("the group is too large for its array");
      }
    }
    if (int32_t Reach = Before.reaches().lookup(Base))
      Net.FitsItsArrays &=
          Reach == Net.Cells[ByOffset.rbegin()->second].span().End;
  }
  return Error::success();
}
