//===- Replacement.cpp - Puts an update in an attempt's place -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/Replacement.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace wavelower;

using BinOp = AtomicRMWInst::BinOp;

BinOp wavelower::withoutSubtraction(BinOp Op) {
  return Op == BinOp::Sub ? BinOp::Add : Op == BinOp::FSub ? BinOp::FAdd : Op;
}

APFloat wavelower::smallestSafeAddend(Type *Ty) {
  const fltSemantics &Format = Ty->getFltSemantics();
  return scalbn(APFloat::getSmallestNormalized(Format),
                static_cast<int>(APFloat::semanticsPrecision(Format)) + 1,
                RoundingMode::NearestTiesToEven);
}

/// Whether the first attempt follows \p Read for sure, and is the next access.
static bool isJustBefore(Instruction &Read, const Attempts &Code) {
  Instruction *Next = &Read;
  do {
    Next = Next->isTerminator() ? &Code.L->getHeader()->front()
                                : Next->getNextNode();
    if (Next->isTerminator() && Next->getParent() != Code.L->getLoopPreheader())
      return false;
  } while (!Next->mayReadOrWriteMemory());
  return Next == Code.First.Inst;
}

/// The read of the guess, if nothing but its value counts. It is volatile only
/// so that it is made afresh, and the update may order as much.
static Instruction *findGuessRead(const Replacement &Plan) {
  const Attempts &Code = Plan.Code;
  auto *Read = dyn_cast<Instruction>(Code.guess());
  std::optional<AtomicOrdering> Order =
      Read && Code.accessesCell(*Read) ? orderOfRead(*Read) : std::nullopt;
  if (!Order)
    return nullptr;
  return !isStrongerThanMonotonic(*Order) ||
                 (isAtLeastOrStrongerThan(Plan.Sync.Order, *Order) &&
                  getAtomicSyncScopeID(Read) == Code.First.Scope &&
                  isJustBefore(*Read, Code))
             ? Read
             : nullptr;
}

/// Where the update branches off. Whatever comes before stays, because a test
/// that spares a minimum its atomic is faster than the atomic.
static Instruction *findFork(const Replacement &Plan) {
  const Attempts &Code = Plan.Code;
  Instruction *First = Code.First.Inst;
  BasicBlock *Before = Code.L->getLoopPreheader(), *Top = First->getParent();
  if (Plan.As != Replacement::Form::ForLargeOperands || !Before ||
      Top != Code.L->getHeader())
    return First;
  // The choice is then made once, and before the guess is loaded.
  Instruction *Read = findGuessRead(Plan);
  bool NeedsTop = any_of(
      make_range(Top->begin(), First->getIterator()), [&](Instruction &I) {
        return &I != Read && (I.mayHaveSideEffects() || !Code.varies(&I));
      });
  return NeedsTop ? First : Before->getTerminator();
}

namespace {
class Replacer {
public:
  Replacer(const IdiomContext &C, Memory &Mem, const Replacement &Plan,
           SmallVectorImpl<AtomicRMWInst *> &ToCombine)
      : C(C), B(C.B), Mem(Mem), Plan(Plan), Code(Plan.Code), Is(Plan.Update.Is),
        ToCombine(ToCombine), Fork(findFork(Plan)),
        GuessRead(findGuessRead(Plan)) {}

  /// Returns the cell's old value.
  Value *run();
  /// Until then the loop stays reachable, because SSAUpdater would give each
  /// value that passes it a phi for the dead edge.
  void cutOffLoop() { ConstantFoldTerminator(Choice->getParent()); }

private:
  Value *emitOperand();
  Value *issue(BinOp Op, Value *V);
  Value *issueOnBits();
  Value *materialize(Value *Symbol, Type *Ty);
  void leave();
  void sinkGuess(BasicBlock &From, BasicBlock &To);

  const IdiomContext &C;
  IRBuilderBase &B;
  Memory &Mem;
  const Replacement &Plan;
  const Attempts &Code;
  const Formula &Is;
  SmallVectorImpl<AtomicRMWInst *> &ToCombine;
  Instruction *Fork;
  Instruction *GuessRead;
  Value *Operand = nullptr, *Old = nullptr;
  BranchInst *Choice = nullptr;
};
} // namespace

Value *Replacer::emitOperand() {
  Type *Ty = Is.Cell->getType();
  Value *V = B.CreateBitCast(Is.Operand, Ty);
  if (Is.Factor)
    return B.CreateFMul(V, B.CreateBitCast(Is.Factor, Ty));
  if (withoutSubtraction(Is.Op) == Is.Op)
    return V;
  return Ty->isIntegerTy() ? B.CreateNeg(V) : B.CreateFNeg(V);
}

