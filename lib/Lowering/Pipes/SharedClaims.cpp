//===- SharedClaims.cpp - One copy of a pipe claim for many calls ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/SharedClaims.h"
#include "Lowering/Remarks.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumSharedClaims,
          "Number of pipe claims that became calls of shared code");

constexpr size_t MaxClaimsInPlace = 64;
/// Sixteen registers.
constexpr uint64_t MaxPacketBytesByValue = 64;

/// A private packet goes to the helper and back as this type, so that it can
/// stay in registers. Null for any other.
static Type *packetValueTypeOf(const Builtin &Claim) {
  uint64_t Bytes = Claim.PacketSize.value_or(0);
  if (Claim.Op != Operation::PipeAccess || !Bytes ||
      Bytes > MaxPacketBytesByValue ||
      !isa<AllocaInst>(getUnderlyingObject(Claim.operand(Role::Pointer))))
    return nullptr;
  return Type::getIntNTy(Claim.Call->getContext(), 8 * Bytes);
}

/// The helper takes the builtin's arguments, and returns its result. If there
/// is a \p Packet type, that replaces the pointer and joins the result.
static Function *createHelper(const Builtin &Claim, Type *Packet) {
  CallBase &Model = *Claim.Call;
  Function &Caller = *Model.getFunction();
  LLVMContext &Context = Caller.getContext();
  SmallVector<Type *> Parameters(Model.getFunctionType()->params());
  Type *Result = Model.getType();
  if (Packet) {
    Parameters[Claim.use(Role::Pointer)->getOperandNo()] = Packet;
    Result = StructType::get(Result, Packet);
  }
  Function *Helper = Function::Create(
      FunctionType::get(Result, Parameters, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, "wavelower." + Claim.Name,
      Caller.getParent());
  for (StringRef Name : {"target-cpu", "target-features"})
    if (Caller.hasFnAttribute(Name))
      Helper->addFnAttr(Caller.getFnAttribute(Name));
  for (Attribute::AttrKind Kind : {Attribute::NoInline, Attribute::Convergent,
                                   Attribute::NoUnwind, Attribute::NoRecurse})
    Helper->addFnAttr(Kind);

  IRBuilder<> B(BasicBlock::Create(Context, "", Helper));
  SmallVector<Value *> Arguments(make_pointer_range(Helper->args()));
  for (Role R : {Role::PacketSize, Role::PacketAlign})
    if (isa_and_nonnull<Constant>(Claim.operand(R)))
      Arguments[Claim.use(R)->getOperandNo()] = Claim.operand(R);
  AllocaInst *Slot = nullptr;
  if (Packet) {
    Value *&Pointer = Arguments[Claim.use(Role::Pointer)->getOperandNo()];
    Slot = B.CreateAlloca(Packet);
    Slot->setAlignment(std::max(Slot->getAlign(), Claim.PacketAlign));
    B.CreateStore(Pointer, Slot);
    Pointer =
        B.CreateAddrSpaceCast(Slot, Claim.operand(Role::Pointer)->getType());
  }
  CallInst *Inner = B.CreateCall(Model.getFunctionType(),
                                 Model.getCalledOperand(), Arguments);
  Inner->setCallingConv(Model.getCallingConv());
  if (!Packet) {
    B.CreateRet(Result->isVoidTy() ? nullptr : Inner);
    return Helper;
  }
  Value *Both[] = {Inner, B.CreateLoad(Packet, Slot)};
  B.CreateAggregateRet(Both, std::size(Both));
  return Helper;
}

static void callHelper(const Builtin &Claim, Function &Helper, Type *Packet) {
  IRBuilder<> B(Claim.Call);
  SmallVector<Value *> Arguments(Claim.Call->args());
  Value *Pointer = Claim.operand(Role::Pointer);
  if (Packet)
    Arguments[Claim.use(Role::Pointer)->getOperandNo()] =
        B.CreateAlignedLoad(Packet, Pointer, Claim.PacketAlign);
  Value *Result = B.CreateCall(&Helper, Arguments);
  if (Packet && Claim.End == PipeEnd::Read)
    B.CreateAlignedStore(B.CreateExtractValue(Result, 1), Pointer,
                         Claim.PacketAlign);
  Claim.Call->replaceAllUsesWith(Packet ? B.CreateExtractValue(Result, 0)
                                        : Result);

  Remarks Notes(B.getContext());
  Notes.setForm(Claim,
                "a call of code that its function's many pipe calls share");
  Notes.emit(Claim);
  ++NumSharedClaims;
  Claim.Call->eraseFromParent();
}

static std::vector<Builtin>
findClaims(Function &F, const BuiltinFunctions &Builtins, const Options &Opts) {
  std::vector<Builtin> Claims;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    const BuiltinSymbol *Symbol = Call ? Builtins.calledBy(*Call) : nullptr;
    if (!Symbol || Symbol->meaning().family() != Family::Pipes ||
        !Symbol->meaning().needsWave() ||
        Symbol->meaning().Among != Scope::WorkItem ||
        Call->hasOperandBundles() || Call->isMustTailCall())
      continue;
    // An invalid call stays, so that it is reported.
    if (std::optional<Builtin> Claim = expectedToOptional(
            Symbol->describe(*Call, Opts, /*IsLastChance=*/true)))
      Claims.push_back(std::move(*Claim));
  }
  return Claims;
}

FunctionSet wavelower::shareClaims(const BuiltinFunctions &Builtins,
                                   const Options &Opts) {
  FunctionSet Changed;
  // A claim for the whole group needs to see the kernel around it.
  if (Opts.GroupClaim)
    return Changed;
  for (Function *F : Builtins.callers()) {
    std::vector<Builtin> Claims = findClaims(*F, Builtins, Opts);
    if (Claims.size() <= MaxClaimsInPlace)
      continue;
    Changed.insert(F);
    std::map<
        std::tuple<Value *, Type *, Type *, std::optional<uint64_t>, Align>,
        Function *>
        Helpers;
    for (const Builtin &Claim : Claims) {
      Type *Packet = packetValueTypeOf(Claim);
      Function *&Helper = Helpers[{Claim.Call->getCalledOperand(),
                                   Claim.Call->getFunctionType(), Packet,
                                   Claim.PacketSize, Claim.PacketAlign}];
      if (!Helper)
        Helper = createHelper(Claim, Packet);
      callHelper(Claim, *Helper, Packet);
    }
  }
  return Changed;
}
