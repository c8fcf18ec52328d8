//===- Registers.cpp - Gets terms into the lanes that want them -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Registers.h"

using namespace llvm;
using namespace wavelower;

using Register = Registers::Register;

static LaneMask lanesWhere(const Terms &Wanted,
                           function_ref<bool(Term, unsigned)> Test) {
  LaneMask Mask = 0;
  for (auto [Lane, T] : enumerate(Wanted))
    Mask |= LaneMask(T && Test(T, Lane)) << Lane;
  return Mask;
}

unsigned Registers::wordsIn(Type *Ty) const {
  return divideCeil(Net.Begin->getDataLayout().getTypeSizeInBits(Ty), 32);
}

Register Registers::add(Type *Ty, Operands Inputs, Terms Holds, unsigned Cost,
                        LaneProgram::Emitter Emit) {
  Holds.resize(Lanes.count());
  Contents.push_back(std::move(Holds));
  Program.Operations.push_back({Ty,
                                {Inputs.begin(), Inputs.end()},
                                std::move(Emit),
                                Cost ? wordsIn(Ty) : 0});
  Program.Cost += Cost;
  return Contents.size() - 1;
}

std::optional<Register> Registers::load(ArrayRef<int> Cells) {
  NumberTable Offsets(Cells.size());
  Terms Holds(Cells.size());
  std::optional<Cell> Model;
  for (auto [Index, Offset, T] : zip_equal(Cells, Offsets, Holds)) {
    if (Index < 0)
      continue;
    const Cell &Source = Net.Cells[Index];
    Model = Model.value_or(Source);
    Model->Alignment = std::min(Model->Alignment, Source.Alignment);
    Offset = Source.Offset;
    T = Term::input(Index);
  }
  std::optional<IndexFunction> Offset =
      IndexFunction::fitOffsets(Offsets, *Model, Net);
  if (!Offset)
    return std::nullopt;
  Program.allowWideAccess(*Model, *Offset);
  return add(Model->Ty, {}, std::move(Holds), Offset->cost(),
             [Model = *Model, Offset = *Offset](LaneEmitter &E, auto) {
               IRBuilderBase &B = E.builder();
               return B.CreateAlignedLoad(
                   Model.Ty, Offset.emitAddress(B, Model.Base, E.lane()),
                   Model.Alignment);
             });
}

LaneMask Registers::lanesServed(Register R, const Terms &Wanted) const {
  return lanesWhere(
      Wanted, [&](Term T, unsigned Lane) { return Contents[R][Lane] == T; });
}

/// Of those that serve the first of the \p Open lanes, one that serves most.
std::optional<Register> Registers::bestFor(const Terms &Wanted,
                                           LaneMask Open) const {
  unsigned First = countr_zero(Open);
  std::optional<Register> Best;
  int Most = 0;
  for (auto [R, Holds] : enumerate(Contents))
    if (Holds[First] == Wanted[First])
      if (int Served = popcount(lanesServed(R, Wanted) & Open); Served > Most)
        std::tie(Best, Most) = std::pair(R, Served);
  return Best;
}

/// Integers that differ from lane to lane are a function of its number.
Register Registers::addShared(const Terms &Wanted, LaneMask Open, Type *Ty) {
  Term First = Wanted[countr_zero(Open)];
  NumberTable Numbers(Wanted.size());
  Terms Holds(Wanted.size());
  bool Differ = false;
  for (auto [Lane, T] : enumerate(Wanted))
    if (ConstantInt *Number = T.integer();
        Open >> Lane & 1 && Number && Number->getType() == Ty &&
        !Ty->isIntegerTy(1) && Number->getValue().isSignedIntN(32)) {
      Numbers[Lane] = Number->getSExtValue();
      Holds[Lane] = T;
      Differ |= T != First;
    }
  if (Differ && Holds[countr_zero(Open)])
    if (std::optional<IndexFunction> Index = IndexFunction::fit(Numbers))
      return add(Ty, {}, std::move(Holds), Index->cost(),
                 [Ty, Index = *Index](LaneEmitter &E, auto) {
                   IRBuilderBase &B = E.builder();
                   return B.CreateSExtOrTrunc(Index.emit(B, E.lane()), Ty);
                 });
  return add(First.V->getType(), {}, Terms(Wanted.size(), First), 0,
             [V = First.V](LaneEmitter &, auto) { return V; });
}

