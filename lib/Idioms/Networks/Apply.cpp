//===- Apply.cpp - Puts the plans for a network into its kernel -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Plan.h"
#include "Idioms/Networks/Search.h"
#include "Support/ControlFlow.h"
#include "Support/DeadCode.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace wavelower;

static Value *emitLinearId(IRBuilderBase &B, Dispatch &Data, Extents Size) {
  Value *Id = nullptr;
  for (unsigned Dim : {2, 1, 0}) {
    if (Size[Dim] == 1)
      continue;
    Value *Own = Data.localId(Dim);
    Id = Id ? B.CreateNUWAdd(B.CreateNUWMul(Id, B.getInt32(Size[Dim])), Own)
            : Own;
  }
  return Id ? Id : B.getInt32(0);
}

/// It stands for all the network's barriers, and orders what any of them did.
static void emitMainBarrier(IRBuilderBase &B, Memory &Barriers,
                            ArrayRef<FenceInst *> Fences) {
  SmallVector<FenceInst *, 4> Distinct;
  for (FenceInst *Fence : Fences)
    if (none_of(Distinct, [&](FenceInst *Other) {
          return Fence->isIdenticalTo(Other) &&
                 Fence->getMetadata(LLVMContext::MD_mmra) ==
                     Other->getMetadata(LLVMContext::MD_mmra);
        }))
      Distinct.push_back(Fence);
  for (FenceInst *Fence : Distinct)
    if (isReleaseOrStronger(Fence->getOrdering()))
      B.Insert(Fence->clone());
  Barriers.barrier(Scope::WorkGroup, {/*Local=*/true, /*Global=*/false});
  for (FenceInst *Fence : Distinct)
    if (isAcquireOrStronger(Fence->getOrdering()))
      B.Insert(Fence->clone());
  makeFencesAlike(*fencesBefore(*B.GetInsertPoint()).getPrevNode());
}

/// Returns a value for each of the plan's handovers.
static SmallVector<Value *> emitPlan(const IdiomContext &C, Dispatch &Data,
                                     const NetworkPlan &Plan) {
  IRBuilderBase &B = C.B;
  std::unique_ptr<Memory> Barriers = C.Target.createMemory(B, C.Opts.Memory);
  auto WaitIf = [&](bool IsNeeded) {
    if (IsNeeded)
      Barriers->barrier(Scope::WorkGroup, {/*Local=*/true, /*Global=*/false});
  };
  Value *Id = emitLinearId(B, Data, Plan.Assumed.Size);
  WaitIf(Plan.WaitsToPublish);
  for (const auto &[V, Model, Offset] : Plan.Publications)
    B.CreateAlignedStore(V, Offset.emitAddress(B, Model.Base, Id),
                         Model.Alignment);
  emitMainBarrier(B, *Barriers, Plan.Fences);

  LaneEmitter Lanes(C, Plan.Assumed.items());
  Lanes.begin(Id);
  SmallVector<Value *> Results;
  BasicBlock *Fork = B.GetInsertBlock(), *Last = nullptr;
  bool IsByAll = Lanes.count() == Plan.Assumed.items();
  emitIf(B,
         IsByAll ? B.getTrue() : B.CreateICmpULT(Id, B.getInt32(Lanes.count())),
         [&] {
           Results = Plan.Program.emit(C, Lanes);
           if (!Plan.WaitsForResults)
             emitWaveBarrier(C, Lanes.lanes());
           Last = B.GetInsertBlock();
         });
  if (!IsByAll)
    for (Value *&Result : Results) {
      PHINode *Joined = B.CreatePHI(Result->getType(), 2);
      Joined->addIncoming(Result, Last);
      Joined->addIncoming(PoisonValue::get(Result->getType()), Fork);
      Result = Joined;
    }

  WaitIf(Plan.WaitsForResults);
  SmallVector<Value *> Values;
  Value **NextResult = Results.begin();
  for (const NetworkPlan::Handover &H : Plan.Handovers)
    Values.push_back(B.CreateBitCast(H.Emit ? H.Emit(B, Id) : *NextResult++,
                                     H.I->getType()));
  WaitIf(Plan.WaitsForReloads);
  return Values;
}

/// Whether \p Key is that of any of \p Plans. A launch that has no plan pays
/// for this and no more, so a run of powers of two gets one test.
static Value *emitHasPlan(IRBuilderBase &B, Value *Key,
                          ArrayRef<NetworkPlan> Plans) {
  auto IsPowerInRow = [](Extents Size) {
    return isPowerOf2_32(Size[0]) && Size[1] == 1;
  };
  uint32_t Powers = 0, OneRow = Dispatch::keyOf({0, 1, 1});
  for (const NetworkPlan &Plan : Plans)
    Powers |= IsPowerInRow(Plan.Assumed.Size) ? Plan.Assumed.Size[0] : 0;
  bool IsRun = isShiftedMask_32(Powers) && popcount(Powers) > 2;

  SmallVector<Value *> Tests;
  if (IsRun) {
    // Taking the least from a power clears its bit. From less, it borrows.
    Value *Less = B.CreateSub(Key, B.getInt32(1U << countr_zero(Powers)));
    Less = B.CreateOr(Less, OneRow - NextPowerOf2(Powers));
    Tests.push_back(B.CreateICmpEQ(B.CreateAnd(Key, Less), B.getInt32(OneRow)));
  }
  for (const NetworkPlan &Plan : Plans)
    if (!IsRun || !IsPowerInRow(Plan.Assumed.Size))
      Tests.push_back(
          B.CreateICmpEQ(Key, B.getInt32(Dispatch::keyOf(Plan.Assumed.Size))));
  Value *HasPlan = B.CreateOr(Tests);

  const Launch &First = Plans.front().Assumed;
  if (!First.Guessed)
    return HasPlan;
  // The guess is the same multiple of X in all.
  Value *Guess = First.Guess;
  if (Plans.size() > 1)
    Guess = B.CreateZExtOrTrunc(
        B.CreateMul(B.CreateAnd(Key, OneRow - 1),
                    B.getInt32(First.Guess->getZExtValue() / First.Size[0])),
        Guess->getType());
  return B.CreateAnd(B.CreateICmpEQ(First.Guessed, Guess), HasPlan);
}

