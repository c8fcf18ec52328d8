//===- AddressSpaces.cpp - From SPIR's pointers to AMDGPU's ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// In SPIR every pointer has 64 bits and null is 0, and the module's offsets and
// sizes have that built in. AMDGPU's local and private pointers have 32 bits,
// and null is -1. So both become flat pointers, which are like SPIR's. Only
// variables and function signatures get the narrow spaces, with a cast, and
// InferAddressSpaces works from those to make the accesses narrow again.
//
// NVPTX has the same numbers for the spaces that remain.

#include "SPIRV/AddressSpaces.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// The last three are Intel's refinements of global memory.
enum SpirSpace : unsigned {
  SpirPrivate,
  SpirGlobal,
  SpirConstant,
  SpirLocal,
  SpirGeneric,
  SpirDevice,
  SpirHost,
  SpirInput
};

/// The types of values, in registers and in memory.
class ValueTypes : public ValueMapTypeRemapper {
public:
  Type *remapType(Type *Ty) override {
    if (Type *Known = Mapped.lookup(Ty))
      return Known;
    Type *New = convert(Ty);
    return Mapped[Ty] = New;
  }

  unsigned ConstantSpace = AMDGPUAS::CONSTANT_ADDRESS;
  std::optional<unsigned> UnknownSpace;

private:
  Type *convert(Type *Ty);
  unsigned convertSpace(unsigned Space);

  DenseMap<Type *, Type *> Mapped;
};

class Converter : ValueMaterializer {
public:
  explicit Converter(Module &M)
      : M(M), B(M.getContext()),
        IsForNVPTX(Triple(M.getTargetTriple()).isNVPTX()),
        StackSpace(M.getDataLayout().getAllocaAddrSpace()) {
    // PTX cannot point to a buffer as constant.
    if (IsForNVPTX)
      Types.ConstantSpace = AMDGPUAS::GLOBAL_ADDRESS;
  }
  Error run();

private:
  Value *materialize(Value *V) override;
  /// A new one each time, because materialize() must not re-enter its caller.
  ValueMapper mapper() {
    return {Values, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs,
            &Types, this};
  }

  Type *exactType(Type *Ty);
  FunctionType *signature(FunctionType *Ty, unsigned ByValueSpace,
                          function_ref<bool(unsigned)> IsByValue);
  GlobalVariable *declare(GlobalVariable &Old);
  void convertAttributes(Argument &A, bool TakesReferences);
  Function *declare(Function &Old);
  void moveBody(Function &Old, Function &New);
  Value *receive(Argument &Old, Argument &New);
  void convert(Instruction &I);
  void castOperands(CallBase &Call, FunctionType *Signature);
  void castResult(Instruction &I, Type *Produced);

  Module &M;
  IRBuilder<> B;
  bool IsForNVPTX;
  unsigned StackSpace;
  ValueTypes Types;
  ValueToValueMapTy Values;
  /// HIP's modules may call AMDGPU's, whose types are AMDGPU's already.
  SmallPtrSet<const Value *, 8> TargetIntrinsics;
};
} // namespace

unsigned ValueTypes::convertSpace(unsigned Space) {
  if (is_contained({SpirPrivate, SpirLocal, SpirGeneric}, Space))
    return AMDGPUAS::FLAT_ADDRESS;
  if (Space > SpirInput)
    UnknownSpace = Space;
  return Space == SpirConstant ? ConstantSpace
                               : unsigned(AMDGPUAS::GLOBAL_ADDRESS);
}

Type *ValueTypes::convert(Type *Ty) {
  LLVMContext &Context = Ty->getContext();
  if (Ty->isPointerTy())
    return PointerType::get(Context,
                            convertSpace(Ty->getPointerAddressSpace()));
  // Pipes, reservations and events, from LLVM 17 on.
  if (Ty->isTargetExtTy())
    return PointerType::get(Context, Ty->getTargetExtName() == "spirv.Event"
                                         ? AMDGPUAS::FLAT_ADDRESS
                                         : AMDGPUAS::GLOBAL_ADDRESS);

  SmallVector<Type *> Parts;
  for (Type *Part : Ty->subtypes())
    Parts.push_back(remapType(Part));
  if (Ty->subtypes().equals(Parts))
    return Ty;
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(Parts.front(), Array->getNumElements());
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return VectorType::get(Parts.front(), Vector);
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return StructType::get(Context, Parts, Struct->isPacked());
  return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                           Ty->isFunctionVarArg());
}

/// A constant cast may now be from a space to itself, which is not valid.
Value *Converter::materialize(Value *V) {
  auto *Cast = dyn_cast<ConstantExpr>(V);
  if (!Cast || Cast->getOpcode() != Instruction::AddrSpaceCast)
    return nullptr;
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      mapper().mapConstant(*Cast->getOperand(0)),
      Types.remapType(Cast->getType()));
}

