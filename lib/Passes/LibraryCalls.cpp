//===- LibraryCalls.cpp - Takes calls over from ROCm's library in HIP -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/LibraryCalls.h"
#include "Analysis/Exemptions.h"
#include "Analysis/Uniformity.h"
#include "Passes/Adoption.h"
#include "Support/ControlFlow.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

/// Names a function that returns its argument, and marks the fences beside it.
constexpr StringLiteral Scaffold = "wavelower.scaffold";
/// The two copies of a library function that wait for its calls. LLVM makes the
/// second one cheaper, as it does the code of a kernel with that attribute.
constexpr StringLiteral ForAnyCaller = "wavelower.fallback.",
                        ForWholeGroups = "wavelower.fallback.whole.",
                        WholeGroups = "uniform-work-group-size";

static void remarkKept(const CallBase &Call, StringRef Reason) {
  OptimizationRemarkEmitter(Call.getFunction()).emit([&] {
    return OptimizationRemarkMissed(DEBUG_TYPE, "LibraryCallKept", &Call)
           << "a block vote keeps the library's code: " << Reason;
  });
}

static FunctionSet findLibraryFunctions(Module &M, const Options &Opts) {
  FunctionSet Found;
  Type *Int = Type::getInt32Ty(M.getContext());
  for (Function &F : M) {
    // A declaration has no code to fall back on.
    if (!F.hasLocalLinkage() ||
        F.getFunctionType() != FunctionType::get(Int, Int, /*isVarArg=*/false))
      continue;
    std::optional<BuiltinSymbol> Symbol =
        BuiltinSymbol::recognize(F.getName(), /*InOffload=*/true);
    if (Symbol && Symbol->meaning().MimicsLibrary && Symbol->isSelected(Opts))
      Found.insert(&F);
  }
  return Found;
}

/// The functions that inlining may bring together with float arithmetic.
static FunctionSet findNeighboursOfFloats(Module &M) {
  FunctionSet Found;
  for (Function &F : M)
    if (any_of(instructions(F), [](Instruction &I) {
          return I.isBinaryOp() && I.getType()->isFPOrFPVectorTy();
        }))
      Found.insert(&F);
  addCallers(Found);
  addCallees(Found);
  return Found;
}

static const CallBase *findCallInLoop(Function &F, const FunctionSet &Callees) {
  for (auto Blocks = scc_begin(&F); !Blocks.isAtEnd(); ++Blocks)
    if (Blocks.hasCycle())
      for (BasicBlock *Block : *Blocks)
        for (Instruction &I : *Block)
          if (auto *Call = dyn_cast<CallBase>(&I);
              Call && Callees.contains(calleeOf(*Call)))
            return Call;
  return nullptr;
}

/// The functions whose calls stay as they are. A loop's size decides whether it
/// is unrolled, and that whether one round's product fuses with the next one's
/// sum.
static FunctionSet findUntouchable(Module &M, FunctionSet Reaching) {
  addCallers(Reaching);
  FunctionSet Untouchable = findExemptFunctions(M),
              NearFloats = findNeighboursOfFloats(M);
  for (Function *F : Reaching) {
    if (F->hasOptNone()) {
      Untouchable.insert(F);
    } else if (NearFloats.contains(F)) {
      if (const CallBase *Call = findCallInLoop(*F, Reaching)) {
        remarkKept(*Call, "it is in a loop of a kernel with float arithmetic, "
                          "whose rounding could change");
        Untouchable.insert(F);
      }
    }
  }
  addCallees(Untouchable);
  return Untouchable;
}

static Function *cloneAs(Function &F, const Twine &Name) {
  ValueToValueMapTy Unused;
  Function *Copy = CloneFunction(&F, Unused);
  Copy->setName(Name);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  return Copy;
}

