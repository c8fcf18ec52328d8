//===- ControlFlow.cpp - Branches and loops in mid-block ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

/// SetInsertPoint, without taking on the debug location of the new place.
static void moveTo(IRBuilderBase &B, BasicBlock *Block,
                   BasicBlock::iterator At) {
  DebugLoc Location = B.getCurrentDebugLocation();
  B.SetInsertPoint(Block, At);
  B.SetCurrentDebugLocation(Location);
}

/// Moves all that follows the builder to a new block, and returns that. The
/// builder is left at the end of the old block, which has no terminator.
static BasicBlock *splitOffRest(IRBuilderBase &B, const Twine &Name) {
  BasicBlock *Head = B.GetInsertBlock();
  assert(B.GetInsertPoint() != Head->end() && "something has to follow");
  BasicBlock *Rest = Head->splitBasicBlock(B.GetInsertPoint(), Name);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  return Rest;
}

/// A new block that does nothing but go on to \p Next.
static BasicBlock *createBlockBefore(IRBuilderBase &B, BasicBlock *Next,
                                     const Twine &Name) {
  auto *Block =
      BasicBlock::Create(B.getContext(), Name, Next->getParent(), Next);
  BranchInst::Create(Next, Block)->setDebugLoc(B.getCurrentDebugLocation());
  return Block;
}

SmallVector<Value *>
wavelower::emitIfForAll(IRBuilderBase &B, Value *Condition,
                        function_ref<SmallVector<Value *>()> Then,
                        ArrayRef<Value *> Otherwise) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? Then() : to_vector(Otherwise);

  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Join = splitOffRest(B, "wave.join");
  BasicBlock *Body = createBlockBefore(B, Join, "wave.then");
  B.CreateCondBr(Condition, Body, Join);
  moveTo(B, Body, Body->begin());
  SmallVector<Value *> Results = Then();
  BasicBlock *BodyEnd = B.GetInsertBlock();
  moveTo(B, Join, Join->begin());

  for (auto [Result, Skipped] : zip_equal(Results, Otherwise)) {
    PHINode *Merged = B.CreatePHI(Result->getType(), 2);
    Merged->addIncoming(Result, BodyEnd);
    Merged->addIncoming(Skipped, Head);
    Result = Merged;
  }
  return Results;
}

Value *wavelower::emitIf(IRBuilderBase &B, Value *Condition,
                         function_ref<Value *()> Then, Value *Otherwise) {
  auto AsList = [&]() -> SmallVector<Value *> { return {Then()}; };
  return emitIfForAll(B, Condition, AsList, Otherwise).front();
}

void wavelower::emitIf(IRBuilderBase &B, Value *Condition,
                       function_ref<void()> Then) {
  auto WithoutResult = [&]() -> SmallVector<Value *> {
    Then();
    return {};
  };
  emitIfForAll(B, Condition, WithoutResult, {});
}

DoWhile::DoWhile(IRBuilderBase &B, const Twine &Name, Unrolling Unroll)
    : B(B), Unroll(Unroll), Entry(B.GetInsertBlock()),
      Exit(splitOffRest(B, Name + ".done")),
      Header(createBlockBefore(B, Exit, Name)) {
  B.CreateBr(Header);
  moveTo(B, Header, Header->begin());
}

Value *DoWhile::carry(Value *Initial) {
  IRBuilderBase::InsertPointGuard Guard(B);
  moveTo(B, Header, Header->getFirstNonPHIIt());
  Carried.push_back(B.CreatePHI(Initial->getType(), 2));
  Carried.back()->addIncoming(Initial, Entry);
  return Carried.back();
}

static void forbidUnrolling(Instruction &BackEdge) {
  LLVMContext &Context = BackEdge.getContext();
  Metadata *NoUnroll =
      MDNode::get(Context, MDString::get(Context, "llvm.loop.unroll.disable"));
  MDNode *LoopId = MDNode::getDistinct(Context, {nullptr, NoUnroll});
  LoopId->replaceOperandWith(0, LoopId);
  BackEdge.setMetadata(LLVMContext::MD_loop, LoopId);
}

void DoWhile::repeatWhile(Value *Condition, ArrayRef<Value *> Next) {
  assert(Next.size() == Carried.size() && "each carry() needs its next value");
  BasicBlock *Latch = B.GetInsertBlock();
  for (auto [Phi, Value] : zip_equal(Carried, Next))
    Phi->addIncoming(Value, Latch);

  Latch->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Latch);
  Instruction *BackEdge = B.CreateCondBr(Condition, Header, Exit);
  if (Unroll == Unrolling::Never)
    forbidUnrolling(*BackEdge);
  moveTo(B, Exit, Exit->begin());
}
