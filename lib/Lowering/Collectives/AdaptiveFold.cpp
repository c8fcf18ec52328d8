//===- AdaptiveFold.cpp - Group folds that suit the size at run time ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// For a kernel that cannot state its group's size. Each likely group gets the
/// form that suits it, raking with clusters of its own size or direct.
class AdaptiveFold : public Exchange {
public:
  AdaptiveFold(Emitter &E, const Site &S)
      : Exchange(E, S), Raking(createRakingFold(E, S)),
        Direct(createDirectFold(E, S)) {}

  Type *slotType() const override { return Raking->slotType(); }
  SmallVector<LikelyGroup> likelyGroups(bool IsInLongLoop) const override;
  bool relays() const override { return form().relays(); }

  Value *prepare() override { return form().prepare(); }
  void publish(Value *Slot, Align Alignment) override {
    form().publish(Slot, Alignment);
  }
  void relay(Value *Slot, Align Alignment) override {
    form().relay(Slot, Alignment);
  }
  Value *collect(Value *Slot, Align Alignment) override {
    return form().collect(Slot, Alignment);
  }

private:
  bool isReduction() const { return S.Op == Operation::Reduce; }
  bool rakes() const;
  Exchange &form() const { return rakes() ? *Raking : *Direct; }

  std::unique_ptr<Exchange> Raking, Direct;
};
} // namespace

SmallVector<LikelyGroup> AdaptiveFold::likelyGroups(bool IsInLongLoop) const {
  // There, working out a linear id costs as much as a ladder.
  if (E.Target.runsInLockStep())
    return Direct->likelyGroups(IsInLongLoop);
  SmallVector<LikelyGroup> Groups;
  unsigned MaxItems = E.Item.shape().MaxItems;
  auto Add = [&](unsigned Items) {
    Groups.push_back({Items, /*IsExactRow=*/false});
  };
  if (!IsInLongLoop)
    Add(2 * E.Wave->size());
  if (MaxItems > UsualItems && (!IsInLongLoop || isReduction()))
    Add(UsualItems);
  if (isReduction())
    Add(MaxItems);
  return Groups;
}

bool AdaptiveFold::rakes() const {
  bool HasWholeWaves = E.Item.isMultipleOf(E.Wave->size());
  if (E.Target.runsInLockStep())
    return HasWholeWaves;
  // Allowing for a short wave would make a raking reduction slow.
  return E.Wave->gainsByRaking(E.Item.maxWaves()) &&
         (HasWholeWaves || !isReduction());
}

std::unique_ptr<Exchange> wavelower::createAdaptiveFold(Emitter &E,
                                                        const Site &S) {
  return std::make_unique<AdaptiveFold>(E, S);
}
