//===- Retries.cpp - Loops that repeat a refused call ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/Retries.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace wavelower;

/// Each costs a walk of its loop.
constexpr unsigned MaxClaimsExamined = 64;

namespace {
/// The way from a call round its loop and back, for one result of the call.
class Round {
public:
  Round(CallBase &Call, int64_t Result, Loop &L, LoopInfo &Loops,
        const BuiltinFunctions &Builtins);

  bool takes(BasicBlock *From, BasicBlock *To) const {
    return Edges.contains({From, To});
  }
  bool reaches(BasicBlock *Block) const {
    return any_of(predecessors(Block),
                  [&](BasicBlock *From) { return takes(From, Block); });
  }
  /// Whether it leaves all as it was, so that only others can end the loop.
  bool isIdle() const { return IsIdle; }

private:
  Value *valueOf(Value *V) const {
    Value *Found = Known.lookup(V);
    return Found ? Found : V;
  }
  Value *merge(PHINode &Phi) const;
  Value *evaluate(Instruction &I) const;
  void run(BasicBlock::iterator From);

  const BuiltinFunctions &Builtins;
  DenseMap<Value *, Value *> Known;
  DenseSet<std::pair<BasicBlock *, BasicBlock *>> Edges;
  bool IsIdle = true;
};
} // namespace

static bool doesWork(const Instruction &I) {
  return I.mayWriteToMemory() && !isa<LoadInst, FenceInst, IntrinsicInst>(I);
}

/// Null unless the edges that are taken agree.
Value *Round::merge(PHINode &Phi) const {
  SmallPtrSet<Value *, 2> Values;
  for (auto [From, Incoming] : zip_equal(Phi.blocks(), Phi.incoming_values()))
    if (takes(From, Phi.getParent()))
      Values.insert(valueOf(Incoming));
  return Values.size() == 1 ? *Values.begin() : nullptr;
}

Value *Round::evaluate(Instruction &I) const {
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(valueOf(Operand));
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    const BuiltinSymbol *Symbol = Builtins.calledBy(*Call);
    if (Symbol && Symbol->meaning().Op == Operation::IsValidReservation)
      if (auto *Id = dyn_cast<Constant>(Operands.front()))
        return ConstantInt::get(I.getType(), Id->isNullValue());
    return nullptr;
  }
  return simplifyInstructionWithOperands(&I, Operands,
                                         I.getModule()->getDataLayout());
}

void Round::run(BasicBlock::iterator From) {
  BasicBlock *Block = From->getParent();
  for (Instruction &I :
       make_range(From, Block->getTerminator()->getIterator())) {
    Known[&I] = evaluate(I);
    IsIdle &= !doesWork(I) || Known[&I];
  }
  auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
  if (Branch && Branch->isConditional())
    if (auto *Condition =
            dyn_cast<ConstantInt>(valueOf(Branch->getCondition()))) {
      Edges.insert({Block, Branch->getSuccessor(Condition->isZero())});
      return;
    }
  if (auto *Switch = dyn_cast<SwitchInst>(Block->getTerminator()))
    if (auto *Case = dyn_cast<ConstantInt>(valueOf(Switch->getCondition()))) {
      Edges.insert({Block, Switch->findCaseValue(Case)->getCaseSuccessor()});
      return;
    }
  for (BasicBlock *To : successors(Block))
    Edges.insert({Block, To});
}

Round::Round(CallBase &Call, int64_t Result, Loop &L, LoopInfo &Loops,
             const BuiltinFunctions &Builtins)
    : Builtins(Builtins) {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  SmallVector<BasicBlock *> Order(Blocks.begin(), Blocks.end());
  std::rotate(Order.begin(), find(Order, Call.getParent()), Order.end());

  Type *Ty = Call.getType();
  Known[&Call] = Ty->isPointerTy()
                     ? ConstantExpr::getIntToPtr(
                           ConstantInt::getSigned(
                               Type::getInt64Ty(Ty->getContext()), Result),
                           Ty)
                     : ConstantInt::getSigned(Ty, Result);
  run(std::next(Call.getIterator()));
  auto Enter = [&](BasicBlock *Block) {
    bool IsHeader = Block == L.getHeader();
    SmallVector<std::pair<Value *, Value *>> Merged;
    if (IsHeader || !Loops.isLoopHeader(Block))
      for (PHINode &Phi : Block->phis())
        Merged.emplace_back(&Phi, merge(Phi));
    for (auto [Phi, Incoming] : Merged) {
      IsIdle &= !IsHeader || Incoming == Phi;
      Known[Phi] = Incoming;
    }
  };
  for (BasicBlock *Block : drop_begin(Order))
    if (reaches(Block)) {
      Enter(Block);
      run(Block->getFirstNonPHIIt());
    }
  Enter(Call.getParent());
  for (Instruction &I :
       make_range(Call.getParent()->begin(), Call.getIterator()))
    IsIdle &= !doesWork(I);
}

