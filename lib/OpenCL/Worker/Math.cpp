//===- Math.cpp - The builtins that a math library supplies ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Worker/Math.h"
#include "Support/Mangling.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

/// Libdevice has each as __nv_NAME for double, and __nv_NAMEf for float.
constexpr StringLiteral InLibdevice[] = {
    "acos",  "acosh",     "asin",  "asinh",     "atan",  "atan2",
    "atanh", "cbrt",      "cos",   "cosh",      "cospi", "erf",
    "erfc",  "exp",       "exp10", "exp2",      "expm1", "fmod",
    "hypot", "lgamma",    "log",   "log10",     "log1p", "log2",
    "logb",  "nextafter", "pow",   "remainder", "rsqrt", "sin",
    "sinh",  "sinpi",     "sqrt",  "tan",       "tanh",  "tgamma"};

constexpr StringLiteral OtherMath[] = {
    "acospi", "asinpi", "atan2pi", "atanpi",   "distance",   "frexp",
    "ilogb",  "ldexp",  "length",  "lgamma_r", "normalize",  "pown",
    "powr",   "remquo", "rootn",   "sincos",   "smoothstep", "tanpi"};

bool opencl::isLibraryMath(const Function &F) {
  StringRef Name = sourceNameOf(F.getName());
  return F.isDeclaration() && !F.use_empty() &&
         (is_contained(InLibdevice, Name) || is_contained(OtherMath, Name) ||
          Name.starts_with("native_") || Name.starts_with("half_") ||
          Name.starts_with("fast_"));
}

static void defineByElement(Function &F, StringRef ScalarName) {
  Type *Result = F.getReturnType(), *Element = Result->getScalarType();
  SmallVector<Type *, 2> Parameters(F.arg_size(), Element);
  FunctionCallee Scalar = F.getParent()->getOrInsertFunction(
      ScalarName, FunctionType::get(Element, Parameters, false));
  F.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));

  auto *Vector = dyn_cast<FixedVectorType>(Result);
  Value *All = PoisonValue::get(Result);
  for (unsigned I = 0; I < (Vector ? Vector->getNumElements() : 1); ++I) {
    SmallVector<Value *, 2> Operands;
    for (Value &Operand : F.args())
      Operands.push_back(Vector ? B.CreateExtractElement(&Operand, I)
                                : &Operand);
    Value *One = B.CreateCall(Scalar, Operands);
    All = Vector ? B.CreateInsertElement(All, One, I) : One;
  }
  B.CreateRet(All);
}

static std::string scalarName(StringRef Builtin, bool IsFloat) {
  // The back end's options say how this one rounds, and libdevice ignores them.
  if (Builtin == "sqrt")
    return IsFloat ? "llvm.sqrt.f32" : "llvm.sqrt.f64";
  return ("__nv_" + Builtin + (IsFloat ? "f" : "")).str();
}

void opencl::forwardMathToLibdevice(Module &M) {
  for (Function &F : M) {
    StringRef Name = sourceNameOf(F.getName());
    Type *Element = F.getReturnType()->getScalarType();
    if (isLibraryMath(F) && is_contained(InLibdevice, Name) &&
        (Element->isFloatTy() || Element->isDoubleTy()) &&
        all_of(F.args(),
               [&](Argument &A) { return A.getType() == F.getReturnType(); }))
      defineByElement(F, scalarName(Name, Element->isFloatTy()));
  }
}
