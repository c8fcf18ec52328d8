//===- GroupUniformity.cpp - What is the same across a work-group ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/GroupUniformity.h"
#include "Support/Compat.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

GroupUniformity::GroupUniformity(Function &F, ArrayRef<const Builtin *> Calls,
                                 const Platform &Target,
                                 const KernelFacts &Facts, bool IsGuess)
    : F(F), Target(Target), Facts(Facts), IsGuess(IsGuess),
      IsEntryPoint(Target.isEntryPoint(F)), IsTooLarge(F.size() > 2000) {
  for (const Builtin &S : make_pointee_range(Calls)) {
    if (S.has(trait::OneResult) &&
        S.Among >= (IsGuess ? Scope::SubGroup : Scope::WorkGroup))
      UniformResults.insert(S.Call);
    else if (S.Op == Operation::Elect)
      Elections.insert(S.Call);
  }

  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([this] {
    return TargetIRAnalysis([this](const Function &Analyzed) {
      return compat::createUniformityTTI(
          Analyzed.getParent()->getDataLayout(),
          [this](const Value *V) { return classify(V); });
    });
  });
}

/// Whether \p Load reads a struct that is passed by value and never changed.
static bool readsConstantArgument(const LoadInst &Load) {
  auto *A = dyn_cast<Argument>(getUnderlyingObject(Load.getPointerOperand()));
  return A && A->hasByValAttr() && A->onlyReadsMemory() &&
         A->hasNoCaptureAttr();
}

InstructionUniformity GroupUniformity::classify(const Value *V) const {
  if (UniformResults.contains(V))
    return InstructionUniformity::AlwaysUniform;

  bool FollowsOperands =
      !isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst, VAArgInst>(V);
  if (isa<Argument>(V)) {
    FollowsOperands = Facts.UniformArguments.contains(V);
  } else if (auto *Load = dyn_cast<LoadInst>(V)) {
    // Anything else can change between one wave's load and another's.
    FollowsOperands =
        Load->isSimple() &&
        (IsGuess || Target.isConstantSpace(Load->getPointerAddressSpace()) ||
         Load->hasMetadata(LLVMContext::MD_invariant_load) ||
         (IsEntryPoint && readsConstantArgument(*Load)));
    FollowsOperands &=
        Target.spaceOf(Load->getPointerAddressSpace()) != Space::Private;
  } else if (auto *Call = dyn_cast<CallBase>(V)) {
    Function *Callee = Call->getCalledFunction();
    FollowsOperands = Callee && Callee->isIntrinsic() &&
                      (Callee->isTargetIntrinsic()
                           ? Target.isSameAcrossGroup(Callee->getIntrinsicID())
                           : Callee->isSpeculatable());
  } else if (auto *Phi = dyn_cast<PHINode>(V)) {
    // LLVM takes phi(x, undef) for x, but only some waves have computed x.
    FollowsOperands = none_of(Phi->incoming_values(), IsaPred<UndefValue>);
  }
  return FollowsOperands ? InstructionUniformity::Default
                         : InstructionUniformity::NeverUniform;
}

bool GroupUniformity::isInvariant(const Value *V) const {
  // CUDA passes a pipe as a generic pointer in a struct.
  V = V->stripPointerCasts();
  if (auto *Load = dyn_cast<LoadInst>(V))
    return IsEntryPoint && readsConstantArgument(*Load) &&
           isa<Argument>(
               Load->getPointerOperand()->stripInBoundsConstantOffsets());
  return isa<Constant>(V) || (isa<Argument>(V) && IsEntryPoint);
}

bool GroupUniformity::isUniform(const Use &U) {
  // The first tests usually save running the analysis.
  if (!isa<Instruction>(U))
    return isa<Constant>(U) || Facts.UniformArguments.contains(U);
  return classify(U) != InstructionUniformity::NeverUniform &&
         !info().isDivergentUse(U);
}