/// Whether an exit of \p L depends on the result of \p Call.
static bool decidesExit(CallBase &Call, Loop &L, const Round &Refused,
                        const Round &Granted) {
  SetVector<Value *> Depending;
  Depending.insert(&Call);
  for (BasicBlock *Block : L.blocks())
    for (PHINode &Phi : Block->phis()) {
      auto Inputs = [&](const Round &Way) {
        SmallPtrSet<Value *, 2> Values;
        for (auto [From, V] : zip_equal(Phi.blocks(), Phi.incoming_values()))
          if (Way.takes(From, Block))
            Values.insert(V);
        return Values;
      };
      if (auto IfRefused = Inputs(Refused), IfGranted = Inputs(Granted);
          !IfRefused.empty() && !IfGranted.empty() && IfRefused != IfGranted)
        Depending.insert(&Phi);
    }
  for (size_t Next = 0; Next < Depending.size(); ++Next)
    for (User *U : Depending[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I))
        continue;
      if (I->isTerminator() && L.isLoopExiting(I->getParent()))
        return true;
      Depending.insert(I);
    }
  return false;
}

static bool isRetried(CallBase &Call, Loop &L, LoopInfo &Loops,
                      const BuiltinFunctions &Builtins) {
  Round Refused(Call, -1, L, Loops, Builtins);
  return Refused.reaches(Call.getParent()) &&
         (Refused.isIdle() ||
          decidesExit(Call, L, Refused, Round(Call, 0, L, Loops, Builtins)));
}

/// HIP reaches each of its variables through a generic pointer.
static void seeThroughCasts(AllocaInst &Variable) {
  for (User *U : to_vector(Variable.users()))
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U)) {
      for (Use &Access : make_early_inc_range(Cast->uses()))
        if (isa<LoadInst>(Access.getUser()) ||
            (isa<StoreInst>(Access.getUser()) &&
             Access.getOperandNo() == StoreInst::getPointerOperandIndex()))
          Access.set(&Variable);
      if (Cast->use_empty())
        Cast->eraseFromParent();
    }
}

SmallVector<const Site *>
wavelower::findRetries(Function &F, ArrayRef<Site> Sites,
                       const BuiltinFunctions &Builtins) {
  SmallVector<const Site *> Claims;
  for (const Site &S : Sites)
    if ((S.Op == Operation::PipeReserve ||
         (S.Op == Operation::PipeAccess && S.Mode == PipeMode::Default)) &&
        !S.Call->use_empty() && !S.Call->getParent()->isEntryBlock() &&
        Claims.size() < MaxClaimsExamined)
      Claims.push_back(&S);
  if (Claims.empty())
    return {};

  // Unoptimised code keeps its variables in memory, and has to go on doing so.
  ValueToValueMapTy Copies;
  Function *Copy = CloneFunction(&F, Copies);
  DominatorTree Dominators(*Copy);
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : Copy->getEntryBlock())
    if (auto *Alloca = dyn_cast<AllocaInst>(&I))
      Variables.push_back(Alloca);
  for (AllocaInst *Variable : Variables)
    seeThroughCasts(*Variable);
  erase_if(Variables, std::not_fn(isAllocaPromotable));
  PromoteMemToReg(Variables, Dominators);

  LoopInfo Loops(Dominators);
  std::array<SmallPtrSet<Loop *, 4>, 2> Found;
  erase_if(Claims, [&](const Site *S) {
    auto &Call = cast<CallBase>(*Copies[S->Call]);
    Loop *L = Loops.getLoopFor(Call.getParent());
    return !L || !isRetried(Call, *L, Loops, Builtins) ||
           !Found[static_cast<size_t>(S->End)].insert(L).second;
  });
  Copy->eraseFromParent();
  return Claims;
}
