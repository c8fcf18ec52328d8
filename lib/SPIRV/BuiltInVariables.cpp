//===- BuiltInVariables.cpp - SPIR-V's queries as variables ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SPIRV/BuiltInVariables.h"
#include "Builtins/Recognizer.h"
#include "Support/Diagnostics.h"
#include "Support/Mangling.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// Sees a variable as an array of the query's results, one for each dimension.
class VariableRewriter {
public:
  VariableRewriter(GlobalVariable &Variable, FunctionType *QueryType);
  void rewriteUses(Value &Address, Value *Offset);

private:
  Value *readScalar(Type *Ty, Value *Offset);
  Value *read(Type *Ty, Value *Offset);
  bool canRead(Type *Ty) const;

  GlobalVariable &Variable;
  FunctionCallee Query;
  unsigned ResultBits;
  IRBuilder<> B;
};
} // namespace

VariableRewriter::VariableRewriter(GlobalVariable &Variable,
                                   FunctionType *QueryType)
    : Variable(Variable),
      ResultBits(QueryType->getReturnType()->getPrimitiveSizeInBits()),
      B(Variable.getContext()) {
  // Mangled as llvm-spirv does it, because the variable has the plain name.
  Query = Variable.getParent()->getOrInsertFunction(
      mangle(Variable.getName(), QueryType->getNumParams() ? "i" : "v"),
      QueryType);
}

/// The optimiser may have narrowed a load to a part of one result.
Value *VariableRewriter::readScalar(Type *Ty, Value *Offset) {
  Value *ResultBytes = B.getInt32(ResultBits / 8);
  SmallVector<Value *, 1> Dimension;
  if (Query.getFunctionType()->getNumParams())
    Dimension.push_back(B.CreateUDiv(Offset, ResultBytes));
  Value *Bits =
      B.CreateBitCast(B.CreateCall(Query, Dimension), B.getIntNTy(ResultBits));
  Value *Skipped = B.CreateShl(B.CreateURem(Offset, ResultBytes), 3);
  if (Skipped != B.getInt32(0))
    Bits = B.CreateLShr(Bits, B.CreateZExt(Skipped, Bits->getType()));
  return B.CreateZExtOrTrunc(Bits, Ty);
}

Value *VariableRewriter::read(Type *Ty, Value *Offset) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return readScalar(Ty, Offset);
  Value *Result = PoisonValue::get(Ty);
  for (unsigned I = 0; I < Vector->getNumElements(); ++I) {
    Value *Next =
        B.CreateAdd(Offset, B.getInt32(I * Ty->getScalarSizeInBits() / 8));
    Result =
        B.CreateInsertElement(Result, readScalar(Ty->getScalarType(), Next), I);
  }
  return Result;
}

bool VariableRewriter::canRead(Type *Ty) const {
  unsigned Bits = Ty->getScalarSizeInBits();
  return Ty->isIntOrIntVectorTy() && !Ty->isScalableTy() && Bits % 8 == 0 &&
         ResultBits % Bits == 0;
}

/// \p Address lies \p Offset bytes into the variable.
void VariableRewriter::rewriteUses(Value &Address, Value *Offset) {
  const DataLayout &DL = Variable.getParent()->getDataLayout();
  SmallSetVector<User *, 8> Users(Address.user_begin(), Address.user_end());
  for (User *U : Users) {
    auto *I = dyn_cast<Instruction>(U);
    if (!I)
      continue;
    B.SetInsertPoint(I);
    if (isa<LoadInst>(I) && canRead(I->getType())) {
      I->replaceAllUsesWith(read(I->getType(), Offset));
    } else if (isa<AddrSpaceCastInst, BitCastInst>(I)) {
      rewriteUses(*I, Offset);
    } else if (isa<GetElementPtrInst>(I) && I->getType()->isPointerTy()) {
      Value *Step = B.CreateTrunc(emitGEPOffset(&B, DL, I), B.getInt32Ty());
      rewriteUses(*I, B.CreateAdd(Offset, Step));
    } else {
      reportError(*I->getFunction(), I->getDebugLoc(),
                  "cannot lower " + Variable.getName() +
                      ": only its elements can be loaded, and its address "
                      "cannot be kept or passed on");
      continue;
    }
    if (I->use_empty())
      I->eraseFromParent();
  }
}

/// The type of the function that \p Variable stands for, if it is a built-in.
static FunctionType *queryTypeOf(const GlobalVariable &Variable,
                                 const Options &Opts) {
  if (!Variable.isDeclaration() ||
      !Variable.getName().starts_with("__spirv_BuiltIn"))
    return nullptr;
  std::optional<BuiltinSymbol> Symbol =
      BuiltinSymbol::recognize(Variable.getName());
  if (!Symbol || !Opts.lowers(Symbol->meaning().family()))
    return nullptr;
  return Symbol->queryType(Variable.getContext());
}

bool wavelower::rewriteBuiltInVariables(Module &M, const Options &Opts) {
  bool Changed = false;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    FunctionType *QueryType = queryTypeOf(Variable, Opts);
    if (!QueryType || Variable.use_empty())
      continue;
    Changed = true;
    convertUsersOfConstantsToInstructions(&Variable);
    VariableRewriter(Variable, QueryType)
        .rewriteUses(Variable,
                     ConstantInt::get(Type::getInt32Ty(M.getContext()), 0));
    if (Variable.use_empty())
      Variable.eraseFromParent();
  }
  return Changed;
}
