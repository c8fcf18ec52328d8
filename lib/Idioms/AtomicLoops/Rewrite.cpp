//===- Rewrite.cpp - One atomic update in place of a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/Replacement.h"
#include "Idioms/Contraction.h"
#include "Idioms/Idioms.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumAtomicLoops, "Number of loops replaced by an atomic update");

using Form = Replacement::Form;
using Lanes = Replacement::Lanes;

static StringRef describe(Obstacle Why) {
  switch (Why) {
  case Obstacle::NoFormula:
    return "it is not known to be one add, subtraction, minimum, maximum, and, "
           "or or xor";
  case Obstacle::Waits:
    return "it waits for another work-item, as a lock does";
  case Obstacle::SideEffect:
    return "it does more than update one location";
  case Obstacle::Scopes:
    return "its atomics have different scopes";
  case Obstacle::LeaksAttempt:
    return "what follows depends on more than the old and the new value";
  }
  llvm_unreachable("unknown obstacle");
}

/// The first swap of \p L, unless it is an exchange that nothing puts back.
static std::optional<Swap> findSwap(const Loop &L) {
  std::optional<Swap> Exchange;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (std::optional<Swap> Each = Swap::from(I)) {
        if (Each->Expected)
          return Each;
        if (Exchange && Exchange->Pointer == Each->Pointer)
          return Exchange;
        Exchange = Each;
      }
  return std::nullopt;
}

namespace {
/// Decides which loops are replaced, and by what.
class LoopPlanner {
public:
  LoopPlanner(const IdiomContext &C, Memory &Mem)
      : C(C), Mem(Mem), AtBest(C.Target.createMemory(C.B, MemoryKind::Device)) {
  }
  std::optional<Replacement> plan(Loop &L, const Swap &InLoop);

private:
  // Each returns what stands in the way, if anything does.
  StringRef chooseInstruction(Replacement &Plan);
  StringRef keepResults(Replacement &Plan);

  Lanes chooseLanes(const Replacement &Plan) const;
  std::optional<Space> spaceOf(const Value *Pointer) const;
  bool mayFuse(const Value *Product, const Instruction &Sum);
  bool separatesProducts(const Replacement &Plan);

  const IdiomContext &C;
  Memory &Mem;
  std::unique_ptr<Memory> AtBest;
  Seams Places;
  SmallPtrSet<const BasicBlock *, 8> Taken;
};
} // namespace

/// CUDA's pointers are generic until the back end looks where they come from.
std::optional<Space> LoopPlanner::spaceOf(const Value *Pointer) const {
  auto SpaceOf = [&](const Value *V) {
    return C.Target.spaceOf(V->getType()->getPointerAddressSpace());
  };
  if (SpaceOf(Pointer) != Space::Generic)
    return SpaceOf(Pointer);
  const Value *Object = getUnderlyingObject(Pointer);
  if (auto *Parameter = dyn_cast<Argument>(Object);
      Parameter && SpaceOf(Object) == Space::Generic &&
      !Parameter->hasPointeeInMemoryValueAttr() && C.Target.isKernel(C.F))
    return Space::Global;
  return SpaceOf(Object);
}

StringRef LoopPlanner::chooseInstruction(Replacement &Plan) {
  const Swap &First = Plan.Code.First;
  const Formula &Is = Plan.Update.Is;
  Type *Ty = Is.Cell->getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  if (!is_contained({32U, 64U}, Bits) || First.Alignment.value() * 8 < Bits)
    return "its type is not an aligned scalar of 32 or 64 bits";
  if (spaceOf(First.Pointer).value_or(Space::Private) == Space::Private)
    return "it is on neither global nor local memory";
  std::optional<Synchronization> Sync =
      Mem.synchronizationOf(Plan.Update.Found.Order, First.Scope);
  if (!Sync)
    return "an update cannot have its scope";
  Plan.Sync = *Sync;

  C.B.SetInsertPoint(First.Inst);
  if (Mem.isNative(withoutSubtraction(Is.Op), First.Pointer, Ty, *Sync))
    return "";
  if (Is.less() && Ty->isFloatingPointTy() &&
      Mem.isNative(AtomicRMWInst::Max, First.Pointer, C.B.getIntNTy(Bits),
                   *Sync)) {
    Plan.As = Form::OnBits;
    return "";
  }
  return Mem.gainsByDeviceMemory() &&
                 AtBest->isNative(withoutSubtraction(Is.Op), First.Pointer, Ty,
                                  *Sync)
             ? "the chip's instruction does not work on all memory; "
               "memory=device allows it"
             : "the chip has no instruction for it on this memory";
}

