//===- RecognizerFuzzer.cpp - Feeds the recogniser odd names and calls ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An input is a symbol, and after a newline one letter for the call's result
// type and two for each argument: its type and its value.
//
//===----------------------------------------------------------------------===//

#include "Builtins/Recognizer.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

static Type *typeOf(LLVMContext &Context, char Letter) {
  switch (Letter) {
  case 'b':
    return Type::getInt1Ty(Context);
  case 'c':
    return Type::getInt8Ty(Context);
  case 's':
    return Type::getInt16Ty(Context);
  case 'l':
    return Type::getInt64Ty(Context);
  case 'n':
    return Type::getInt128Ty(Context);
  case 'h':
    return Type::getHalfTy(Context);
  case 'f':
    return Type::getFloatTy(Context);
  case 'd':
    return Type::getDoubleTy(Context);
  case 'p':
    return PointerType::get(Context, 1);
  case '1':
  case '3':
  case '4':
    return FixedVectorType::get(Type::getInt32Ty(Context), Letter - '0');
  default:
    return Type::getInt32Ty(Context);
  }
}

/// '0' is 0, its neighbours are small numbers of either sign, and '?' is a
/// value that is not known.
static Value *valueOf(Type *Ty, char Letter) {
  if (Letter == '?')
    return PoisonValue::get(Ty);
  if (!Ty->isIntegerTy())
    return Constant::getNullValue(Ty);
  APInt Number(64, Letter - '0', /*isSigned=*/true);
  return ConstantInt::get(Ty, Number.sextOrTrunc(Ty->getIntegerBitWidth()));
}

/// The lowerings rely on these without checking again.
static bool isSound(const Builtin &Described) {
  return all_of(Described.Positions,
                [&](unsigned P) { return P <= Described.Call->arg_size(); }) &&
         (!Described.use(Role::Pointer) ||
          Described.operand(Role::Pointer)->getType()->isPointerTy()) &&
         (!Described.ClusterSize || isPowerOf2_32(Described.ClusterSize)) &&
         AtomicCmpXchgInst::isValidFailureOrdering(Described.FailureOrder);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto [Name, Letters] =
      StringRef(reinterpret_cast<const char *>(Data), Size).split('\n');
  // A copy, so that a read past the name's end is one past an allocation's.
  std::vector<char> Exact(Name.begin(), Name.end());
  std::optional<BuiltinSymbol> Symbol =
      BuiltinSymbol::recognize({Exact.data(), Exact.size()});
  if (!Symbol || Letters.empty())
    return 0;

  LLVMContext Context;
  SmallVector<Type *> Parameters;
  SmallVector<Value *> Arguments;
  for (size_t Next = 1; Next + 1 < Letters.size(); Next += 2) {
    Parameters.push_back(typeOf(Context, Letters[Next]));
    Arguments.push_back(valueOf(Parameters.back(), Letters[Next + 1]));
  }
  Type *Result = Letters[0] == 'v' ? Type::getVoidTy(Context)
                                   : typeOf(Context, Letters[0]);
  Module M("", Context);
  Function *Caller = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
      Function::ExternalLinkage, "", M);
  CallInst *Call = CallInst::Create(
      FunctionType::get(Result, Parameters, /*isVarArg=*/false),
      PoisonValue::get(PointerType::get(Context, 0)), Arguments, "",
      BasicBlock::Create(Context, "", Caller));

  for (bool IsSecondTry : {false, true}) {
    Options Opts;
    Opts.BeignetOrders = IsSecondTry;
    std::optional<Builtin> Described = expectedToOptional(
        Symbol->describe(*Call, Opts, /*IsLastChance=*/IsSecondTry));
    if (Described && !isSound(*Described))
      std::abort();
  }
  return 0;
}
