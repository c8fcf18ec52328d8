//===- DryRun.cpp - The attempts, undisturbed and on symbols --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/DryRun.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

/// A wrong guess, a swap, and one more attempt that sees its own result.
constexpr unsigned MaxAttempts = 4;
/// How far to look for the tests that lead somewhere.
constexpr unsigned MaxBranches = 6;

std::optional<unsigned> DryRun::rankOf(const Value *Symbol) const {
  if (Symbol == Old)
    return Rank.Cell;
  if (Symbol == Guess)
    return Rank.Guess;
  if (Symbol == Is.Operand && Is.less())
    return Rank.Operand;
  return std::nullopt;
}

/// Values that are equal get one symbol.
Value *DryRun::withRank(unsigned Wanted) const {
  if (Wanted == Rank.Cell)
    return Old;
  return Wanted == Rank.Operand && Is.less() ? Is.Operand : Guess;
}

Value *DryRun::result() const {
  if (!Is.less())
    return Is.Step;
  auto [Low, High] = std::minmax(Rank.Cell, Rank.Operand);
  return withRank(Is.isMaximum() ? High : Low);
}

/// What has not been executed comes before the first attempt.
Value *DryRun::evaluate(Value *V, unsigned Depth) {
  if (auto Known = Symbols.find(bitsOf(V)); Known != Symbols.end())
    return Known->second;
  V = Code.atStart(V);
  if (std::optional<unsigned> ItsRank = rankOf(V))
    return withRank(*ItsRank);
  if (auto *I = dyn_cast<Instruction>(V); I && Depth && V != Is.Operand)
    if (Value *Symbol = compute(*I, Depth - 1))
      return Symbol;
  return Code.varies(V) ? nullptr : V;
}

void DryRun::noteFloats(Instruction &I) {
  Found.AssumesPlainFloats |=
      isa<FPMathOperator>(I) && !(I.hasNoNaNs() && I.hasNoSignedZeros());
}

std::optional<bool> DryRun::areEqual(Value *A, Value *B) const {
  if (rankOf(A) && rankOf(B))
    return rankOf(A) == rankOf(B);
  return A && A == B ? std::optional(true) : std::nullopt;
}

Value *DryRun::compare(CmpInst &Compare, unsigned Depth) {
  Value *A = evaluate(Compare.getOperand(0), Depth),
        *B = evaluate(Compare.getOperand(1), Depth);
  std::optional<unsigned> Left = rankOf(A), Right = rankOf(B);
  CmpInst::Predicate Test = Compare.getPredicate();
  if (Compare.isEquality()) {
    std::optional<bool> Equal = areEqual(A, B);
    if (!Equal)
      return nullptr;
    // The bits of a number compare equal to it.
    if (!*Equal || !match(Compare.getOperand(1), m_NonNaN()))
      noteFloats(Compare);
    Left = 0;
    Right = !*Equal;
  } else {
    // A test for a NaN.
    if (is_contained({CmpInst::FCMP_ORD, CmpInst::FCMP_UNO}, Test) &&
        match(Compare.getOperand(1), m_NonNaN()))
      Right = Left;
    if (!Left || !Right || Formula::suggestedBy(Compare)[0].less() != Is.less())
      return nullptr;
    noteFloats(Compare);
  }
  return ConstantInt::getBool(
      Compare.getContext(),
      Compare.isFPPredicate()
          ? FCmpInst::compare(APFloat(double(*Left)), APFloat(double(*Right)),
                              Test)
          : ICmpInst::compare(APInt(8, *Left), APInt(8, *Right), Test));
}

