//===- AtomicFold.cpp - Group folds by atomics in local memory ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Collectives/Fold.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// All work-items set one cell to the identity. Between two barriers, each wave
/// then combines its total into it. Unlike the other forms, this needs neither
/// the group's size nor a work-item's id.
class AtomicReduction : public Exchange {
public:
  AtomicReduction(Emitter &E, const Site &S) : Exchange(E, S), F(E, S) {}

  Type *slotType() const override {
    return S.Logical ? E.B.getInt32Ty() : F.type();
  }
  bool relays() const override { return true; }

  Value *prepare() override {
    LaneSet Lanes = E.Item.wholeWave();
    if (F.isOfBooleans()) {
      Total = E.B.CreateZExt(F.overWave(Lanes).Total, slotType());
      HasTotal = E.Item.isFirstOf(Lanes);
    } else {
      // The atomic joins the rows sooner than the ladder's last steps would.
      Lanes.Width = E.Wave->rowSize();
      Total = E.Wave->computeHere(
          E.Wave->scan(Lanes, F.op(), F.operand()).Inclusive);
      HasTotal = endsRow(Lanes);
    }
    return E.B.getTrue();
  }

  void publish(Value *Slot, Align) override {
    Cell = E.Mem.forOneLane(Slot);
    E.Mem.store(identityOf(F.op(), slotType()), Cell, RelaxedInGroup);
  }

  void relay(Value *, Align) override {
    emitIf(E.B, HasTotal, [&] {
      E.Mem.update(instructionFor(F.op()), Cell, Total, RelaxedInGroup);
    });
  }

  Value *collect(Value *, Align Alignment) override {
    Value *Combined = E.B.CreateAlignedLoad(slotType(), Cell, Alignment);
    return F.result(E.B.CreateTrunc(Combined, F.type()));
  }

private:
  Value *endsRow(const LaneSet &Lanes) {
    APInt HaveNext =
        APInt::getSplat(E.Wave->size(), APInt::getSignedMaxValue(Lanes.Width));
    return E.Wave->isIn(
        E.B.CreateNot(E.B.CreateAnd(E.B.CreateLShr(Lanes.Mask, 1), HaveNext)));
  }

  Fold F;
  Value *Total = nullptr, *HasTotal = nullptr, *Cell = nullptr;
};

/// Likewise, with a cell for each wave: lane i adds its wave's total to the
/// cell of wave i, if that is a later one. Only the last wave can lack lanes,
/// and none comes after it.
class AtomicScan : public Exchange {
public:
  AtomicScan(Emitter &E, const Site &S) : Exchange(E, S), F(E, S) {}

  Type *slotType() const override {
    return ArrayType::get(F.type(), E.Wave->size());
  }
  bool relays() const override { return true; }

  Value *prepare() override {
    LaneSet Lanes = E.Item.wholeWave();
    InWave = F.overWave(Lanes);
    if (InWave.Inclusive)
      InWave.Total = E.Wave->readLane(Lanes, InWave.Inclusive,
                                      E.B.getInt32(E.Wave->size() - 1));
    Value *LinearId = E.Item.linearId();
    Lane = E.B.CreateAnd(LinearId, E.Wave->size() - 1);
    WaveIndex = E.B.CreateLShr(LinearId, Log2_32(E.Wave->size()));
    return E.B.getTrue();
  }

  void publish(Value *Slot, Align) override {
    E.Mem.store(F.identity(), cellOf(Slot, Lane), RelaxedInGroup);
  }

  void relay(Value *Slot, Align) override {
    Value *Share = E.B.CreateSelect(E.B.CreateICmpUGT(Lane, WaveIndex),
                                    InWave.Total, F.identity());
    E.Mem.update(instructionFor(F.op()), cellOf(Slot, Lane), Share,
                 RelaxedInGroup);
  }

  Value *collect(Value *Slot, Align) override {
    Value *Before = E.B.CreateLoad(F.type(), cellOf(Slot, WaveIndex));
    return F.result(combine(E.B, F.op(), Before, InWave.Own));
  }

private:
  Value *cellOf(Value *Slot, Value *Index) {
    return E.B.CreateInBoundsGEP(F.type(), Slot, Index);
  }

  Fold F;
  Fold::Parts InWave = {};
  Value *Lane = nullptr, *WaveIndex = nullptr;
};
} // namespace

bool wavelower::canFoldAtomically(const Fold &F) {
  return F.type()->isIntegerTy() && F.op() != Combiner::Mul &&
         (F.isReduction() || !F.type()->isIntegerTy(1));
}

std::unique_ptr<Exchange> wavelower::createAtomicFold(Emitter &E,
                                                      const Site &S) {
  assert(canFoldAtomically(Fold(E, S)) && "the order of waves would show");
  if (S.Op == Operation::Reduce)
    return std::make_unique<AtomicReduction>(E, S);
  return std::make_unique<AtomicScan>(E, S);
}
