//===- Uniformity.cpp - What is the same across a work-group --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Uniformity.h"
#include "Support/Compat.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

namespace {
/// The target's own rules say what is uniform in a wave. A group needs stricter
/// ones: its waves run at different times, and know nothing of each other.
class GroupUniformity {
public:
  /// With \p IsGuess it errs the other way, and also accepts what is likely to
  /// be uniform in a wave.
  GroupUniformity(Function &F, ArrayRef<Site> Sites, const Emitter &E,
                  bool IsGuess);

  bool isUniform(const Use &U);
  /// Uniform without regard to control flow.
  bool isInvariant(const Value *V) const;
  bool isReachedByAll(const BasicBlock &Block);
  bool mayBeInDivergentLoop(const BasicBlock &Block);
  /// A guess, from a guard such as `if (get_local_id(0) == 0)`.
  bool isReachedByOneLane(const BasicBlock &Block);

private:
  InstructionUniformity classify(const Value *V) const;
  UniformityInfo &info() {
    return Analyses.getResult<UniformityInfoAnalysis>(F);
  }
  void findDivergentBlocks();
  bool numbersLanes(const Value *V, unsigned Depth) const;
  bool selectsOneLane(const Value *Condition, bool Outcome, unsigned Depth);

  Function &F;
  const Platform &Target;
  const KernelFacts &Facts;
  bool IsGuess;
  bool IsEntryPoint;
  /// To look for divergent blocks in, which can take quadratic time.
  bool IsTooLarge;
  DenseSet<const Value *> UniformResults, Elections;
  FunctionAnalysisManager Analyses;
  std::optional<SetVector<const BasicBlock *>> DivergentBlocks;
};
} // namespace

GroupUniformity::GroupUniformity(Function &F, ArrayRef<Site> Sites,
                                 const Emitter &E, bool IsGuess)
    : F(F), Target(E.Target), Facts(E.Facts), IsGuess(IsGuess),
      IsEntryPoint(isEntryPoint(F, Target)), IsTooLarge(F.size() > 2000) {
  for (const Site &S : Sites) {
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
         Load->hasMetadata(LLVMContext::MD_invariant_load));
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

/// Finds out whether the lanes of a wave update one object, and how many do.
static void analyzeUpdate(Site &S, GroupUniformity &Proven,
                          GroupUniformity &Likely, const Emitter &E) {
  const BasicBlock &Block = *S.Call->getParent();
  if (S.Combine == Combiner::Exchange || S.Call->getFunction()->hasOptNone() ||
      !Proven.isUniform(*S.use(Role::Pointer)))
    return;
  S.IsByOneLane = Likely.isReachedByOneLane(Block);
  // One lane's atomic orders the other lanes' accesses only in lock step.
  bool CanCombine = E.Lanes && E.Target.runsInLockStep() &&
                    S.ValueType->isIntegerTy() &&
                    S.ValueType->getIntegerBitWidth() >= 32;
  S.IsContendedInWave = CanCombine && !S.IsByOneLane && S.use(Role::Value) &&
                        !Likely.isUniform(*S.use(Role::Value));
  S.ReachedByAll = S.IsContendedInWave && Proven.isReachedByAll(Block);
}

static void analyzeWaveCall(Site &S, GroupUniformity &Proven,
                            const Emitter &E) {
  const BasicBlock &Block = *S.Call->getParent();
  // Unless lanes run in lock step, those that meet at a call may be in
  // different rounds of a loop.
  bool IsConverged = E.Target.runsInLockStep() || S.needsAllLanes();
  auto IsUniform = [&](Role R) {
    Use *U = S.use(R);
    return U && (IsConverged ? Proven.isUniform(*U) : Proven.isInvariant(*U));
  };
  S.UniformValue = IsUniform(Role::Value);
  S.UniformIndex = S.Op == Operation::Shuffle && IsUniform(Role::Index);
  bool IsAmongActive = S.NonUniform && S.has(trait::SeesLanes);
  bool IsOwnClaim = S.family() == Family::Pipes && S.Among == Scope::WorkItem;
  S.ReachedByAll =
      (IsAmongActive || IsOwnClaim) && Proven.isReachedByAll(Block);
  S.IsInDivergentLoop = IsAmongActive && Proven.mayBeInDivergentLoop(Block);
  if (IsOwnClaim) {
    S.UniformPipe = IsUniform(Role::Pipe);
    S.UniformCount = IsUniform(Role::Count);
  }
}

void wavelower::analyzeUniformity(Function &F, MutableArrayRef<Site> Sites,
                                  const Emitter &E) {
  GroupUniformity Proven(F, Sites, E, /*IsGuess=*/false),
      Likely(F, Sites, E, /*IsGuess=*/true);
  for (Site &S : Sites) {
    if (S.Op == Operation::AtomicUpdate)
      analyzeUpdate(S, Proven, Likely, E);
    else if (S.needsWave())
      analyzeWaveCall(S, Proven, E);
  }
}