Register Registers::merge(Register Old, Register New, LaneMask MustChange,
                          LaneMask MustStay, Type *Ty) {
  // One comparison is enough for a mask without gaps.
  LaneMask All = maskTrailingOnes<LaneMask>(Lanes.count()), Mask = MustChange;
  for (LaneMask Run :
       {maskTrailingOnes<LaneMask>(bit_width(MustChange)),
        All & maskTrailingZeros<LaneMask>(countr_zero(MustChange))})
    if (!(Run & MustStay))
      Mask = Run;
  Terms Holds;
  for (unsigned Lane : seq(Lanes.count()))
    Holds.push_back(Contents[Mask >> Lane & 1 ? New : Old][Lane]);
  return add(Ty, {{New, Ty}, {Old, Ty}}, std::move(Holds), wordsIn(Ty) + 1,
             [Mask](LaneEmitter &E, ArrayRef<Value *> In) {
               return E.builder().CreateSelect(E.isIn(Mask), In[0], In[1]);
             });
}

/// No term in \p Wanted has to change lanes.
std::optional<Register> Registers::assemble(const Terms &Wanted, Type *Ty) {
  LaneMask All = lanesWhere(Wanted, [](Term, unsigned) { return true; });
  if (!All)
    return add(Ty, {}, {}, 0,
               [Ty](LaneEmitter &, auto) { return PoisonValue::get(Ty); });
  std::optional<Register> Sum;
  for (LaneMask Open = All; Open; Open = All & ~lanesServed(*Sum, Wanted)) {
    std::optional<Register> Part = bestFor(Wanted, Open);
    Term First = Wanted[countr_zero(Open)];
    if (!Part && First.Kind == Term::Shared)
      Part = addShared(Wanted, Open, Ty);
    else if (!Part && computeAtHome(First))
      Part = bestFor(Wanted, Open);
    if (!Part || Program.Cost > MaxCost)
      return std::nullopt;
    LaneMask Served = lanesServed(*Part, Wanted), Stay = All & ~Open & ~Served;
    Sum = Stay ? merge(*Sum, *Part, Open & Served, Stay, Ty) : *Part;
  }
  return Sum;
}

/// One move, for as many of the lanes in \p Away as it can serve.
bool Registers::bringFromHomes(const Terms &Wanted, LaneMask &Away, Type *Ty) {
  Terms AtHome(Wanted.size()), Moved(Wanted.size());
  LaneSources Sources(Wanted.size(), AnyLane);
  for (auto [Lane, T] : enumerate(Wanted)) {
    if (!(Away >> Lane & 1))
      continue;
    unsigned Home = homeOf(T);
    if (AtHome[Home] && AtHome[Home] != T)
      continue;
    AtHome[Home] = Moved[Lane] = T;
    Sources[Lane] = Home;
    Away &= ~(LaneMask(1) << Lane);
  }
  std::optional<unsigned> Cost = Lanes.costOfMove(Sources);
  std::optional<Register> Source = Cost ? assemble(AtHome, Ty) : std::nullopt;
  if (Source)
    add(Ty, {{*Source, Ty}}, std::move(Moved), *Cost * wordsIn(Ty),
        [Sources](LaneEmitter &E, ArrayRef<Value *> In) {
          return E.move(In[0], Sources);
        });
  return Source.has_value();
}

std::optional<Register> Registers::gather(const Terms &Wanted, Type *Ty) {
  if (lanesWhere(Wanted, [](Term T, unsigned) {
        return T.Kind == Term::Address || T.Kind == Term::Opaque;
      }))
    return std::nullopt;
  LaneMask Away = lanesWhere(Wanted, [&](Term T, unsigned Lane) {
    return T.Kind != Term::Shared && homeOf(T) != Lane &&
           none_of(Contents,
                   [&](const Terms &Holds) { return Holds[Lane] == T; });
  });
  // A broadcast serves the home too.
  if (Away)
    Away |= lanesWhere(Wanted, [&](Term T, unsigned) {
      return T == Wanted[countr_zero(Away)];
    });
  while (Away)
    if (!bringFromHomes(Wanted, Away, Ty))
      return std::nullopt;
  return assemble(Wanted, Ty);
}
