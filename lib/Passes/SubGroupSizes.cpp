//===- SubGroupSizes.cpp - Gives kernels the sub-groups they require ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/SubGroupSizes.h"
#include "Analysis/BuiltinFunctions.h"
#include "Support/Diagnostics.h"
#include "Support/Mangling.h"
#include "Support/SubGroupSize.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// What a kernel reaches that cannot follow it to another size.
struct Obstacles {
  /// The names of a function of another file, of a builtin that the options
  /// leave to a library, and of a function that has the wave size built in.
  std::string Foreign, Skipped, Fixed;
};
} // namespace

static bool canCopy(const Function &F) {
  return !F.isDeclaration() && !F.isInterposable();
}

static Obstacles findObstacles(Function &Kernel, const Platform &Target,
                               const Options &Opts) {
  FunctionSet Reached;
  Reached.insert(&Kernel);
  addCallees(Reached);
  Obstacles Found;
  for (Function *F : Reached)
    for (Instruction &I : instructions(*F)) {
      if (Target.assumesWaveSize(I))
        Found.Fixed = displayNameOf(F->getName());
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? calleeOf(*Call) : nullptr;
      if (!Callee || Callee->isIntrinsic() || isUsersOwn(*Callee))
        continue;
      if (auto Symbol = BuiltinSymbol::recognize(Callee->getName())) {
        if (Symbol->meaning().needsWave() && !Symbol->isSelected(Opts, *Call))
          Found.Skipped = Symbol->name();
      } else if (!canCopy(*Callee)) {
        Found.Foreign = displayNameOf(Callee->getName());
      }
    }
  return Found;
}

static Expected<unsigned> waveSizeOf(Function &F, Platform &Target) {
  IRBuilder<> B(F.getContext());
  Expected<std::unique_ptr<WaveEmitter>> Wave = Target.createWave(B, F);
  if (!Wave)
    return Wave.takeError();
  return (*Wave)->size();
}

static Error settle(Function &Kernel, uint64_t Size, Platform &Target,
                    const Options &Opts) {
  if (!is_contained({8U, 16U, 32U, 64U}, Size))
    return createStringError("the sizes are 8, 16, 32 and 64");
  Expected<unsigned> WaveSize = waveSizeOf(Kernel, Target);
  if (!WaveSize || *WaveSize == Size)
    return WaveSize.takeError();
  bool HasSuchWaves = Target.hasWavesOf(Kernel, Size);
  if (Size > *WaveSize && !HasSuchWaves)
    return createStringError("the chip's waves have " + Twine(*WaveSize) +
                             " lanes");

  auto [Foreign, Skipped, Fixed] = findObstacles(Kernel, Target, Opts);
  if (!Skipped.empty())
    return createStringError("the options leave " + Skipped + " to a library");
  if (HasSuchWaves && Foreign.empty() && Fixed.empty())
    Target.setWaveSize(Kernel, Size);
  else if (Size > *WaveSize)
    return createStringError("'" + (Fixed.empty() ? Foreign : Fixed) +
                             "' is for waves of " + Twine(*WaveSize) +
                             "; compile all files with -mwavefrontsize64");
  else if (!Foreign.empty())
    reportWarning(Kernel, {},
                  "it requires sub-groups of " + Twine(Size) + ", which '" +
                      Foreign +
                      "' of another file will not have; if that uses "
                      "sub-groups, define it in this file");
  setOwnSubGroupSize(Kernel, Size);
  return Error::success();
}

/// Makes each of \p Callers call only functions with its own sub-groups.
/// Returns whether any did not.
static bool copyCallees(FunctionSet Callers, Platform &Target) {
  DenseMap<std::tuple<Function *, unsigned, unsigned>, Function *> Copies;
  SetVector<GlobalValue *> Originals;
  for (size_t Next = 0; Next < Callers.size(); ++Next) {
    Function &Caller = *Callers[Next];
    unsigned Size = ownSubGroupSize(Caller),
             WaveSize =
                 expectedToOptional(waveSizeOf(Caller, Target)).value_or(0);
    for (Instruction &I : instructions(Caller)) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? calleeOf(*Call) : nullptr;
      if (!Callee || !canCopy(*Callee) || ownSubGroupSize(*Callee) == Size)
        continue;
      Function *&Copy = Copies[{Callee, Size, WaveSize}];
      if (!Copy) {
        ValueToValueMapTy Unused;
        Copy = CloneFunction(Callee, Unused);
        Copy->setLinkage(GlobalValue::InternalLinkage);
        Copy->setComdat(nullptr);
        Copy->setMetadata(RequiredSubGroupSize, nullptr);
        setOwnSubGroupSize(*Copy, Size);
        if (Target.hasWavesOf(*Copy, WaveSize))
          Target.setWaveSize(*Copy, WaveSize);
        Callers.insert(Copy);
        Originals.insert(Callee);
      }
      Call->setCalledOperand(Copy);
    }
  }
  eraseDeadGlobals(std::move(Originals));
  return !Copies.empty();
}

bool wavelower::settleSubGroupSizes(Module &M, Platform &Target,
                                    const Options &Opts) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.isDeclaration() || !Target.isKernel(F) || ownSubGroupSize(F))
      continue;
    std::optional<uint64_t> Size = requiredSubGroupSize(F);
    if (!Size)
      continue;
    if (Error E = settle(F, *Size, Target, Opts)) {
      reportError(F, {},
                  "cannot have sub-groups of " + Twine(*Size) + ": " +
                      toString(std::move(E)));
      // So that no later pass reports it again.
      F.setMetadata(RequiredSubGroupSize, nullptr);
      Changed = true;
    }
    Changed |= ownSubGroupSize(F) != 0;
  }

  // Also those of an earlier run, as a link may have defined their callees.
  FunctionSet Callers;
  for (Function &F : M) {
    if (!ownSubGroupSize(F))
      continue;
    Callers.insert(&F);
    // A kernel that calls this one lends it its own sub-groups.
    for (CallBase *Call : callsTo(F))
      Callers.insert(Call->getFunction());
  }
  return copyCallees(std::move(Callers), Target) || Changed;
}
