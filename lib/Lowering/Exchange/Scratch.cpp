//===- Scratch.cpp - Local memory for exchanges ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Exchange/Scratch.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace wavelower;

namespace {
struct AreaLayout {
  uint64_t BankBytes = 0;
  Align Alignment;
  unsigned Banks = 1;
};
} // namespace

static AreaLayout layOut(const FunctionSet &Members, const ScratchPlan &Plan,
                         const BatchesByFunction &Batches) {
  AreaLayout Layout;
  for (Function *F : Members)
    for (const Batch &Each : Batches.lookup(F)) {
      Layout.BankBytes = std::max(Layout.BankBytes, Each.bytes());
      Layout.Alignment = std::max(Layout.Alignment, Each.alignment());
      if (Plan.Before.at(Each.firstCall()) == Readers::OfLastBank)
        Layout.Banks = 2;
    }
  Layout.BankBytes = alignTo(Layout.BankBytes, Layout.Alignment);
  assert(Layout.BankBytes <= MaxBankBytes && "the docs promise at most 1 KiB");
  return Layout;
}

static void assignBanks(Function &F, MutableArrayRef<Batch> Batches,
                        const ScratchPlan &Plan, GlobalVariable *Area,
                        uint64_t BankBytes) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  AllocaInst *LastBank = B.CreateAlloca(B.getInt32Ty(), nullptr, "wave.bank");
  B.CreateStore(B.getInt32(0), LastBank);
  for (Batch &Each : Batches) {
    Readers State = Plan.Before.at(Each.firstCall());
    B.SetInsertPoint(Each.firstCall());
    Each.Scratch = Area;
    Each.NeedsLeadingBarrier = State == Readers::OfEitherBank;
    Each.ScratchOffset =
        State == Readers::OfLastBank
            ? B.CreateXor(B.CreateLoad(B.getInt32Ty(), LastBank), BankBytes)
            : B.getInt32(0);
    B.CreateStore(Each.ScratchOffset, LastBank);
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(LastBank, Dominators);

  for (Batch &Each : Batches)
    if (auto *Toggle = dyn_cast<Instruction>(Each.ScratchOffset))
      if (auto *Known = dyn_cast_or_null<Constant>(
              simplifyInstruction(Toggle, F.getParent()->getDataLayout()))) {
        Toggle->replaceAllUsesWith(Known);
        Toggle->eraseFromParent();
      }
}

void wavelower::allocateScratch(const ScratchPlan &Plan,
                                const BatchesByFunction &Batches,
                                const Platform &Target) {
  for (const FunctionSet &Members : Plan.Areas) {
    AreaLayout Layout = layOut(Members, Plan, Batches);
    Module &M = *Members.front()->getParent();
    auto *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()),
                              Layout.Banks * Layout.BankBytes);
    // Not poison: one load may span the votes of waves that are and are not
    // there.
    auto *Area = new GlobalVariable(
        M, Ty, /*isConstant=*/false, GlobalValue::InternalLinkage,
        UndefValue::get(Ty), "wavelower.scratch", nullptr,
        GlobalValue::NotThreadLocal, Target.addressSpace(Space::Local));
    Area->setAlignment(Layout.Alignment);
    Area->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    for (Function *F : Members)
      if (MutableArrayRef<Batch> Own = Batches.lookup(F); !Own.empty())
        assignBanks(*F, Own, Plan, Area, Layout.BankBytes);
  }
}

void wavelower::printScratch(raw_ostream &OS, const ScratchPlan &Plan,
                             const BatchesByFunction &Batches) {
  constexpr StringLiteral Placements[] = {
      "in the first bank", "in the other bank", "after a barrier of its own"};
  for (const FunctionSet &Members : Plan.Areas) {
    AreaLayout Layout = layOut(Members, Plan, Batches);
    OS << "area: " << Layout.Banks << " x " << Layout.BankBytes << " bytes\n";
    for (Function *F : Members)
      for (const Batch &Each : Batches.lookup(F)) {
        OS << "  " << F->getName() << ": ";
        Each.print(OS);
        OS << ", "
           << Placements[static_cast<size_t>(Plan.Before.at(Each.firstCall()))]
           << '\n';
      }
  }
}
