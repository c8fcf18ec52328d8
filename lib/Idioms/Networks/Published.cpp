//===- Published.cpp - Values that one work-item stores for all -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Accesses.h"
#include "Idioms/Networks/KernelUniformity.h"
#include "Idioms/Networks/LaneEmitter.h"
#include "Idioms/Networks/Layout.h"
#include "Support/CallGraph.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumPublished, "Number of published values kept out of local memory");

constexpr StringLiteral PublishedIdiom = "published value";
/// Every wave will run them, in place of a branch, a load and their waits.
constexpr unsigned MaxRecomputed = 4;

namespace {
/// `if (first) Variable = V; barrier; ... Variable ...`, where nothing else
/// touches the variable.
struct Publication {
  StoreInst *Store = nullptr;
  SmallVector<LoadInst *> Loads;
  BranchInst *Fork = nullptr;
  Instruction *Barrier = nullptr;
  /// What each work-item has to run to get V itself, operands first.
  std::optional<SetVector<Instruction *>> Recipe;
};
} // namespace

/// A variable that only \p F uses, by one store and by loads of all of it.
static std::optional<Publication> findAccesses(Value &Variable, Function &F) {
  Publication Found;
  SmallVector<Value *> Pointers{&Variable};
  while (!Pointers.empty())
    for (Use &U : Pointers.pop_back_val()->uses()) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      if (isa<AddrSpaceCastOperator>(U.getUser())) {
        Pointers.push_back(U.getUser());
        continue;
      }
      if (I && I->getFunction() != &F &&
          (isKernelBody(*I->getFunction()) && I->getFunction()->use_empty()))
        continue;
      if (!I || I->getFunction() != &F || getLoadStorePointerOperand(I) != U ||
          I->isVolatile() || I->isAtomic())
        return std::nullopt;
      if (auto *Load = dyn_cast<LoadInst>(I))
        Found.Loads.push_back(Load);
      else if (std::exchange(Found.Store, cast<StoreInst>(I)))
        return std::nullopt;
    }
  Type *Ty = Found.Store ? getLoadStoreType(Found.Store) : nullptr;
  if (!Ty || !Ty->isSingleValueType() || Found.Loads.empty() ||
      any_of(Found.Loads,
             [&](LoadInst *Load) { return Load->getType() != Ty; }))
    return std::nullopt;
  return Found;
}

/// The group's first work-item is sure to store, just before a barrier that all
/// the loads follow. If others store too, they race or store the same.
static bool findForkAndBarrier(const IdiomContext &C, Publication &P) {
  BasicBlock *Body = P.Store->getParent(),
             *Above = Body->getSinglePredecessor(),
             *Join = Body->getSingleSuccessor();
  P.Fork = Above ? dyn_cast<BranchInst>(Above->getTerminator()) : nullptr;
  if (!P.Fork || !P.Fork->isConditional() || !Join ||
      !Join->hasNPredecessors(2) || !is_contained(successors(Above), Join))
    return false;
  ItemValues First(C, {{1, 1, 1}, nullptr, nullptr, /*MayBeShort=*/true});
  if (!First.of(P.Fork->getCondition())[0].is(P.Fork->getSuccessor(0) == Body))
    return false;
  auto Barrier = find_if(
      *Join, [&](Instruction &I) { return C.Target.asGroupBarrier(I); });
  P.Barrier = Barrier == Join->end() ? nullptr : &*Barrier;
  return P.Barrier && all_of(P.Loads, [&](LoadInst *Load) {
           return C.get<DominatorTreeAnalysis>().dominates(P.Barrier, Load);
         });
}

/// A program may publish a value because others change it while it runs.
static bool readsFixedMemory(const LoadInst &Load, const Platform &Target) {
  auto *Buffer =
      dyn_cast<Argument>(getUnderlyingObject(Load.getPointerOperand()));
  return Load.isSimple() &&
         (Target.isConstantSpace(Load.getPointerAddressSpace()) ||
          (Buffer && Buffer->hasNoAliasAttr() && Buffer->onlyReadsMemory() &&
           Target.spaceOf(Load.getPointerAddressSpace()) != Space::Local));
}