/// A private pointer is never exact, as older translators also use its type for
/// reservations and events.
Type *Converter::exactType(Type *Ty) {
  return Ty == B.getPtrTy(SpirLocal) ? B.getPtrTy(AMDGPUAS::LOCAL_ADDRESS)
                                     : Types.remapType(Ty);
}

FunctionType *Converter::signature(FunctionType *Ty, unsigned ByValueSpace,
                                   function_ref<bool(unsigned)> IsByValue) {
  SmallVector<Type *> Parameters;
  for (auto [I, Parameter] : enumerate(Ty->params()))
    Parameters.push_back(IsByValue(I) ? B.getPtrTy(ByValueSpace)
                                      : exactType(Parameter));
  return FunctionType::get(exactType(Ty->getReturnType()), Parameters,
                           Ty->isVarArg());
}

GlobalVariable *Converter::declare(GlobalVariable &Old) {
  unsigned Space = exactType(Old.getType())->getPointerAddressSpace();
  if (Space == AMDGPUAS::FLAT_ADDRESS && !Old.hasAppendingLinkage())
    Space = AMDGPUAS::GLOBAL_ADDRESS;
  auto *New = new GlobalVariable(M, Types.remapType(Old.getValueType()),
                                 Old.isConstant(), Old.getLinkage(), nullptr,
                                 "", nullptr, Old.getThreadLocalMode(), Space);
  New->takeName(&Old);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  Values[&Old] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      New, Types.remapType(Old.getType()));
  return New;
}

void Converter::convertAttributes(Argument &A, bool TakesReferences) {
  AttributeSet Old = A.getParent()->getAttributes().getParamAttrs(A.getArgNo());
  AttrBuilder New(M.getContext());
  if (TakesReferences && A.hasByValAttr()) {
    // The others describe what the kernel does with its copy.
    New.addByRefAttr(Types.remapType(A.getParamByValType()));
    New.addAlignmentAttr(A.getParamAlign());
  } else {
    for (Attribute Each : Old)
      New.addAttribute(
          Each.isTypeAttribute()
              ? Each.getWithNewType(M.getContext(),
                                    Types.remapType(Each.getValueAsType()))
              : Each);
    if (A.hasByValAttr())
      New.removeAttribute(Attribute::NonNull);
  }
  A.removeAttrs(Old);
  A.addAttrs(New);
}

Function *Converter::declare(Function &Old) {
  bool TakesReferences =
      Old.getCallingConv() == CallingConv::SPIR_KERNEL && !IsForNVPTX;
  FunctionType *Ty =
      Old.isTargetIntrinsic()
          ? Old.getFunctionType()
          : signature(
                Old.getFunctionType(),
                TakesReferences ? Types.ConstantSpace : StackSpace,
                [&](unsigned I) { return Old.getArg(I)->hasByValAttr(); });
  if (Old.isTargetIntrinsic())
    TargetIntrinsics.insert(&Old);
  // An intrinsic is known as one by the name that it is created with.
  std::string Name(Old.getName());
  Old.setName("");
  Function *New = Function::Create(Ty, Old.getLinkage(), 0, Name, &M);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  Old.clearMetadata();

  for (Argument &A : New->args())
    convertAttributes(A, TakesReferences);
  Values[&Old] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      New, Types.remapType(Old.getType()));
  return New;
}

/// What the body is to use for \p Old.
Value *Converter::receive(Argument &Old, Argument &New) {
  New.takeName(&Old);
  Value *Received = &New;
  if (Old.hasByValAttr() && New.hasByRefAttr()) {
    // A kernel may change its copy, and the argument segment is read-only.
    AllocaInst *Copy = B.CreateAlloca(New.getParamByRefType());
    Copy->setAlignment(
        std::max(Copy->getAlign(), New.getParamAlign().valueOrOne()));
    B.CreateMemCpy(
        Copy, Copy->getAlign(), &New, New.getParamAlign(),
        M.getDataLayout().getTypeAllocSize(Copy->getAllocatedType()));
    Received = Copy;
  }
  return B.CreateAddrSpaceCast(Received, Types.remapType(Old.getType()));
}

/// Makes \p I yield a \p Produced, and its users still get the type that it
/// has.
void Converter::castResult(Instruction &I, Type *Produced) {
  Type *Wanted = I.getType();
  if (Wanted == Produced)
    return;
  I.mutateType(Produced);
  B.SetInsertPoint(*I.getInsertionPointAfterDef());
  Value *Cast = B.CreateAddrSpaceCast(&I, Wanted);
  for (Use &U : make_early_inc_range(I.uses()))
    if (U.getUser() != Cast)
      U.set(Cast);
}