/// All kernels reach the library through the same small functions of HIP's
/// header. This gives the kernels that may change a copy of their own.
static void separateWrappers(Function &Library,
                             const FunctionSet &Untouchable) {
  FunctionSet Wrappers;
  for (CallBase *Call : callsTo(Library))
    if (Function *F = Call->getFunction();
        Untouchable.contains(F) && F->size() == 1 && !F->isInterposable() &&
        F->hasFnAttribute(Attribute::InlineHint) && !F->hasOptNone())
      Wrappers.insert(F);
  for (Function *Wrapper : Wrappers) {
    Function *Copy = nullptr;
    for (CallBase *Call : callsTo(*Wrapper)) {
      if (Untouchable.contains(Call->getFunction()))
        continue;
      if (!Copy)
        Copy = cloneAs(*Wrapper, "wavelower." + Wrapper->getName());
      Call->setCalledOperand(Copy);
    }
  }
}

static Function *declareLike(Function &Library, const Twine &Name) {
  Module &M = *Library.getParent();
  auto *F = cast<Function>(
      M.getOrInsertFunction(Name.str(), Library.getFunctionType()).getCallee());
  for (Attribute::AttrKind Kind :
       {Attribute::Convergent, Attribute::NoUnwind, Attribute::WillReturn})
    F->addFnAttr(Kind);
  return F;
}

/// The optimiser has to treat what is around the call as it would around the
/// library's code. That has fences, which unlike a call also order accesses
/// through restrict pointers. And it ends a basic block, which decides the
/// order of a sum's operands, and so which product fuses with it.
static void replaceByStandIn(CallBase &Call, Function &StandIn,
                             Platform &Target) {
  IRBuilder<> B(&Call);
  Function *Opaque = declareLike(StandIn, Scaffold);
  auto Fence = [&] {
    Target.createMemory(B, MemoryKind::Default)
        ->fence({AtomicOrdering::AcquireRelease,
                 Scope::WorkGroup,
                 {/*Local=*/true, /*Global=*/true}});
    Call.getPrevNode()->setMetadata(Scaffold, MDNode::get(B.getContext(), {}));
  };
  // With a call on either side, no fence is merged with one of the user's.
  Value *Operand = B.CreateCall(Opaque, Call.getArgOperand(0));
  Fence();
  Value *Result = B.CreateCall(&StandIn, Operand);
  emitIf(B, B.CreateIsNull(Result), [&] { B.CreateCall(Opaque, Result); });
  Fence();
  Call.replaceAllUsesWith(B.CreateCall(Opaque, Result));
  Call.eraseFromParent();
}

bool wavelower::insertStandIns(Module &M, Platform &Target,
                               const Options &Opts) {
  if (!Opts.Idioms || M.getFunction(Scaffold))
    return false;
  FunctionSet Libraries = findLibraryFunctions(M, Opts);
  if (Libraries.empty())
    return false;
  FunctionSet Untouchable = findUntouchable(M, Libraries);
  SmallVector<GlobalValue *> Fallbacks;
  for (Function *Library : Libraries) {
    separateWrappers(*Library, Untouchable);
    SmallVector<CallBase *> Calls = callsTo(*Library);
    erase_if(Calls, [&](CallBase *Call) {
      return Untouchable.contains(Call->getFunction()) ||
             !isa<CallInst>(Call) || Call->hasOperandBundles() ||
             Call->getCalledFunction() != Library;
    });
    if (Calls.empty())
      continue;
    StringRef Name = Library->getName();
    Function *StandIn = declareLike(*Library, StandInPrefix + Name);
    for (CallBase *Call : Calls)
      replaceByStandIn(*Call, *StandIn, Target);
    Function *Whole = cloneAs(*Library, ForWholeGroups + Name);
    Whole->addFnAttr(WholeGroups, "true");
    Fallbacks.append({Whole, cloneAs(*Library, ForAnyCaller + Name)});
  }
  if (Fallbacks.empty())
    return false;
  appendToCompilerUsed(M, Fallbacks);
  return true;
}

static void removeScaffold(Function &Opaque) {
  FunctionSet Users;
  for (CallBase *Call : callsTo(Opaque)) {
    Users.insert(Call->getFunction());
    Call->replaceAllUsesWith(Call->getArgOperand(0));
    Call->eraseFromParent();
  }
  Opaque.eraseFromParent();
  for (Function *F : Users)
    for (Instruction &I : make_early_inc_range(instructions(*F)))
      if (isa<FenceInst>(I) && I.hasMetadata(Scaffold))
        I.eraseFromParent();
}