/// If they were in one block.
bool LoopPlanner::mayFuse(const Value *Product, const Instruction &Sum) {
  auto *I = dyn_cast<Instruction>(Product);
  auto IsSum = [](const Instruction &Each) {
    return is_contained({Instruction::FAdd, Instruction::FSub},
                        Each.getOpcode());
  };
  return I && IsSum(Sum) && Sum.hasAllowContract() && !IsSum(*I) &&
         Places.mayBeFused(*I);
}

/// Without the loop, the blocks before and after it become one.
bool LoopPlanner::separatesProducts(const Replacement &Plan) {
  const Attempts &Code = Plan.Code;
  const Formula &Is = Plan.Update.Is;
  // The new value is then computed next to its operand.
  if (is_contained(make_second_range(Plan.Update.Endings[0].Values), Is.Step) &&
      mayFuse(Is.Operand, *Is.Step))
    return true;
  for (BasicBlock *Block :
       {Code.First.Inst->getParent(), Code.L->getLoopPredecessor()})
    if (Block)
      for (Instruction &I : *Block)
        if (I.getType()->isFPOrFPVectorTy() && any_of(I.users(), [&](User *U) {
              auto *Sum = cast<Instruction>(U);
              return Sum->getParent() != Block &&
                     !Code.Blocks.contains(Sum->getParent()) &&
                     mayFuse(&I, *Sum);
            }))
          return true;
  return false;
}

StringRef LoopPlanner::keepResults(Replacement &Plan) {
  const Formula &Is = Plan.Update.Is;
  Type *Ty = Is.Cell->getType();
  bool IsFloat = Ty->isFloatingPointTy();
  if (IsFloat && C.Opts.NativeFloatAtomics)
    return "";
  if (Plan.Update.Found.AssumesPlainFloats && !C.Opts.NativeFloatAtomics)
    return "it compares floats, and an atomic treats NaNs and signed zeros "
           "otherwise; native-float-atomics allows that";
  if (IsFloat && Is.less() &&
      C.F.getDenormalMode(Ty->getFltSemantics()) != DenormalMode::getIEEE())
    return "it flushes subnormals, and an atomic may not; native-float-atomics "
           "allows that";

  bool NeedsBranch = separatesProducts(Plan);
  if (!IsFloat)
    return NeedsBranch ? "without it, other float operations could fuse" : "";
  StringRef Reason = NeedsBranch
                         ? "without it, other float operations could fuse; "
                           "native-float-atomics allows that"
                         : "";
  if (Is.less())
    return Reason;

  if (Is.Factor || any_of(Plan.Update.Found.Steps, [&](Instruction *Sum) {
        return mayFuse(Is.Operand, *Sum) &&
               (Mem.fusesIntoLoops() ||
                cast<Instruction>(Is.Operand)->getParent() == Sum->getParent());
      }))
    return "its add may be fused with a product, and an atomic's is not; "
           "native-float-atomics allows that";
  auto *Bits = dyn_cast<ConstantInt>(Is.Operand);
  bool IsLarge =
      Bits && abs(APFloat(Ty->getFltSemantics(), Bits->getValue())) >=
                  smallestSafeAddend(Ty);
  if (!IsLarge &&
      !Mem.flushesLikeAdd(
          spaceOf(Plan.Code.First.Pointer).value_or(Space::Generic), Ty))
    Reason = "an atomic treats subnormals otherwise; native-float-atomics "
             "allows that";
  // In lock step, the choice takes more instructions than one attempt does.
  if (Reason.empty() || Bits || C.Target.runsInLockStep())
    return Reason;
  Plan.As = Form::ForLargeOperands;
  return "";
}