Value *Replacer::issue(BinOp Op, Value *V) {
  Value *Pointer = Code.First.Pointer;
  if (Plan.Issue == Replacement::Lanes::KeptApart)
    Pointer = Mem.forEachLane(Pointer);
  Value *Before = Mem.update(Op, Pointer, V, Plan.Sync);
  auto *Update = dyn_cast<AtomicRMWInst>(Before);
  if (!Update)
    return Before;
  Update->setVolatile(Code.First.Inst->isVolatile());
  for (StringRef Kind : {"mmra", "noalias.addrspace"})
    Update->setMetadata(Kind, Code.First.Inst->getMetadata(Kind));
  if (Plan.Issue == Replacement::Lanes::Combined)
    ToCombine.push_back(Update);
  return Update;
}

/// The bits of floats are in the order of signed integers if one of the two is
/// positive, and else in the reverse order of unsigned ones.
Value *Replacer::issueOnBits() {
  Type *Ty = Operand->getType();
  bool IsMax = Is.isMaximum();
  // A NaN operand changes nothing.
  Value *Number = B.CreateSelect(B.CreateFCmpORD(Operand, Operand), Operand,
                                 ConstantFP::getInfinity(Ty, IsMax));
  Value *Bits = B.CreateBitCast(Number, B.getIntNTy(Ty->getScalarSizeInBits()));
  Instruction *Next = &*B.GetInsertPoint(), *Negative, *Positive;
  SplitBlockAndInsertIfThenElse(B.CreateIsNeg(Bits), Next->getIterator(),
                                &Negative, &Positive);
  B.SetInsertPoint(Next);
  PHINode *Before = B.CreatePHI(Bits->getType(), 2);
  for (auto [At, Op] : {std::pair(Negative, IsMax ? BinOp::UMin : BinOp::UMax),
                        std::pair(Positive, IsMax ? BinOp::Max : BinOp::Min)}) {
    B.SetInsertPoint(At);
    Before->addIncoming(issue(Op, Bits), At->getParent());
  }
  B.SetInsertPoint(Next);
  return B.CreateBitCast(Before, Ty);
}

Value *Replacer::materialize(Value *Symbol, Type *Ty) {
  if (Ty->isStructTy())
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Ty), B.getTrue(), 1),
        materialize(Symbol, Ty->getStructElementType(0)), 0);
  if (Symbol == Code.First.Inst)
    Symbol = Old;
  else if (Symbol == Is.Step)
    Symbol = buildAtomicRMWValue(withoutSubtraction(Is.Op), B, Old, Operand);
  return B.CreateBitCast(Symbol, Ty);
}

/// Gives the uses of \p I the value \p V where they come after \p Block.
static void addDefinition(Instruction &I, BasicBlock &Block, Value &V) {
  SSAUpdater Updater;
  Updater.Initialize(I.getType(), I.getName());
  Updater.AddAvailableValue(I.getParent(), &I);
  Updater.AddAvailableValue(&Block, &V);
  for (Use *U : SmallVector<Use *>(make_pointer_range(I.uses())))
    if (auto *User = cast<Instruction>(U->getUser());
        isa<PHINode>(User) || User->getParent() != I.getParent())
      Updater.RewriteUse(*U);
}

/// Goes on as the attempts would have.
void Replacer::leave() {
  const auto &[First, Second] = Plan.Update.Endings;
  Value *IsFirst =
      Plan.Update.Test ? B.CreateCmp(*Plan.Update.Test, Old, Operand) : nullptr;
  SmallMapVector<Instruction *, Value *, 4> Values;
  for (const Ending &End : Plan.Update.Endings)
    for (auto [I, Symbol] : End.Values) {
      Value *&V = Values[I];
      if (!V)
        V = materialize(Symbol, I->getType());
      else if (Symbol != First.Values.lookup(I))
        V = B.CreateSelect(IsFirst, V, materialize(Symbol, I->getType()));
    }

  BasicBlock *Block = B.GetInsertBlock();
  Instruction *Placeholder = Block->getTerminator();
  if (First.Exit == Second.Exit)
    B.CreateBr(First.Exit);
  else
    B.CreateCondBr(IsFirst, First.Exit, Second.Exit);
  Placeholder->eraseFromParent();

  auto IsAtExit = [&](Instruction *I) {
    return isa<PHINode>(I) && is_contained(successors(Block), I->getParent());
  };
  for (auto [I, V] : Values)
    if (IsAtExit(I))
      cast<PHINode>(I)->addIncoming(V, Block);
  for (auto [I, V] : Values)
    if (!IsAtExit(I))
      addDefinition(*I, *Block, *V);
}

