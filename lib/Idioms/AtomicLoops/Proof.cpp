//===- Proof.cpp - What a loop of attempts amounts to ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/Proof.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxFormulas = 8;

/// Those whose operand is there in time for an update.
static SmallVector<Formula> findFormulas(const Attempts &Code,
                                         const DominatorTree &DT) {
  auto IsReady = [&](Value *&V) {
    V = Code.atStart(V);
    return !Code.varies(V) && DT.dominates(V, Code.First.Inst);
  };
  TypeSize Bits = Code.First.Stored->getType()->getPrimitiveSizeInBits();
  SmallVector<Formula> Formulas;
  for (Instruction *I : Code.Instructions)
    for (Formula Each : Formula::suggestedBy(*I))
      if (Formulas.size() < MaxFormulas && Code.varies(Each.Cell) &&
          Each.Cell->getType()->getPrimitiveSizeInBits() == Bits &&
          IsReady(Each.Operand) && Each.Operand != Code.guess() &&
          (!Each.Factor || IsReady(Each.Factor)))
        Formulas.push_back(Each);
  return Formulas;
}

/// Whether they are the same, given that \p Alias is \p Symbol.
static bool agree(const Ending &A, const Ending &B, Value *Alias = nullptr,
                  Value *Symbol = nullptr) {
  return A.Exit == B.Exit && all_of(A.Values, [&](const auto &Entry) {
           return (Entry.second == Alias ? Symbol : Entry.second) ==
                  B.Values.lookup(Entry.first);
         });
}

static std::optional<ProvedUpdate> prove(const Attempts &Code,
                                         const DominatorTree &DT,
                                         const Formula &Is, Obstacle &Why) {
  ProvedUpdate Update{Is, {}, std::nullopt, {}};
  std::optional<CmpInst::Predicate> Less = Is.less();
  // By how the cell compares with the operand.
  std::optional<Ending> Below, Level, Above;
  for (unsigned Guess : seq(Less ? 3U : 2U))
    for (unsigned Cell : seq(Less ? 3U : 1U))
      for (unsigned Operand : seq(Less ? 3U : 1U)) {
        DryRun Run(Code, DT, Is, {Guess, Cell, Operand}, Update.Found, Why);
        if (!Run.isPossible())
          continue;
        std::optional<Ending> End = Run.run();
        if (!End)
          return std::nullopt;
        std::optional<Ending> &Usual = Cell == Operand  ? Level
                                       : Cell < Operand ? Below
                                                        : Above;
        if (Usual && !agree(*Usual, *End)) {
          Why = Obstacle::LeaksAttempt;
          return std::nullopt;
        }
        Usual = std::move(End);
      }

  if (!Level)
    return std::nullopt;
  Update.Endings = {Below.value_or(*Level), Above.value_or(*Level)};
  auto ServesLevel = [&](const Ending &End) {
    return agree(End, *Level, Less ? Is.Operand : nullptr, Code.First.Inst);
  };
  if (!any_of(Update.Endings, ServesLevel)) {
    Why = Obstacle::LeaksAttempt;
    return std::nullopt;
  }
  if (Less && !agree(Update.Endings[0], Update.Endings[1]))
    Update.Test = ServesLevel(Update.Endings[1])
                      ? *Less
                      : CmpInst::getNonStrictPredicate(*Less);
  return Update;
}

std::optional<ProvedUpdate> wavelower::proveUpdate(const Attempts &Code,
                                                   const DominatorTree &DT,
                                                   Obstacle &Why) {
  if (Value *Expected = Code.First.Expected;
      Expected && !Code.isPeeled() && !Code.varies(Expected))
    Why = std::max(Why, Obstacle::Waits);
  for (const Formula &Each : findFormulas(Code, DT))
    if (std::optional<ProvedUpdate> Update = prove(Code, DT, Each, Why))
      return Update;
  return std::nullopt;
}
