//===- LaneEmitter.cpp - Code for the first lanes of a group --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/LaneEmitter.h"
#include "Idioms/Networks/IndexFunction.h"
#include "Support/Bits.h"

using namespace llvm;
using namespace wavelower;

LaneEmitter::LaneEmitter(const IdiomContext &C, unsigned GroupItems)
    : C(C), Shuffles(C.Wave.createShuffler()) {
  // Without a shuffler, only moves within 32 lanes are cheap.
  unsigned Count =
      std::min(Shuffles ? C.Wave.size() : 32, bit_floor(GroupItems));
  Lanes = {C.B.getIntN(C.Wave.size(), maskTrailingOnes<LaneMask>(Count)),
           /*IsPrefix=*/true, Count};
}

std::optional<LaneCode> LaneEmitter::planMove(MoveRequest Request) const {
  NumberTable Table;
  SmallVector<unsigned, 64> Differences;
  for (auto [Reader, Source] : enumerate(Request.Sources)) {
    Table.emplace_back();
    if (Source == AnyLane)
      continue;
    Table.back() = Source;
    Differences.push_back(Reader ^ Source);
  }
  std::optional<IndexFunction> Index = IndexFunction::fit(Table);
  // A rotation wraps, as the lane's number does in a shuffle.
  if (!Index && count() == C.Wave.size()) {
    for (auto [Reader, Source] : enumerate(Table))
      if (Source && *Source < int(Reader))
        *Source += count();
    Index = IndexFunction::fit(Table);
  }

  Request.Sources.resize(C.Wave.size(), AnyLane);
  Request.SurelyActive = maskTrailingOnes<LaneMask>(count());
  Request.CostOfIndex = Index ? Index->cost() + 1 : Shuffler::GeneralCost;
  std::optional<LaneCode> Code =
      Shuffles ? Shuffles->planMove(Request) : std::nullopt;
  if (Code &&
      (!Index || Code->Cost <= Shuffler::GeneralCost + Request.CostOfIndex))
    return Code;
  if (all_equal(Differences))
    return LaneCode{Shuffler::GeneralCost, "",
                    [this, Mask = Differences.front()](Value *V) {
                      return C.Wave.shuffleXor(Lanes, V, Mask);
                    }};
  if (!Index)
    return std::nullopt;
  return LaneCode{Shuffler::GeneralCost + Index->cost(), "",
                  [this, Index = *Index](Value *V) {
                    return C.Wave.shuffle(Lanes, V, Index.emit(C.B, Lane));
                  }};
}

std::optional<unsigned> LaneEmitter::costOfMove(const LaneSources &Sources) {
  auto [Known, IsNew] = Costs.try_emplace(Sources);
  if (IsNew)
    if (std::optional<LaneCode> Code = planMove({Sources}))
      Known->second = Code->Cost;
  return Known->second;
}

Value *LaneEmitter::isIn(LaneMask Mask) {
  IRBuilderBase &B = C.B;
  LaneMask Others = ~Mask & maskTrailingOnes<LaneMask>(count());
  if (isMask_64(Mask))
    return B.CreateICmpULT(Lane, B.getInt32(popcount(Mask)));
  if (isMask_64(Others))
    return B.CreateICmpUGE(Lane, B.getInt32(popcount(Others)));
  if (isPowerOf2_64(Mask))
    return B.CreateICmpEQ(Lane, B.getInt32(countr_zero(Mask)));
  return C.Wave.isIn(B.getIntN(C.Wave.size(), Mask));
}

Value *LaneEmitter::move(Value *V, const LaneSources &Sources) {
  return mapWords(C.B, V, [&](Value *Word) {
    Moves.emplace_back(C.B.Insert(new FreezeInst(Word)), Sources);
    return Moves.back().first;
  });
}

void LaneEmitter::finishMoves() {
  if (Moves.empty())
    return;
  SmallPtrSet<const Value *, 32> Varying{Lane};
  for (Instruction &I : *Moves.front().first->getParent())
    if (any_of(I.operand_values(),
               [&](Value *V) { return Varying.contains(V); }) &&
        !(isa<CallBase>(I) && cast<CallBase>(I).isConvergent()))
      Varying.insert(&I);

  // Each is planned while the others are still placeholders.
  SmallVector<LaneCode> Codes;
  for (auto &[Placeholder, Sources] : Moves) {
    MoveRequest Request{Sources};
    Request.IsFresh = Varying.contains(Placeholder);
    Request.MayFuse =
        Shuffles && Shuffles->mayFuse(*Placeholder, [&](const Value *V) {
          return !Varying.contains(V);
        });
    Codes.push_back(*planMove(std::move(Request)));
  }
  IRBuilderBase::InsertPointGuard Guard(C.B);
  for (auto [Placeholder, Code] : zip_equal(make_first_range(Moves), Codes)) {
    C.B.SetInsertPoint(Placeholder);
    Placeholder->replaceAllUsesWith(Code.Emit(Placeholder->getOperand(0)));
    Placeholder->eraseFromParent();
  }
  Moves.clear();
}

LaneSet wavelower::wholeWave(const IdiomContext &C) {
  return {Constant::getAllOnesValue(C.B.getIntNTy(C.Wave.size())),
          /*IsPrefix=*/true, C.Wave.size()};
}

void wavelower::emitWaveBarrier(const IdiomContext &C, const LaneSet &Lanes) {
  // Where lanes run apart, their meeting orders memory, and a fence is slow.
  FencedSpaces Spaces{/*Local=*/C.Target.runsInLockStep(), /*Global=*/false};
  std::unique_ptr<Memory> Fences = C.Target.createMemory(C.B, C.Opts.Memory);
  Fences->fence({AtomicOrdering::Release, Scope::SubGroup, Spaces});
  C.Wave.converge(Lanes);
  Fences->fence({AtomicOrdering::Acquire, Scope::SubGroup, Spaces});
}