void Converter::castOperands(CallBase &Call, FunctionType *Signature) {
  B.SetInsertPoint(&Call);
  for (auto [Operand, Ty] : zip(Call.args(), Signature->params()))
    Operand.set(B.CreateAddrSpaceCast(Operand, Ty));
  // 0 is a valid private address.
  for (unsigned I = 0; I < Call.arg_size(); ++I)
    if (Call.isByValArgument(I))
      Call.removeParamAttr(I, Attribute::NonNull);
  castResult(Call, Signature->getReturnType());
  Call.mutateFunctionType(Signature);
}

/// Adds or removes the casts around \p I, whose operands have their new types.
void Converter::convert(Instruction &I) {
  B.SetInsertPoint(&I);
  if (isa<AllocaInst>(I)) {
    castResult(I, B.getPtrTy(StackSpace));
  } else if (isa<ReturnInst>(I) && I.getNumOperands()) {
    I.setOperand(0, B.CreateAddrSpaceCast(I.getOperand(0),
                                          I.getFunction()->getReturnType()));
  } else if (isa<CastInst>(I) && I.getType() == I.getOperand(0)->getType()) {
    I.replaceAllUsesWith(I.getOperand(0));
    I.eraseFromParent();
  }
}

/// A lifetime marker must name the alloca itself, not a cast of it.
static void replaceLifetimeMarker(IntrinsicInst &Marker) {
  IRBuilder<> B(&Marker);
  Value *Object = Marker.getArgOperand(Marker.arg_size() - 1);
  if (auto *Alloca = dyn_cast<AllocaInst>(Object->stripPointerCasts())) {
    if (Marker.getIntrinsicID() == Intrinsic::lifetime_start)
      B.CreateLifetimeStart(Alloca);
    else
      B.CreateLifetimeEnd(Alloca);
  }
  Marker.eraseFromParent();
}

void Converter::moveBody(Function &Old, Function &New) {
  New.splice(New.begin(), &Old);
  // Listed now, because what is added from here on has the new types already.
  SmallVector<Instruction *> Body(make_pointer_range(instructions(New)));
  B.SetInsertPointPastAllocas(&New);
  B.SetCurrentDebugLocation({});
  for (auto [From, To] : zip_equal(Old.args(), New.args()))
    Values[&From] = receive(From, To);

  SmallVector<std::pair<CallBase *, FunctionType *>> Calls;
  ValueMapper Mapper = mapper();
  for (Instruction *I : Body) {
    if (auto *Call = dyn_cast<CallBase>(I))
      Calls.emplace_back(
          Call,
          TargetIntrinsics.contains(Call->getCalledOperand())
              ? Call->getFunctionType()
              : signature(Call->getFunctionType(), StackSpace, [&](unsigned N) {
                  return Call->isByValArgument(N);
                }));
    Mapper.remapInstruction(*I);
    Mapper.remapDbgRecordRange(&M, I->getDbgRecordRange());
  }
  for (Instruction *I : Body)
    convert(*I);
  for (auto [Call, Signature] : Calls) {
    castOperands(*Call, Signature);
    if (Call->isLifetimeStartOrEnd())
      replaceLifetimeMarker(cast<IntrinsicInst>(*Call));
  }
}

/// An intrinsic's name includes the address spaces of its operands.
static void renameIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.isIntrinsic())
      continue;
    if (std::optional<Function *> Renamed =
            Intrinsic::remangleIntrinsicFunction(&F))
      F.replaceAllUsesWith(*Renamed);
    if (F.use_empty())
      F.eraseFromParent();
  }
}

Error Converter::run() {
  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> Variables;
  SmallVector<std::pair<Function *, Function *>> Functions;
  for (GlobalVariable *Old : to_vector(make_pointer_range(M.globals())))
    Variables.emplace_back(Old, declare(*Old));
  for (Function *Old : to_vector(make_pointer_range(M)))
    Functions.emplace_back(Old, declare(*Old));

  for (auto [Old, New] : Variables)
    if (Old->hasInitializer()) {
      New->setInitializer(mapper().mapConstant(*Old->getInitializer()));
      Old->setInitializer(nullptr);
    }
  for (auto [Old, New] : Functions)
    if (!Old->empty())
      moveBody(*Old, *New);

  // Metadata is all that can still refer to the old ones.
  for (auto [Old, New] : Functions) {
    Old->removeDeadConstantUsers();
    if (Old->getType() == New->getType())
      Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
  for (GlobalVariable *Old : make_first_range(Variables)) {
    Old->removeDeadConstantUsers();
    Old->eraseFromParent();
  }
  renameIntrinsics(M);

  if (Types.UnknownSpace)
    return createStringError("address space " + Twine(*Types.UnknownSpace) +
                             " has no counterpart on " +
                             (IsForNVPTX ? "NVPTX" : "AMDGPU"));
  return Error::success();
}

Error wavelower::convertAddressSpaces(Module &M) { return Converter(M).run(); }