/// An update for each lane is never more than the loop made. Left alone, the
/// back end would combine those to one address, lane by lane.
Lanes LoopPlanner::chooseLanes(const Replacement &Plan) const {
  Instruction &First = *Plan.Code.First.Inst;
  AtomicRMWInst::BinOp Op = withoutSubtraction(Plan.Update.Is.Op);
  // The back end may know more addresses to be uniform, and regroup the sum.
  if (Op == AtomicRMWInst::FAdd && !C.Opts.CombineFloatAtomics)
    return Lanes::KeptApart;
  if (!C.Target.runsInLockStep() ||
      C.get<UniformityInfoAnalysis>().isDivergentUse(First.getOperandUse(0)))
    return Lanes::AsTheyAre;
  // Other operators seldom change the cell, so that few attempts failed. And
  // in local memory, the lanes' updates cost fewer instructions than a fold.
  bool Gains =
      is_contained(
          {AtomicRMWInst::Add, AtomicRMWInst::FAdd, AtomicRMWInst::Xor}, Op) &&
      spaceOf(Plan.Code.First.Pointer) == Space::Global;
  return Gains ? Lanes::Combined : Lanes::KeptApart;
}

std::optional<Replacement> LoopPlanner::plan(Loop &L, const Swap &InLoop) {
  StringRef Idiom = InLoop.Expected ? "compare-and-swap loop" : "exchange loop";
  const DominatorTree &DT = C.get<DominatorTreeAnalysis>();
  Obstacle Why = Obstacle::NoFormula;
  for (Attempts &Code : Attempts::find(L, InLoop, C.get<LoopAnalysis>(), DT)) {
    // Two loops may follow one attempt.
    if (Taken.contains(Code.First.Inst->getParent()))
      continue;
    std::optional<ProvedUpdate> Update = proveUpdate(Code, DT, Why);
    if (!Update)
      continue;
    Replacement Plan{std::move(Code), std::move(*Update), {}};
    StringRef Reason = chooseInstruction(Plan);
    if (Reason.empty())
      Reason = keepResults(Plan);
    if (!Reason.empty()) {
      C.reportMiss(*InLoop.Inst, Idiom, Reason);
      return std::nullopt;
    }

    Plan.Issue = chooseLanes(Plan);
    std::string Name =
        ("an atomic " + AtomicRMWInst::getOperationName(Plan.Update.Is.Op))
            .str();
    C.reportRewrite(*InLoop.Inst, Idiom, Name,
                    Plan.As == Form::OnBits ? ", on the bits as integers"
                    : Plan.As == Form::ForLargeOperands
                        ? ", unless the operand is tiny or zero"
                        : "");
    Taken.insert(Plan.Code.Blocks.begin(), Plan.Code.Blocks.end());
    return Plan;
  }
  C.reportMiss(*InLoop.Inst, Idiom, describe(Why));
  return std::nullopt;
}

bool wavelower::rewriteCompareExchangeLoops(
    const IdiomContext &C, SmallVectorImpl<AtomicRMWInst *> &ToCombine) {
  if (none_of(instructions(C.F),
              [](Instruction &I) { return Swap::from(I).has_value(); }))
    return false;

  std::unique_ptr<Memory> Mem = C.Target.createMemory(C.B, C.Opts.Memory);
  LoopPlanner Plans(C, *Mem);
  std::vector<Replacement> Replacements;
  const LoopInfo &Loops = C.get<LoopAnalysis>();
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&C.F))
    if (Loop *L = Loops.getLoopFor(Block);
        L && L->getHeader() == Block && L->isInnermost())
      if (std::optional<Swap> InLoop = findSwap(*L))
        if (std::optional<Replacement> Plan = Plans.plan(*L, *InLoop))
          Replacements.push_back(std::move(*Plan));
  if (Replacements.empty())
    return false;

  replaceLoops(C, *Mem, Replacements, ToCombine);
  NumAtomicLoops += Replacements.size();
  return true;
}