Value *DryRun::computeFormula(Instruction &I, unsigned Depth) {
  for (const Formula &Each : Formula::suggestedBy(I)) {
    if (Is.less() ? Each.less() != Is.less() : Each.Op != Is.Op)
      continue;
    Value *A = evaluate(Each.Cell, Depth), *B = evaluate(Each.Operand, Depth);
    if (std::optional<unsigned> Left = rankOf(A), Right = rankOf(B);
        Is.less() && Left && Right) {
      noteFloats(I);
      return (*Left < *Right) == Each.isMaximum() ? B : A;
    }
    bool HasSameFactor = Each.Factor && Is.Factor
                             ? evaluate(Each.Factor, Depth) == Is.Factor
                             : Each.Factor == Is.Factor;
    if (!Is.less() && A == Old && B == Is.Operand && HasSameFactor) {
      Found.Steps.insert(&I);
      return result();
    }
  }
  return nullptr;
}

/// Retraces the branches that the first round took to \p Phi.
Value *DryRun::computeMerge(PHINode &Phi, unsigned Depth) {
  BasicBlock *Merge = Phi.getParent();
  if (!Code.L->contains(Merge) || Merge == Code.L->getHeader())
    return nullptr;
  BasicBlock *Block = DT.getNode(Merge)->getIDom()->getBlock();
  for (unsigned Seen = 0; Block && Seen < MaxBranches; ++Seen) {
    BasicBlock *Next = successorOf(*Block, Depth);
    if (Next == Merge)
      return evaluate(Phi.getIncomingValueForBlock(Block), Depth);
    Block = Next;
  }
  return nullptr;
}

Value *DryRun::compute(Instruction &I, unsigned Depth) {
  if (I.getType()->isVectorTy())
    return nullptr;
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return computeMerge(*Phi, Depth);
  if (Value *Outcome; match(&I, m_ExtractValue<1>(m_Value(Outcome))))
    return Successes.lookup(Outcome);
  if (Value *Outcome; match(&I, m_ExtractValue<0>(m_Value(Outcome))))
    return Successes.lookup(Outcome) ? Symbols.lookup(Outcome) : nullptr;
  if (isa<FreezeInst>(I))
    return evaluate(I.getOperand(0), Depth);
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return compare(*Compare, Depth);
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    auto *Test =
        dyn_cast_or_null<ConstantInt>(evaluate(Select->getCondition(), Depth));
    return Test ? evaluate(I.getOperand(Test->isOne() ? 1 : 2), Depth)
                : nullptr;
  }
  if (!isa<BinaryOperator, CastInst>(I) ||
      !I.getOperand(0)->getType()->isIntegerTy(1))
    return computeFormula(I, Depth);

  SmallVector<Value *, 2> Truths;
  for (Value *Operand : I.operands())
    Truths.push_back(dyn_cast_or_null<ConstantInt>(evaluate(Operand, Depth)));
  return is_contained(Truths, nullptr)
             ? nullptr
             : simplifyInstructionWithOperands(&I, Truths, I.getDataLayout());
}

bool DryRun::isPossible() {
  BasicBlock *Start = Code.First.Inst->getParent();
  const DomTreeNode *Node = DT.getNode(Start)->getIDom();
  for (unsigned Seen = 0; Node && Seen < MaxBranches;
       ++Seen, Node = Node->getIDom()) {
    BasicBlock *Block = Node->getBlock(), *Taken = successorOf(*Block);
    if (Taken && any_of(successors(Block), [&](BasicBlock *Other) {
          return Other != Taken && DT.dominates({Block, Other}, Start);
        }))
      return false;
  }
  return true;
}

bool DryRun::fail(Obstacle Reason) {
  Why = std::max(Why, Reason);
  return false;
}

bool DryRun::access(Instruction &I) {
  std::optional<Swap> Attempt = Swap::from(I);
  AtomicOrdering Order =
      Attempt ? Attempt->Order
              : orderOfRead(I).value_or(AtomicOrdering::NotAtomic);
  if (Attempt || isStrongerThanMonotonic(Order)) {
    if (getAtomicSyncScopeID(&I) != Code.First.Scope)
      return fail(Obstacle::Scopes);
    Found.Order = getMergedAtomicOrdering(Found.Order, Order);
  }

  Value *Before = Cell;
  if (!Attempt || !Attempt->Expected) {
    if (Attempt)
      Cell = evaluate(Attempt->Stored);
    Symbols[&I] = Before;
    return true;
  }
  std::optional<bool> Succeeds = areEqual(Cell, evaluate(Attempt->Expected));
  if (!Succeeds)
    return false;
  if (*Succeeds)
    Cell = evaluate(Attempt->Stored);
  Symbols[&I] = Before;
  Successes[&I] = ConstantInt::getBool(I.getContext(), *Succeeds);
  return true;
}

