//===- Atomics.cpp - One atomic update for a wave -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Contraction.h"
#include "Idioms/Idioms.h"
#include "Support/Bits.h"
#include "Target/Leader.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumAtomics, "Number of atomic updates combined across a wave");

/// So few lanes are done sooner each on its own than with a ladder.
constexpr unsigned FewLanes = 3;

/// How the lanes' operands combine.
static std::optional<Combiner> combinerOfUpdate(const AtomicRMWInst &Update) {
  switch (Update.getOperation()) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
  case AtomicRMWInst::FAdd:
    return Combiner::Add;
  case AtomicRMWInst::And:
    return Combiner::And;
  case AtomicRMWInst::Or:
    return Combiner::Or;
  case AtomicRMWInst::Xor:
    return Combiner::Xor;
  case AtomicRMWInst::Min:
    return Combiner::SMin;
  case AtomicRMWInst::Max:
    return Combiner::SMax;
  case AtomicRMWInst::UMin:
    return Combiner::UMin;
  case AtomicRMWInst::UMax:
    return Combiner::UMax;
  default:
    return std::nullopt;
  }
}

/// Empty if nothing stands in the way.
static StringRef findObstacle(const IdiomContext &C, AtomicRMWInst &Update,
                              Seams &Places) {
  const UniformityInfo &Uniformity = C.get<UniformityInfoAnalysis>();
  Type *Ty = Update.getType();
  if (Update.isVolatile())
    return "it is volatile";
  if (Ty->isVectorTy() || !is_contained({32U, 64U}, Ty->getScalarSizeInBits()))
    return "its type is not a scalar of 32 or 64 bits";
  if (Uniformity.isDivergentUse(Update.getOperandUse(0)))
    return "its address may differ from lane to lane";
  if (!Uniformity.isDivergentUse(Update.getOperandUse(1)))
    return "its operand is uniform, which the back end handles well";
  std::optional<Space> Where =
      C.Target.spaceOf(Update.getPointerAddressSpace());
  if (Where != Space::Global && Where != Space::Local)
    return "its address may be each lane's own";
  if (Update.isFloatingPointOperation() && !C.Opts.CombineFloatAtomics)
    return "a float sum would round differently; combine-float-atomics allows "
           "that";
  if (!Places.canSplitBefore(Update))
    return "a branch here could change which float operations fuse";
  return "";
}

namespace {
/// The back end combines the lanes' operands too, but in a loop over the lanes.
class AtomicCombiner {
public:
  AtomicCombiner(const IdiomContext &C, AtomicRMWInst &Update, Combiner Op)
      : B(C.B), Wave(C.Wave), Mem(C.Target.createMemory(C.B, C.Opts.Memory)),
        Update(Update), Op(Op),
        IsReachedByAll(C.isReachedByAll(*Update.getParent())) {}

  void run();

private:
  Value *issue(Value *Operand);
  Value *issueForAll(const LaneSet &Lanes);

  IRBuilderBase &B;
  WaveEmitter &Wave;
  std::unique_ptr<Memory> Mem;
  AtomicRMWInst &Update;
  Combiner Op;
  bool IsReachedByAll;
};
} // namespace

Value *AtomicCombiner::issue(Value *Operand) {
  Instruction *Copy = Update.clone();
  Copy->setOperand(0, Mem->forOneLane(Update.getPointerOperand()));
  Copy->setOperand(1, Operand);
  return B.Insert(Copy);
}

Value *AtomicCombiner::issueForAll(const LaneSet &Lanes) {
  Value *V = Update.getValOperand();
  bool IsUsed = !Update.use_empty();
  WaveScan Scan = {};
  if (IsUsed || Lanes.IsPrefix)
    Scan = Wave.scan(Lanes, Op, V);
  else
    Scan.Total = Wave.reduce(Lanes, Op, V);

  Value *Old = issueOnce(B, Wave, Lanes, Scan.Inclusive, Scan.Total,
                         [&](Value *Total) { return issue(Total); });
  if (!IsUsed)
    return Old;
  return Update.getOperation() == AtomicRMWInst::Sub
             ? B.CreateSub(Old, Scan.Exclusive)
             : combine(B, Op, Old, Scan.Exclusive);
}

void AtomicCombiner::run() {
  B.SetInsertPoint(&Update);
  LaneSet Lanes{Wave.activeLanes(), IsReachedByAll, Wave.size()};
  if (IsReachedByAll) {
    Update.replaceAllUsesWith(issueForAll(Lanes));
  } else {
    Instruction *Few, *Many;
    SplitBlockAndInsertIfThenElse(
        B.CreateICmpULE(countBits(B, Lanes.Mask), B.getInt32(FewLanes)),
        Update.getIterator(), &Few, &Many);
    B.SetInsertPoint(Few);
    Value *Own = issue(Update.getValOperand());
    B.SetInsertPoint(Many);
    Value *Shared = issueForAll(Lanes);
    B.SetInsertPoint(&Update);
    PHINode *Old = B.CreatePHI(Update.getType(), 2);
    Old->addIncoming(Own, Few->getParent());
    Old->addIncoming(Shared, Many->getParent());
    Update.replaceAllUsesWith(Old);
  }
  Update.eraseFromParent();
}

bool wavelower::combineAtomics(const IdiomContext &C,
                               ArrayRef<AtomicRMWInst *> Updates) {
  if (!C.Target.runsInLockStep())
    return false;
  std::vector<AtomicCombiner> Combiners;
  Seams Places;
  for (AtomicRMWInst *Update : Updates) {
    std::optional<Combiner> Op = combinerOfUpdate(*Update);
    if (!Op)
      continue;
    StringRef Obstacle = findObstacle(C, *Update, Places);
    if (!Obstacle.empty()) {
      C.reportMiss(*Update, "atomic update", Obstacle);
      continue;
    }
    C.reportRewrite(*Update, "atomic update", "one for each wave");
    Combiners.emplace_back(C, *Update, *Op);
  }
  if (Combiners.empty())
    return false;

  for (AtomicCombiner &Combiner : reverse(Combiners))
    Combiner.run();
  NumAtomics += Combiners.size();
  SmallVector<WeakTrackingVH> Unused;
  for (Instruction &I : instructions(C.F))
    if (isInstructionTriviallyDead(&I))
      Unused.push_back(&I);
  RecursivelyDeleteTriviallyDeadInstructions(Unused);
  return true;
}
