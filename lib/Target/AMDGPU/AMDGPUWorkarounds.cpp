//===- AMDGPUWorkarounds.cpp - Ways around LLVM's faults ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPUWorkarounds.h"
#include "Support/Bits.h"
#include "Support/CallGraph.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;
using amdgpu::Fault;

constexpr StringLiteral CopyInVGPR = "=v,0";

/// An assembler statement with no instructions.
static CallInst *emitEmptyAssembly(IRBuilderBase &B, Type *Result,
                                   Value *Operand, StringRef Constraints,
                                   bool IsOrdered) {
  auto *Signature =
      FunctionType::get(Result, Operand->getType(), /*isVarArg=*/false);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(Signature, "", Constraints, IsOrdered), Operand);
  Call->setMemoryEffects(IsOrdered ? MemoryEffects::inaccessibleMemOnly()
                                   : MemoryEffects::none());
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

static bool isEmptyAssembly(const Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->isInlineAsm() &&
         cast<InlineAsm>(Call->getCalledOperand())->getAsmString().empty();
}

bool amdgpu::isPresent(Fault Which) {
  constexpr bool Present[] = {
#define FAULT(Name, First, Last)                                               \
  LLVM_VERSION_MAJOR >= (First) && LLVM_VERSION_MAJOR <= (Last),
#include "Target/AMDGPU/Faults.def"
  };
  return Present[static_cast<size_t>(Which)];
}

Value *amdgpu::hide(IRBuilderBase &B, Value *V) {
  return mapWords(B, V, [&](Value *Word) {
    CallInst *Copy = emitEmptyAssembly(B, Word->getType(), Word, CopyInVGPR,
                                       /*IsOrdered=*/false);
    // So that it stays in its block.
    Copy->setConvergent();
    return Copy;
  });
}

Value *amdgpu::pinAgainst(IRBuilderBase &B, ArrayRef<Fault> Faults, Value *V) {
  return any_of(Faults, isPresent) ? hide(B, V) : V;
}

/// Gives the users of \p I a copy that no pass can see through. Unlike that of
/// hide(), it may be moved and merged.
static CallInst *hideResult(Instruction &I) {
  IRBuilder<> B(I.getNextNode());
  B.SetCurrentDebugLocation(I.getDebugLoc());
  CallInst *Copy =
      emitEmptyAssembly(B, I.getType(), &I, CopyInVGPR, /*IsOrdered=*/false);
  I.replaceUsesWithIf(Copy, [&](Use &U) { return U.getUser() != Copy; });
  return Copy;
}

static SmallVector<IntrinsicInst *> callsOf(Module &M,
                                            ArrayRef<Intrinsic::ID> Ids) {
  SmallVector<IntrinsicInst *> Calls;
  for (Function &F : M)
    if (is_contained(Ids, F.getIntrinsicID()))
      for (CallBase *Call : callsTo(F))
        if (auto *Intrinsic = dyn_cast<IntrinsicInst>(Call))
          Calls.push_back(Intrinsic);
  return Calls;
}

static bool hasMisjudgedRows(const Function &Kernel, const Platform &Target) {
  if (!Kernel.hasMetadata("reqd_work_group_size"))
    return false;
  GroupShape Shape = Target.groupShapeOf(Kernel);
  return !Shape.NeverShort && isPowerOf2_32(Shape.Size[0]) &&
         Shape.Size[0] >= 32 && Shape.MaxItems > Shape.Size[0];
}

/// The required size has to stay, because the runtime reads it. So this hides
/// the ids that LLVM would draw conclusions about.
static bool hideIds(const FunctionSet &Functions) {
  bool Changed = false;
  for (Function *F : Functions)
    for (Instruction &I : instructions(*F)) {
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (!Call || all_of(Call->users(), isEmptyAssembly))
        continue;
      if (is_contained({Intrinsic::amdgcn_workitem_id_x,
                        Intrinsic::amdgcn_workitem_id_y,
                        Intrinsic::amdgcn_workitem_id_z},
                       Call->getIntrinsicID())) {
        hideResult(*Call)->addRangeRetAttr(Call->getRange().value_or(
            ConstantRange(APInt(32, 0), APInt(32, GroupShape::Largest))));
        Changed = true;
      } else if (match(Call, m_Intrinsic<Intrinsic::amdgcn_mbcnt_lo>(
                                 m_AllOnes(), m_Zero()))) {
        // LLVM would replace the lane's number by the low bits of X.
        IRBuilder<> B(Call);
        Call->setArgOperand(1,
                            emitEmptyAssembly(B, B.getInt32Ty(), B.getInt32(0),
                                              CopyInVGPR, /*IsOrdered=*/false));
        Changed = true;
      }
    }
  return Changed;
}

bool amdgpu::avoidOptimizerFaults(Function &Kernel, const Platform &Target) {
  if (!isPresent(Fault::RowsTakenForWholeWaves) ||
      !hasMisjudgedRows(Kernel, Target))
    return false;
  FunctionSet Functions;
  Functions.insert(&Kernel);
  addCallees(Functions);
  return hideIds(Functions);
}

static bool avoidMisjudgedRows(Module &M, const Platform &Target) {
  // The linker may inline an exported function into such a kernel.
  FunctionSet Functions;
  for (Function &F : M)
    if (Target.isKernel(F) ? hasMisjudgedRows(F, Target)
                           : !F.isDeclaration() && Target.isExposed(F) &&
                                 (isForLTO(M) || hasMisjudgedRows(F, Target)))
      Functions.insert(&F);
  addCallees(Functions);
  return hideIds(Functions);
}