/// Returns whether every work-item would get the same from \p U.
static bool addToRecipe(const IdiomContext &C, GroupUniformity &Uniformity,
                        Publication &P, Use &U, unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(U);
  if (!I || I->getParent() != P.Store->getParent())
    return Uniformity.isUniform(U);
  auto *Load = dyn_cast<LoadInst>(I);
  bool CanMove = Load ? readsFixedMemory(*Load, C.Target)
                      : Uniformity.isUniform(U) || !isa<CallBase>(I);
  CanMove &= Load || (isSafeToSpeculativelyExecute(I) && !I->isIntDivRem() &&
                      !isa<FPMathOperator>(I));
  if (!CanMove || Depth == MaxRecomputed ||
      !all_of(inputsOf(*I), [&](Use &Input) {
        return addToRecipe(C, Uniformity, P, Input, Depth + 1);
      }))
    return false;
  P.Recipe->insert(I);
  return P.Recipe->size() <= MaxRecomputed;
}

/// Why \p P has to stay, or nothing.
static StringRef choose(const IdiomContext &C, GroupUniformity &Uniformity,
                        Publication &P) {
  Use &Stored = P.Store->getOperandUse(0);
  if (!Uniformity.isReachedByAll(*P.Fork->getParent()) ||
      !isGuaranteedToTransferExecutionToSuccessor(P.Store->getParent()))
    return "some work-items may not reach it";
  if (auto *Source = dyn_cast<Instruction>(Stored);
      Source && layoutOf(C).Fusions.mayBeFused(*Source))
    return "a multiplication might be fused differently";
  if (isa<Constant>(Stored))
    return "the compiler might round what uses it differently";
  P.Recipe.emplace();
  if (addToRecipe(C, Uniformity, P, Stored))
    return "";
  P.Recipe.reset();
  return C.Target.groupShapeOf(C.F).MaxItems > C.Wave.size()
             ? "other waves cannot have it without local memory"
             : "";
}

static void forward(const IdiomContext &C, const Publication &P) {
  Value *V = P.Store->getValueOperand();
  if (P.Recipe) {
    // Another recipe may have moved some already.
    for (Instruction *I : *P.Recipe)
      if (I->getParent() == P.Store->getParent())
        I->moveBefore(*P.Fork->getParent(), P.Fork->getIterator());
  } else {
    BasicBlock *Join = P.Barrier->getParent();
    C.B.SetInsertPoint(Join, Join->begin());
    PHINode *OfFirst = C.B.CreatePHI(V->getType(), 2);
    OfFirst->addIncoming(V, P.Store->getParent());
    OfFirst->addIncoming(PoisonValue::get(V->getType()), P.Fork->getParent());
    C.B.SetInsertPoint(Join, Join->getFirstInsertionPt());
    V = C.Wave.readLane(wholeWave(C), OfFirst, C.B.getInt32(0));
  }
  for (LoadInst *Load : P.Loads) {
    Load->replaceAllUsesWith(V);
    Load->eraseFromParent();
  }
  P.Store->eraseFromParent();
}

bool wavelower::forwardPublishedValues(const IdiomContext &C,
                                       SmallVectorImpl<Instruction *> &Idle) {
  if (!C.Target.isEntryPoint(C.F))
    return false;
  SetVector<Value *> Variables;
  for (Instruction &I : instructions(C.F))
    if (auto *Store = dyn_cast<StoreInst>(&I))
      if (auto *Variable = dyn_cast<GlobalVariable>(
              Store->getPointerOperand()->stripPointerCasts());
          Variable && Variable->hasInitializer() &&
          C.Target.spaceOf(Variable->getAddressSpace()) == Space::Local)
        Variables.insert(Variable);

  KernelUniformity Uniformity(C, /*TrustsLoads=*/false);
  SmallVector<Publication> Chosen;
  for (Value *Variable : Variables) {
    std::optional<Publication> P = findAccesses(*Variable, C.F);
    if (!P || !findForkAndBarrier(C, *P))
      continue;
    StringRef Reason =
        choose(C, Uniformity.in(C.Target.groupShapeOf(C.F).Size), *P);
    if (!Reason.empty()) {
      C.reportMiss(*P->Store, PublishedIdiom, Reason);
      continue;
    }
    C.reportRewrite(*P->Store, PublishedIdiom,
                    P->Recipe ? "a value that each work-item computes"
                              : "a read of the first lane");
    Chosen.push_back(std::move(*P));
  }
  for (const Publication &P : Chosen) {
    forward(C, P);
    Idle.push_back(P.Barrier);
  }
  NumPublished += Chosen.size();
  return !Chosen.empty();
}