static std::vector<Builtin> findStandIns(Function &F,
                                         const BuiltinFunctions &Builtins,
                                         const Options &Opts) {
  std::vector<Builtin> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (const BuiltinSymbol *Symbol = Builtins.calledBy(*Call);
          Symbol && Symbol->meaning().MimicsLibrary)
        Calls.push_back(
            cantFail(Symbol->describe(*Call, Opts, /*IsLastChance=*/true)));
  return Calls;
}

static void fallBack(const Builtin &StandIn, StringRef Reason,
                     const Platform &Target) {
  CallBase &Call = *StandIn.Call;
  Function &F = *Call.getFunction();
  remarkKept(Call, Reason);
  bool IsWhole = Target.isKernel(F) && Target.groupShapeOf(F).NeverShort;
  Function *Copy = F.getParent()->getFunction(
      ((IsWhole ? ForWholeGroups : ForAnyCaller) + StandIn.Name).str());
  Call.setCalledFunction(Copy);
  Call.setCallingConv(Copy->getCallingConv());
  InlineFunctionInfo Unused;
  InlineFunction(Call, Unused);
}

/// Why \p Calls, all those of one function, cannot be lowered; or nothing.
static StringRef findObstacle(ArrayRef<Builtin> Calls, Platform &Target,
                              const KernelFacts &Facts) {
  Function &F = *Calls.front().Call->getFunction();
  IRBuilder<> B(F.getContext());
  if (errorToBool(Target.createWave(B, F).takeError()))
    return "the chip is not supported";
  // With threads missing, the library's results follow no rule that we could.
  SmallVector<const Builtin *> Pointers(make_pointer_range(Calls));
  if (!all_of(analyzeUniformity(F, Pointers, Target, Facts),
              [](const CallFacts &Known) { return Known.ReachedByAll; }))
    return "some threads of the block may not reach a vote in this function";
  return "";
}

static void eraseFallbacks(Module &M) {
  SetVector<GlobalValue *> Fallbacks;
  for (Function &F : M)
    if (F.getName().starts_with(ForAnyCaller))
      Fallbacks.insert(&F);
  removeFromUsedLists(M, [&](Constant *C) {
    return Fallbacks.contains(dyn_cast<GlobalValue>(C));
  });
  eraseDeadGlobals(std::move(Fallbacks));
}

/// The functions that have the library's local memory, to which ours would add.
static FunctionSet findUsersOfLibraryScratch(Module &M) {
  FunctionSet Users;
  if (GlobalVariable *Scratch = M.getNamedGlobal("__scratch_lds"))
    addUsers(*Scratch, Users);
  addCallers(Users);
  return Users;
}

bool wavelower::settleStandIns(Module &M, Platform &Target,
                               const Options &Opts) {
  if (none_of(
          M, [](Function &F) { return F.getName().starts_with(ForAnyCaller); }))
    return false;
  if (Function *Opaque = M.getFunction(Scaffold))
    removeScaffold(*Opaque);

  BuiltinFunctions Builtins(M, Opts);
  FunctionSet Callers = Builtins.callers();
  DenseMap<Function *, KernelFacts> Facts =
      deriveKernelFacts(Callers, Builtins, Target);
  for (Function *F : Callers) {
    std::vector<Builtin> Calls = findStandIns(*F, Builtins, Opts);
    StringRef Obstacle =
        Calls.empty() ? "" : findObstacle(Calls, Target, Facts.lookup(F));
    if (!Obstacle.empty())
      for (const Builtin &Call : Calls)
        fallBack(Call, Obstacle, Target);
  }
  for (Function *F : findUsersOfLibraryScratch(M))
    for (const Builtin &Call : findStandIns(*F, Builtins, Opts))
      fallBack(Call, "the kernel has the library's local memory anyway",
               Target);
  eraseUnusedBuiltins(std::move(Builtins));
  eraseFallbacks(M);
  return true;
}