/// Finds the blocks that depend on a divergent branch, directly or not.
void GroupUniformity::findDivergentBlocks() {
  PostDominatorTree Tree(F);
  SetVector<const BasicBlock *> &Found = DivergentBlocks.emplace();
  auto AddDependents = [&](const BasicBlock *Branch) {
    DomTreeNode *Join = Tree.getNode(Branch)->getIDom();
    for (const BasicBlock *Successor : successors(Branch))
      for (DomTreeNode *Node = Tree.getNode(Successor);
           Node != Join && Node->getBlock(); Node = Node->getIDom())
        Found.insert(Node->getBlock());
  };
  for (const BasicBlock &Block : F)
    if (info().hasDivergentTerminator(Block))
      AddDependents(&Block);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    AddDependents(Found[Next]);
}

bool GroupUniformity::isReachedByAll(const BasicBlock &Block) {
  if (!IsEntryPoint || Block.isEntryBlock())
    return IsEntryPoint;
  if (IsTooLarge)
    return false;
  if (!DivergentBlocks)
    findDivergentBlocks();
  return !DivergentBlocks->contains(&Block);
}

bool GroupUniformity::mayBeInDivergentLoop(const BasicBlock &Block) {
  // A helper may yet be inlined into one.
  return !IsEntryPoint ||
         (Analyses.getResult<CycleAnalysis>(F).getCycle(&Block) &&
          !isReachedByAll(Block));
}

/// How far the search for a guard goes, through blocks and through operands.
constexpr unsigned MaxGuardDepth = 6;

/// Whether \p V is a lane's number plus something.
bool GroupUniformity::numbersLanes(const Value *V, unsigned Depth) const {
  if (auto *Call = dyn_cast<CallBase>(V))
    return Target.numbersLanes(Call->getIntrinsicID());
  auto *I = dyn_cast<Instruction>(V);
  const APInt *Mask;
  bool KeepsLanesApart =
      I &&
      (isa<ZExtInst, SExtInst, TruncInst>(I) ||
       I->getOpcode() == Instruction::Add ||
       I->getOpcode() == Instruction::Or ||
       (match(I, m_And(m_Value(), m_APInt(Mask))) && Mask->countr_one() >= 5));
  return Depth && KeepsLanesApart &&
         any_of(I->operand_values(), [&](const Value *Operand) {
           return numbersLanes(Operand, Depth - 1);
         });
}

bool GroupUniformity::selectsOneLane(const Value *Condition, bool Outcome,
                                     unsigned Depth) {
  const Value *Left, *Right;
  if (Depth &&
      (Outcome ? match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)))
               : match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))))
    return selectsOneLane(Left, Outcome, Depth - 1) ||
           selectsOneLane(Right, Outcome, Depth - 1);
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (Compare && Elections.contains(Compare->getOperand(0)) &&
      match(Compare->getOperand(1), m_Zero()))
    return Compare->getPredicate() ==
           (Outcome ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ);
  if (!Compare || Compare->getPredicate() !=
                      (Outcome ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE))
    return false;
  return any_of(Compare->operands(), [&](const Use &Id) {
    return numbersLanes(Id, MaxGuardDepth) &&
           isUniform(Compare->getOperandUse(1 - Id.getOperandNo()));
  });
}

bool GroupUniformity::isReachedByOneLane(const BasicBlock &Block) {
  const BasicBlock *Inner = &Block;
  for (unsigned Depth = 0; Depth < MaxGuardDepth; ++Depth) {
    const BasicBlock *Outer = Inner->getSinglePredecessor();
    if (!Outer)
      break;
    auto *Branch = dyn_cast<BranchInst>(Outer->getTerminator());
    if (Branch && Branch->isConditional() &&
        selectsOneLane(Branch->getCondition(), Branch->getSuccessor(0) == Inner,
                       MaxGuardDepth))
      return true;
    Inner = Outer;
  }
  return false;
}
