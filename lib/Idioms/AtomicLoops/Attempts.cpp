//===- Attempts.cpp - The code that tries and retries an update -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/Attempts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

/// These bound the work for each loop. Real ones are a third of the size.
constexpr unsigned MaxInstructions = 64, MaxLeadBlocks = 3;

std::optional<Swap> Swap::from(Instruction &I) {
  if (auto *Compare = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap{&I,
                Compare->getPointerOperand(),
                Compare->getCompareOperand(),
                Compare->getNewValOperand(),
                Compare->getMergedOrdering(),
                Compare->getSyncScopeID(),
                Compare->getAlign()};
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (!Update || Update->getOperation() != AtomicRMWInst::Xchg)
    return std::nullopt;
  return Swap{&I,
              Update->getPointerOperand(),
              /*Expected=*/nullptr,
              Update->getValOperand(),
              Update->getOrdering(),
              Update->getSyncScopeID(),
              Update->getAlign()};
}

Value *wavelower::bitsOf(Value *V) {
  while (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  if (auto *Number = dyn_cast<ConstantFP>(V);
      Number && !V->getType()->isVectorTy())
    return ConstantInt::get(V->getContext(),
                            Number->getValueAPF().bitcastToAPInt());
  return V;
}

BasicBlock *wavelower::blockOfUse(const Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  return Phi ? Phi->getIncomingBlock(U)
             : cast<Instruction>(U.getUser())->getParent();
}

std::optional<AtomicOrdering> wavelower::orderOfRead(const Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->getOrdering();
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (Update && match(Update->getValOperand(), m_Zero()) &&
      is_contained({AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::Or,
                    AtomicRMWInst::Xor},
                   Update->getOperation()))
    return Update->getOrdering();
  return std::nullopt;
}

/// \p Pointer without its casts, and without the hidden offset of zero that
/// Memory::forOneLane() adds.
static const Value *addressOf(const Value *Pointer) {
  Pointer = Pointer->stripPointerCasts();
  auto *Offset = dyn_cast<GetElementPtrInst>(Pointer);
  Value *Index;
  if (!Offset || Offset->getNumIndices() != 1 ||
      !match(Offset->getOperand(1), m_ZExtOrSelf(m_Value(Index))))
    return Pointer;
  auto *Call = dyn_cast<CallInst>(Index);
  auto *Assembly =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  bool IsZero = Assembly && Assembly->getAsmString().empty() &&
                StringRef(Assembly->getConstraintString()).ends_with(",0") &&
                Call->arg_size() == 1 &&
                match(Call->getArgOperand(0), m_Zero());
  return IsZero ? Offset->getPointerOperand()->stripPointerCasts() : Pointer;
}

static bool accesses(Instruction &I, const Swap &Cell) {
  auto Is = [&](const Value *Pointer, const Type *Ty) {
    return addressOf(Pointer) == addressOf(Cell.Pointer) &&
           Ty->getPrimitiveSizeInBits() ==
               Cell.Stored->getType()->getPrimitiveSizeInBits();
  };
  if (orderOfRead(I))
    return Is(I.getOperand(0), I.getType());
  std::optional<Swap> Other = Swap::from(I);
  return Other && Is(Other->Pointer, Other->Stored->getType());
}

bool Attempts::accessesCell(Instruction &I) const { return accesses(I, First); }

Value *Attempts::atStart(Value *V) const {
  V = bitsOf(V);
  auto *Phi = dyn_cast<PHINode>(V);
  BasicBlock *Entry = L->getLoopPredecessor();
  if (!Phi || Phi->getParent() != L->getHeader() || !Entry || isPeeled())
    return V;
  return bitsOf(Phi->getIncomingValueForBlock(Entry));
}

Attempts::Attempts(Loop &L, const Swap &First, ArrayRef<BasicBlock *> Lead)
    : L(&L), First(First) {
  Blocks.insert(Lead.rbegin(), Lead.rend());
  Blocks.insert(L.block_begin(), L.block_end());
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (Block != First.Inst->getParent() || !isPeeled() ||
          !I.comesBefore(First.Inst))
        Instructions.push_back(&I);
}

void Attempts::findVarying() {
  // Without synchronisation, a plain load that saw another value would race.
  bool Synchronizes = any_of(Instructions, [](Instruction *I) {
    std::optional<Swap> Each = Swap::from(*I);
    return isStrongerThanMonotonic(
        Each ? Each->Order
             : orderOfRead(*I).value_or(AtomicOrdering::NotAtomic));
  });
  auto Varies = [&](Instruction *I) {
    return isa<PHINode>(I) || I->mayHaveSideEffects() || accessesCell(*I) ||
           (isa<CallBase>(I) && cast<CallBase>(I)->isConvergent()) ||
           (I->mayReadFromMemory() && Synchronizes) ||
           any_of(I->operands(), [&](Value *V) { return varies(V); });
  };
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (Instruction *I : Instructions)
      HasGrown |= Varies(I) && Varying.insert(I).second;
}

SmallVector<Attempts, 2> Attempts::find(Loop &L, const Swap &InLoop,
                                        const LoopInfo &Loops,
                                        const DominatorTree &DT) {
  SmallVector<Attempts, 2> Found;
  auto Add = [&](const Swap &First, ArrayRef<BasicBlock *> Lead) {
    Attempts Code(L, First, Lead);
    if (Code.Instructions.size() > MaxInstructions)
      return;
    Code.findVarying();
    if (!Code.varies(First.Pointer))
      Found.push_back(std::move(Code));
  };

  // Elsewhere in the loop it might not be the first round that reaches it.
  SmallVector<BasicBlock *> Latches;
  L.getLoopLatches(Latches);
  if (all_of(Latches, [&](BasicBlock *Latch) {
        return DT.dominates(InLoop.Inst->getParent(), Latch);
      }))
    Add(InLoop, {});
  if (Found.empty())
    return Found;

  SmallVector<BasicBlock *> Lead;
  unsigned Seen = 0;
  for (BasicBlock *Block = L.getLoopPredecessor();
       Block && Lead.size() < MaxLeadBlocks &&
       Loops.getLoopFor(Block) == L.getParentLoop();
       Block = Block->getSinglePredecessor()) {
    Lead.push_back(Block);
    for (Instruction &I : reverse(*Block)) {
      if (++Seen > MaxInstructions)
        break;
      if (std::optional<Swap> Peeled = Swap::from(I);
          Peeled && accesses(I, InLoop))
        Add(*Peeled, Lead);
    }
  }
  std::reverse(Found.begin(), Found.end());
  return Found;
}