bool DryRun::execute(Instruction &I) {
  if (Code.accessesCell(I))
    return access(I);
  if (I.mayHaveSideEffects())
    return fail(Obstacle::SideEffect);
  if (Code.varies(&I)) {
    Value *Symbol = compute(I);
    Symbols[&I] = Symbol;
  }
  return true;
}

/// Null if it is not known.
BasicBlock *DryRun::successorOf(BasicBlock &Block, unsigned Depth) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || Branch->isUnconditional())
    return Branch ? Branch->getSuccessor(0) : nullptr;
  auto *Test =
      dyn_cast_or_null<ConstantInt>(evaluate(Branch->getCondition(), Depth));
  return Test ? Branch->getSuccessor(Test->isZero()) : nullptr;
}

void DryRun::enter(BasicBlock &From, BasicBlock &To) {
  SmallVector<std::pair<Value *, Value *>> Incoming;
  for (PHINode &Phi : To.phis()) {
    Value *V = Phi.getIncomingValueForBlock(&From);
    Incoming.emplace_back(evaluate(V), Successes.lookup(V));
  }
  for (auto [Phi, Parts] : zip_equal(To.phis(), Incoming))
    std::tie(Symbols[&Phi], Successes[&Phi]) = Parts;
}

/// The symbol of \p V, as the uses of \p I beyond the attempts see it.
Value *DryRun::leftIn(Instruction &I, Value *V) {
  if (!V->getType()->isAggregateType())
    return evaluate(V);
  Value *Success = Successes.lookup(V);
  bool IsAsGood =
      Success && (match(Success, m_One()) || all_of(I.uses(), [&](Use &U) {
                    return Code.contains(U) ||
                           match(U.getUser(), m_ExtractValue<0>(m_Value()));
                  }));
  return IsAsGood ? Symbols.lookup(V) : nullptr;
}

std::optional<Ending> DryRun::leave(BasicBlock &From, BasicBlock &Exit) {
  if (Cell != result())
    return std::nullopt;
  Ending End{&Exit, {}};
  for (PHINode &Phi : Exit.phis())
    End.Values[&Phi] = leftIn(Phi, Phi.getIncomingValueForBlock(&From));
  for (Instruction *I : Code.Instructions)
    if (DT.properlyDominates(I->getParent(), &Exit) &&
        !all_of(I->uses(), [&](Use &U) { return Code.contains(U); }))
      End.Values[I] = leftIn(*I, I);
  if (all_of(make_second_range(End.Values), [&](Value *Symbol) {
        return Symbol && (Symbol == Old || Symbol == result() ||
                          DT.dominates(Symbol, Code.First.Inst));
      }))
    return End;
  fail(Obstacle::LeaksAttempt);
  return std::nullopt;
}

std::optional<Ending> DryRun::run() {
  BasicBlock *Start = Code.First.Inst->getParent(), *Block = Start;
  BasicBlock::iterator Next = Code.First.Inst->getIterator();
  for (size_t Left = MaxAttempts * Code.Blocks.size(); Left; --Left) {
    for (; !Next->isTerminator(); ++Next)
      if (!execute(*Next))
        return std::nullopt;
    BasicBlock *To = successorOf(*Block);
    if (!To)
      return std::nullopt;
    if (!Code.Blocks.contains(To) || (To == Start && Code.isPeeled()))
      return leave(*Block, *To);

    enter(*Block, *To);
    Block = To;
    Next = To->getFirstNonPHIIt();
  }
  fail(Obstacle::Waits);
  return std::nullopt;
}
