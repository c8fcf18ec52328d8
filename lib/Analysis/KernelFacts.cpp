//===- KernelFacts.cpp - What holds for all kernels that reach a call -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/KernelFacts.h"
#include "Analysis/BuiltinFunctions.h"
#include "Analysis/LocalMemory.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

static auto asTuple(const KernelFacts &F) {
  return std::tie(F.Shape.Size, F.Shape.MinItems, F.Shape.MaxItems,
                  F.Shape.NeverShort, F.MayReserve, F.HasKnownCallers,
                  F.MayPoll);
}

/// What holds in both cases.
static KernelFacts meet(KernelFacts A, const KernelFacts &B) {
  for (auto [Own, Other] : zip_equal(A.Shape.Size, B.Shape.Size))
    Own = Own == Other ? Own : 0;
  A.Shape.MinItems = std::min(A.Shape.MinItems, B.Shape.MinItems);
  A.Shape.MaxItems = std::max(A.Shape.MaxItems, B.Shape.MaxItems);
  A.Shape.NeverShort &= B.Shape.NeverShort;
  for (auto [Own, Other] : zip_equal(A.MayReserve, B.MayReserve))
    Own |= Other;
  A.HasKnownCallers &= B.HasKnownCallers;
  A.MayPoll |= B.MayPoll;
  return A;
}

/// OpenCL cannot store a pipe, so code elsewhere gets one only as an argument.
static bool mayPassPipeAway(const CallBase &Call, bool CanStorePipes) {
  Function *Callee = calleeOf(Call);
  if (Callee && (Callee->isIntrinsic() ||
                 (!Callee->isDeclaration() && !Callee->isInterposable())))
    return false;
  if (Call.onlyReadsMemory())
    return false;
  return (CanStorePipes && !Call.isInlineAsm()) ||
         any_of(Call.args(), [](const Use &Argument) {
           return Argument->getType()->isPointerTy();
         });
}

/// For each end, the functions that may make a reservation before they return.
static std::array<FunctionSet, 2>
findReservers(Module &M, const BuiltinFunctions &Builtins) {
  std::array<FunctionSet, 2> Reservers;
  bool CanStorePipes = languageOf(M) == Language::Offload;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      if (const BuiltinSymbol *Symbol = Builtins.calledBy(*Call)) {
        if (Symbol->meaning().Op == Operation::PipeReserve)
          Reservers[static_cast<size_t>(Symbol->meaning().End)].insert(&F);
      } else if (mayPassPipeAway(*Call, CanStorePipes)) {
        for (FunctionSet &AtEnd : Reservers)
          AtEnd.insert(&F);
      }
    }
  for (FunctionSet &AtEnd : Reservers)
    addCallers(AtEnd);
  return Reservers;
}

/// The functions that may read or write a packet in a loop before they return.
static FunctionSet findPollers(const BuiltinFunctions &Builtins) {
  FunctionSet Reaching, Pollers;
  for (const auto &[F, Symbol] : Builtins)
    if (Symbol.meaning().Op == Operation::PipeAccess)
      Reaching.insert(F);
  addCallers(Reaching);
  auto ReachesPipe = [&](Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && Reaching.contains(calleeOf(*Call));
  };
  for (Function *F : Reaching) {
    if (F->isDeclaration())
      continue;
    for (auto Part = scc_begin(F); !Part.isAtEnd(); ++Part)
      if (Part.hasCycle() && any_of(*Part, [&](BasicBlock *Block) {
            return any_of(*Block, ReachesPipe);
          }))
        Pollers.insert(F);
  }
  addCallers(Pollers);
  return Pollers;
}

/// \p Functions includes all callers of its members.
static SetVector<Argument *> findVaryingArguments(const FunctionSet &Functions,
                                                  const Platform &Target) {
  SetVector<Argument *> Varying;
  DenseMap<Argument *, SmallVector<Argument *, 1>> PassedOnTo;
  for (Function *F : Functions) {
    SmallVector<CallBase *> Calls = callsTo(*F);
    for (Argument &Parameter : F->args()) {
      if (Target.isExposed(*F)) {
        Varying.insert(&Parameter);
        continue;
      }
      for (CallBase *Call : Calls) {
        Value *Passed = Parameter.getArgNo() < Call->arg_size()
                            ? Call->getArgOperand(Parameter.getArgNo())
                            : nullptr;
        if (auto *Forwarded = dyn_cast_or_null<Argument>(Passed))
          PassedOnTo[Forwarded].push_back(&Parameter);
        else if (!isa_and_nonnull<Constant>(Passed))
          Varying.insert(&Parameter);
      }
    }
  }
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    for (Argument *Parameter : PassedOnTo.lookup(Varying[Next]))
      Varying.insert(Parameter);
  return Varying;
}