/// Whether \p V may become what an integer subtraction takes away, or the
/// amount of a shift.
static bool feedsReversedOperand(const Value &V, unsigned Depth = 4) {
  return any_of(V.uses(), [&](const Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (I->isShift() || I->getOpcode() == Instruction::Sub)
      return U.getOperandNo() == 1;
    if (auto *Call = dyn_cast<IntrinsicInst>(I))
      return isa<BinaryOpIntrinsic>(Call) ||
             is_contained({Intrinsic::abs, Intrinsic::fshl, Intrinsic::fshr},
                          Call->getIntrinsicID());
    bool PassesOn = isa<CastInst, InsertElementInst, FreezeInst, PHINode>(I) ||
                    match(I, m_And(m_Value(), m_Constant()));
    return PassesOn && Depth && feedsReversedOperand(*I, Depth - 1);
  });
}

static bool avoidReversedDPP(Module &M) {
  bool Changed = false;
  for (IntrinsicInst *Move :
       callsOf(M, {Intrinsic::amdgcn_update_dpp, Intrinsic::amdgcn_mov_dpp}))
    if (!Move->getType()->isVectorTy() && feedsReversedOperand(*Move)) {
      hideResult(*Move);
      Changed = true;
    }
  return Changed;
}

/// Statements that keep their order, around each fold, leave one running at a
/// time.
static bool separateWholeWaveCode(Module &M) {
  bool Changed = false;
  for (IntrinsicInst *Entry : callsOf(M, Intrinsic::amdgcn_set_inactive)) {
    auto *Pin = dyn_cast<CallInst>(Entry->getArgOperand(0));
    if (!Pin || !isEmptyAssembly(Pin) || Pin->mayHaveSideEffects())
      continue;
    IRBuilder<> B(Entry);
    Entry->setArgOperand(0, emitEmptyAssembly(B, Pin->getType(),
                                              Pin->getArgOperand(0), CopyInVGPR,
                                              /*IsOrdered=*/true));
    if (Pin->use_empty())
      Pin->eraseFromParent();
    Changed = true;
  }
  if (!Changed)
    return false;

  for (IntrinsicInst *Exit : callsOf(M, Intrinsic::amdgcn_strict_wwm)) {
    if (!Exit->getType()->isIntegerTy(32) || any_of(Exit->users(), [](User *U) {
          return isEmptyAssembly(U) && U->getType()->isVoidTy();
        }))
      continue;
    IRBuilder<> B(Exit->getNextNode());
    B.SetCurrentDebugLocation(Exit->getDebugLoc());
    bool IsScalar = match(Exit->getArgOperand(0),
                          m_Intrinsic<Intrinsic::amdgcn_readlane>());
    emitEmptyAssembly(B, B.getVoidTy(), Exit, IsScalar ? "s" : "v",
                      /*IsOrdered=*/true);
  }
  return true;
}

static SmallVector<CallBase *> callsToOtherModules(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = calleeOf(*Call);
          Callee && !Callee->isIntrinsic() &&
          (Callee->isDeclaration() || Callee->isInterposable()))
        Calls.push_back(Call);
  return Calls;
}

static bool dropDebugValues(FunctionSet Functions) {
  addCallees(Functions);
  bool HadAny = false;
  for (Function *F : Functions)
    // Unoptimised, variables stay in memory and need no values.
    if (!F->hasOptNone())
      for (Instruction &I : instructions(*F)) {
        HadAny |= I.hasDbgRecords();
        I.dropDbgRecords();
      }
  return HadAny;
}

/// No inlining may bring the two together, here or in the linker.
static bool keepDebugValuesFromWholeWaveCode(Module &M,
                                             const Platform &Target) {
  if (M.debug_compile_units().empty())
    return false;
  FunctionSet AtRisk;
  for (IntrinsicInst *Exit : callsOf(M, Intrinsic::amdgcn_strict_wwm))
    AtRisk.insert(Exit->getFunction());
  addCallers(AtRisk);

  // The other module may not have been through this pass.
  bool Changed = false;
  for (Function *F : AtRisk)
    if (!F->hasOptNone())
      for (CallBase *Call : callsToOtherModules(*F)) {
        Call->setIsNoInline();
        Changed = true;
      }

  // Or it has the whole-wave code, and no debug information of its own.
  if (isForLTO(M))
    for (Function &F : M)
      if (!F.isDeclaration() &&
          (Target.isExposed(F) || !callsToOtherModules(F).empty()))
        AtRisk.insert(&F);
  addCallers(AtRisk);
  return dropDebugValues(std::move(AtRisk)) || Changed;
}

bool amdgpu::avoidBackEndFaults(Module &M, const Platform &Target) {
  bool Changed = false;
  if (isPresent(Fault::RowsTakenForWholeWaves))
    Changed |= avoidMisjudgedRows(M, Target);
  if (isPresent(Fault::DPPInReversedOperation))
    Changed |= avoidReversedDPP(M);
  if (isPresent(Fault::WholeWaveRegistersRunOut))
    Changed |= separateWholeWaveCode(M);
  if (isPresent(Fault::DebugValueInWholeWave))
    Changed |= keepDebugValuesFromWholeWaveCode(M, Target);
  return Changed;
}