/// Under contention the load takes as long as the update.
void Replacer::sinkGuess(BasicBlock &From, BasicBlock &To) {
  if (!GuessRead || GuessRead->getParent() != &From)
    return;
  auto IsLoopsAlone = [&](const Use &U) {
    BasicBlock *Block = blockOfUse(U);
    return Block == &To || (Block != &From && Code.Blocks.contains(Block));
  };
  for (Instruction &I : make_early_inc_range(reverse(From))) {
    bool IsGuess = &I == GuessRead;
    if (!IsGuess && I.mayHaveSideEffects())
      return;
    if ((IsGuess || isa<BitCastInst, BinaryOperator>(I)) &&
        all_of(I.uses(), IsLoopsAlone))
      I.moveBefore(To, To.begin());
    if (IsGuess)
      return;
  }
}

/// If the attempts have one exit, the uses beyond it get a copy that is made
/// there. Then SSAUpdater need not walk back from each of them.
static SmallVector<Instruction *> copyAtExit(const Replacement &Plan) {
  const Attempts &Code = Plan.Code;
  const Ending &End = Plan.Update.Endings[0];
  SmallVector<Instruction *> Copies;
  for (BasicBlock *Block : Code.Blocks)
    for (BasicBlock *Next : successors(Block))
      if (Next != End.Exit && !Code.Blocks.contains(Next))
        return Copies;
  for (Instruction *I : make_first_range(End.Values)) {
    if (I->getParent() == End.Exit)
      continue;
    auto *Copy = new FreezeInst(I, "", End.Exit->getFirstInsertionPt());
    I->replaceUsesWithIf(
        Copy, [&](Use &U) { return U.getUser() != Copy && !Code.contains(U); });
    Copies.push_back(Copy);
  }
  return Copies;
}

Value *Replacer::run() {
  SmallVector<Instruction *> Copies = copyAtExit(Plan);
  BasicBlock *Top = Fork->getParent();
  BasicBlock *Loop = Top->splitBasicBlock(Fork->getIterator(), "attempts");
  BasicBlock *Native = BasicBlock::Create(B.getContext(), "update", &C.F, Loop);
  Top->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Top);
  B.SetCurrentDebugLocation(Code.First.Inst->getDebugLoc());
  Operand = emitOperand();
  Value *IsNative = B.getTrue();
  if (Plan.As == Replacement::Form::ForLargeOperands) {
    Type *Ty = Operand->getType();
    IsNative = B.CreateFCmpUGE(B.CreateUnaryIntrinsic(Intrinsic::fabs, Operand),
                               ConstantFP::get(Ty, smallestSafeAddend(Ty)));
  }
  Choice = B.CreateCondBr(IsNative, Native, Loop);

  B.SetInsertPoint(Native);
  B.SetInsertPoint(B.CreateUnreachable());
  Old = Plan.As == Replacement::Form::OnBits
            ? issueOnBits()
            : issue(withoutSubtraction(Is.Op), Operand);
  leave();
  for (Instruction *Copy : Copies) {
    Copy->replaceAllUsesWith(Copy->getOperand(0));
    Copy->eraseFromParent();
  }
  if (Plan.As == Replacement::Form::ForLargeOperands)
    sinkGuess(*Top, *Loop);
  return Old;
}

void wavelower::replaceLoops(const IdiomContext &C, Memory &Mem,
                             ArrayRef<Replacement> All,
                             SmallVectorImpl<AtomicRMWInst *> &ToCombine) {
  SmallVector<Replacer> Replacers;
  SmallVector<WeakVH> Guesses;
  SmallVector<WeakTrackingVH> MayBeUnused;
  for (const Replacement &Plan : All) {
    Replacers.emplace_back(C, Mem, Plan, ToCombine);
    Guesses.push_back(findGuessRead(Plan));
    for (Instruction *I : Plan.Code.Instructions)
      append_range(MayBeUnused, I->operand_values());
  }
  // The last first: a plan may name a value that an earlier loop leaves behind.
  for (Replacer &Each : reverse(Replacers))
    MayBeUnused.push_back(Each.run());
  for (Replacer &Each : Replacers)
    Each.cutOffLoop();

  EliminateUnreachableBlocks(C.F);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MayBeUnused);
  for (Value *Guess : Guesses)
    if (Guess && Guess->use_empty())
      cast<Instruction>(Guess)->eraseFromParent();
}
