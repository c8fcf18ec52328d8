//===- LaneProgram.cpp - A network as one wave runs it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/LaneProgram.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

void LaneProgram::allowWideAccess(Cell &Model, const IndexFunction &Offset) {
  Align Raised = commonAlignment(WideAccess, Offset.at(0));
  if (!Offset.hasStridesOf(2 * WideAccess.value()) || Raised <= Model.Alignment)
    return;
  Model.Alignment = Raised;
  AlignedArrays.insert(Model.Base);
}

unsigned LaneProgram::pressure() const {
  BitVector Live(Operations.size());
  unsigned Words = 0;
  auto Use = [&](Register R) {
    Words += Live[R] ? 0 : Operations[R].Words;
    Live.set(R);
  };
  for (const Store &S : Stores)
    Use(S.Source);
  for_each(Results, Use);
  unsigned Most = Words;
  for (Register R : reverse(seq<Register>(Operations.size()))) {
    if (!Live[R])
      continue;
    Words -= Operations[R].Words;
    for_each(make_first_range(Operations[R].Operands), Use);
    Most = std::max(Most, Words);
  }
  return Most;
}

void LaneProgram::sortBySteps() {
  for (const Operation &Op : reverse(Operations))
    for (Register Source : make_first_range(Op.Operands))
      Operations[Source].Step = std::min(Operations[Source].Step, Op.Step);
  auto Order = to_vector(seq<Register>(Operations.size()));
  sort(Order, [&](Register A, Register B) {
    return std::tie(Operations[A].Step, A) < std::tie(Operations[B].Step, B);
  });

  std::vector<Register> Renamed(Order.size());
  std::vector<Operation> Sorted;
  for (Register R : Order) {
    Renamed[R] = Sorted.size();
    Sorted.push_back(std::move(Operations[R]));
    for (auto &[Source, Ty] : Sorted.back().Operands)
      Source = Renamed[Source];
  }
  Operations = std::move(Sorted);
  for (Store &S : Stores)
    S.Source = Renamed[S.Source];
  for (Register &R : Results)
    R = Renamed[R];
}

SmallVector<Value *> LaneProgram::emit(const IdiomContext &C,
                                       LaneEmitter &Lanes) const {
  IRBuilderBase &B = C.B;
  std::vector<Value *> Registers;
  for (const Operation &Op : Operations) {
    SmallVector<Value *, 3> Operands;
    for (auto [Source, Ty] : Op.Operands)
      Operands.push_back(B.CreateBitCast(Registers[Source], Ty));
    Registers.push_back(Op.Emit(Lanes, Operands));
  }

  // One lane may store where another has loaded.
  emitWaveBarrier(C, Lanes.lanes());
  for (const Store &S : Stores) {
    bool IsByAll = S.Lanes == maskTrailingOnes<LaneMask>(Lanes.count());
    emitIf(B, IsByAll ? B.getTrue() : Lanes.isIn(S.Lanes), [&] {
      B.CreateAlignedStore(Registers[S.Source],
                           S.Offset.emitAddress(B, S.Model.Base, Lanes.lane()),
                           S.Model.Alignment);
    });
  }

  // A result may be a placeholder.
  SmallVector<WeakTrackingVH> Kept;
  for (Register R : Results)
    Kept.push_back(Registers[R]);
  Lanes.finishMoves();
  return {Kept.begin(), Kept.end()};
}