/// Aligns the arrays that are ours to place. Returns the bits by which the
/// others are off, or null if there are no others.
static Value *emitMisalignment(IRBuilderBase &B, const DataLayout &DL,
                               ArrayRef<NetworkPlan> Plans) {
  SmallSetVector<Value *, 2> Arrays;
  for (const NetworkPlan &Plan : Plans)
    Arrays.set_union(Plan.Program.AlignedArrays);
  constexpr Align Wanted = LaneProgram::WideAccess;
  SmallVector<Value *, 2> Addresses;
  for (Value *Array : Arrays)
    if (getOrEnforceKnownAlignment(Array, Wanted, DL) < Wanted)
      Addresses.push_back(B.CreatePtrToInt(Array, B.getInt32Ty()));
  return Addresses.empty()
             ? nullptr
             : B.CreateAnd(B.CreateOr(Addresses), Wanted.value() - 1);
}

/// The emitters compute more than they are asked for.
static void tidy(const IdiomContext &C,
                 const SmallPtrSetImpl<BasicBlock *> &OldBlocks) {
  for (BasicBlock &Block : C.F) {
    if (OldBlocks.contains(&Block))
      continue;
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isUnused(I))
        I.eraseFromParent();
      else if (auto *Call = dyn_cast<CallInst>(&I))
        C.F.removeFnAttr(C.Target.attributeDenying(Call->getIntrinsicID()));
  }
}

void wavelower::applyPlans(const IdiomContext &C, ArrayRef<NetworkPlan> Plans) {
  IRBuilderBase &B = C.B;
  const NetworkPlan &First = Plans.front();
  for (Instruction *I : First.Hoisted) {
    I->moveBefore(*First.HoistPoint->getParent(),
                  First.HoistPoint->getIterator());
    I->dropUBImplyingAttrsAndMetadata();
    I->updateLocationAfterHoist();
  }

  BasicBlock *Tail =
      First.End->getParent()->splitBasicBlock(First.End, "network.done");
  BasicBlock *Head = First.Begin->getParent();
  BasicBlock *Original = Head->splitBasicBlock(First.Begin, "network.original");
  auto Blocks = make_pointer_range(C.F);
  SmallPtrSet<BasicBlock *, 32> OldBlocks(Blocks.begin(), Blocks.end());

  std::vector<SSAUpdater> Updaters(First.Handovers.size());
  for (auto [H, Updater] : zip_equal(First.Handovers, Updaters)) {
    Updater.Initialize(H.I->getType(), H.I->getName());
    Updater.AddAvailableValue(H.I->getParent(), H.I);
  }

  auto NewBlock = [&](const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, &C.F, Original);
  };
  std::unique_ptr<Dispatch> Data = C.Target.createDispatch(B);
  BasicBlock *Test = NewBlock("network.test"), *Choice = NewBlock("network");
  Head->getTerminator()->setSuccessor(0, Test);
  B.SetCurrentDebugLocation(First.Begin->getDebugLoc());
  B.SetInsertPoint(Test);
  Value *Key = Data->sizeKey(
      C.Target.groupShapeOf(C.F), any_of(Plans, [](const NetworkPlan &Plan) {
        return Plan.Assumed.Size[0] != Plan.Assumed.items();
      }));
  Value *HasPlan = emitHasPlan(B, Key, Plans);
  if (Value *Misalignment = emitMisalignment(B, C.F.getDataLayout(), Plans))
    HasPlan = B.CreateAnd(HasPlan, B.CreateIsNull(Misalignment));
  B.CreateCondBr(HasPlan, Choice, Original);
  ConstantFoldTerminator(Test);
  for (const NetworkPlan &Plan : Plans) {
    BasicBlock *Body = Choice;
    if (&Plan != &Plans.back()) {
      B.SetInsertPoint(Choice);
      Body = NewBlock("network");
      Choice = NewBlock("network");
      B.CreateCondBr(
          B.CreateICmpEQ(Key, B.getInt32(Dispatch::keyOf(Plan.Assumed.Size))),
          Body, Choice);
    }
    B.SetInsertPoint(Body);
    B.SetInsertPoint(B.CreateBr(Tail));
    SmallVector<Value *> Values = emitPlan(C, *Data, Plan);
    for (auto [V, Updater] : zip_equal(Values, Updaters))
      Updater.AddAvailableValue(B.GetInsertBlock(), V);
  }

  for (auto [H, Updater] : zip_equal(First.Handovers, Updaters))
    for (Use *U : to_vector(make_pointer_range(H.I->uses())))
      Updater.RewriteUseAfterInsertions(*U);
  tidy(C, OldBlocks);
  EliminateUnreachableBlocks(C.F);
}