/// \p Functions includes all callers of its members.
static void addOwnLocalBytes(const FunctionSet &Functions,
                             const Platform &Target,
                             DenseMap<Function *, KernelFacts> &Facts) {
  Module &M = *Functions.front()->getParent();
  const DataLayout &Layout = M.getDataLayout();
  auto WithWorstPadding = [&](const GlobalVariable &V) {
    return Layout.getTypeAllocSize(V.getValueType()).getFixedValue() +
           Layout.getPreferredAlign(&V).value() - 1;
  };
  MapVector<Function *, uint64_t> Bytes =
      countLocalBytes(M, Target, WithWorstPadding);
  for (const FunctionSet &Connected : splitByCalls(Functions)) {
    uint64_t Most = 0;
    for (Function *F : Connected)
      Most = std::max(Most, Bytes.lookup(F));
    for (Function *F : Connected)
      Facts[F].OwnLocalBytes = Most;
  }
}

DenseMap<Function *, KernelFacts>
wavelower::deriveKernelFacts(FunctionSet Functions,
                             const BuiltinFunctions &Builtins,
                             const Platform &Target) {
  DenseMap<Function *, KernelFacts> Facts;
  if (Functions.empty())
    return Facts;
  std::array<FunctionSet, 2> Reservers =
      findReservers(*Functions.front()->getParent(), Builtins);
  FunctionSet Pollers = findPollers(Builtins);
  addCallers(Functions);

  DenseMap<Function *, FunctionSet> Callees;
  FunctionSet Changed;
  for (Function *F : Functions) {
    for (CallBase *Call : callsTo(*F))
      Callees[Call->getFunction()].insert(F);
    if (Target.isKernel(*F))
      Facts[F] = {Target.groupShapeOf(*F),
                  {Reservers[0].contains(F), Reservers[1].contains(F)},
                  /*HasKnownCallers=*/true,
                  Pollers.contains(F)};
    else if (Target.isExposed(*F))
      Facts[F] = {};
    else
      continue;
    Changed.insert(F);
  }

  while (!Changed.empty()) {
    Function *Caller = Changed.pop_back_val();
    KernelFacts Inherited = Facts.lookup(Caller);
    for (Function *Callee : Callees[Caller]) {
      auto [Entry, IsNew] = Facts.try_emplace(Callee, Inherited);
      KernelFacts Before =
          std::exchange(Entry->second, meet(Entry->second, Inherited));
      if (IsNew || asTuple(Before) != asTuple(Entry->second))
        Changed.insert(Callee);
    }
  }

  SetVector<Argument *> Varying = findVaryingArguments(Functions, Target);
  for (Function *F : Functions)
    for (Argument &Parameter : F->args())
      if (!Varying.contains(&Parameter))
        Facts[F].UniformArguments.insert(&Parameter);
  addOwnLocalBytes(Functions, Target, Facts);
  if (languageOf(*Functions.front()->getParent()) == Language::Offload)
    for (Function *F : Functions)
      Facts[F].IsOffload = true;
  return Facts;
}

void KernelFacts::print(raw_ostream &OS, const Function &F) const {
  OS << "  size:";
  for (unsigned Extent : Shape.Size)
    OS << ' ' << (Extent ? std::to_string(Extent) : "?");
  OS << "\n  work-items: " << Shape.MinItems << " to " << Shape.MaxItems
     << "\n  short groups: " << (Shape.NeverShort ? "never" : "possible")
     << "\n  callers: " << (HasKnownCallers ? "known" : "unknown")
     << "\n  may reserve:" << (mayReserve(PipeEnd::Read) ? " read" : "")
     << (mayReserve(PipeEnd::Write) ? " write" : "")
     << "\n  own local bytes: " << OwnLocalBytes << "\n  uniform arguments:";
  for (const Argument &Parameter : F.args())
    if (UniformArguments.contains(&Parameter))
      OS << ' ' << Parameter.getArgNo();
  OS << '\n';
}
