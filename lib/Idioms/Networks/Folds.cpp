//===- Folds.cpp - Results that are sums of inputs in any order -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Folds.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxTries = 4;

static std::optional<Combiner> operatorOf(const Network &Net, Term T) {
  if (T.Kind != Term::Result)
    return std::nullopt;
  const Step &S = Net.Steps[T.Step];
  if (!S.Prototype || !(S.Ty->isIntegerTy(32) || S.Ty->isIntegerTy(64)))
    return std::nullopt;
  return combinerOf(*S.Prototype);
}

namespace {
/// Works out which inputs each term combines.
class InputSets {
public:
  InputSets(const Network &Net, Combiner Op, Type *Ty)
      : Net(Net), Op(Op), Ty(Ty), Identity(Term::shared(identityOf(Op, Ty))) {}

  /// Null if it is no such term.
  const BitVector *of(Term T);

private:
  std::optional<BitVector> compute(Term T);

  const Network &Net;
  Combiner Op;
  Type *Ty;
  Term Identity;
  /// Its entries stay where they are.
  std::map<uint64_t, std::optional<BitVector>> Known;
};
} // namespace

std::optional<BitVector> InputSets::compute(Term T) {
  BitVector Inputs(Net.Cells.size());
  if (T == Identity)
    return Inputs;
  if (T.Kind == Term::Input &&
      TypeSize::getFixed(8 * Net.Cells[T.Number].Bytes) ==
          Ty->getPrimitiveSizeInBits())
    return Inputs.set(T.Number);
  if (operatorOf(Net, T) != Op || Net.Steps[T.Step].Ty != Ty)
    return std::nullopt;
  for (const Terms &Operand : Net.Steps[T.Step].Operands) {
    const BitVector *Part = of(Operand[T.Number]);
    if (!Part || (!isIdempotent(Op) && Inputs.anyCommon(*Part)))
      return std::nullopt;
    Inputs |= *Part;
  }
  return Inputs;
}

const BitVector *InputSets::of(Term T) {
  if (!T || (T.V && T != Identity))
    return nullptr;
  auto [Entry, IsNew] = Known.try_emplace(T.key());
  if (IsNew)
    Entry->second = compute(T);
  return Entry->second ? &*Entry->second : nullptr;
}

/// The longest fold of its kind in \p Results.
static std::optional<Fold> findFold(const Network &Net, Combiner Op, Type *Ty,
                                    ArrayRef<Term> Results, unsigned MinCells) {
  InputSets Sets(Net, Op, Ty);
  const BitVector *All = nullptr;
  for (Term T : Results)
    if (const BitVector *Inputs = Sets.of(T);
        Inputs && Inputs->count() >= (All ? All->count() + 1 : MinCells))
      All = Inputs;
  if (!All)
    return std::nullopt;

  Fold Found{Op, Ty, {}, {}};
  Value *Base = Net.Cells[All->find_first()].Base;
  for (unsigned Index : make_second_range(Net.Arrays.find(Base)->second))
    if (All->test(Index))
      Found.Cells.push_back(Index);
  if (Found.Cells.size() != All->count())
    return std::nullopt;

  for (auto [Number, T] : enumerate(Results))
    if (const BitVector *Inputs = Sets.of(T))
      if (unsigned Count = Inputs->count();
          Count <= Found.Cells.size() &&
          all_of(ArrayRef(Found.Cells).take_front(Count),
                 [&](unsigned Index) { return Inputs->test(Index); }))
        Found.Prefixes[Number] = Count;
  return Found;
}

std::vector<Fold> wavelower::findFolds(const Network &Net,
                                       ArrayRef<Term> Results,
                                       unsigned MinCells) {
  std::vector<Fold> Folds;
  Terms Left = Results;
  for (unsigned Try = 0; Try < MaxTries; ++Try) {
    auto Model = find_if(Left, [&](Term T) { return operatorOf(Net, T); });
    if (Model == Left.end())
      break;
    Combiner Op = *operatorOf(Net, *Model);
    std::optional<Fold> Found =
        findFold(Net, Op, Net.Steps[Model->Step].Ty, Left, MinCells);
    if (!Found) {
      for (Term &T : Left)
        T = operatorOf(Net, T) == Op ? Term() : T;
      continue;
    }
    for (unsigned Number : make_first_range(Found->Prefixes))
      Left[Number] = Term();
    Folds.push_back(std::move(*Found));
  }
  return Folds;
}
