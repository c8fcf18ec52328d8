//===- Recognizer.cpp - From a symbol and a call to a Builtin -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Recognizer.h"
#include "Builtins/Arguments.h"
#include "Builtins/Table.h"
#include "Support/Mangling.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace wavelower;
using Kind = SourceType::Kind;

static bool isAllowed(const SourceType &T, unsigned Types) {
  bool IsVector =
      Types & types::Vectors && is_contained({2U, 3U, 4U, 8U, 16U}, T.Elements);
  bool IsPair = Types & types::Pairs && T.Elements == 2 && T.Bits == 16 &&
                T.Is != Kind::Integer;
  if (T.Elements != 1 && !IsVector && !IsPair)
    return false;
  if (T.Is == Kind::BFloat)
    return Types & types::BF16;
  if (T.Is == Kind::Bool)
    return Types & types::Bool;
  if (T.Is == Kind::Integer && is_contained({8U, 16U, 32U, 64U}, T.Bits))
    return Types & types::I8 * (T.Bits / 8);
  return T.Is == Kind::Float && Types & types::F16 * (T.Bits / 16);
}

static bool isSameRepresentation(const SourceType &A, const SourceType &B) {
  return A.Is == B.Is && A.Bits == B.Bits && A.Elements == B.Elements;
}

/// An IR type as a source type without signedness or pointee.
static SourceType sourceTypeOf(Type *Ty) {
  SourceType T;
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty);
      Vector && Vector->getNumElements() > 1) {
    T.Elements = Vector->getNumElements();
    Ty = Vector->getElementType();
  }
  T.Bits = Ty->getScalarSizeInBits();
  T.IsPointer = Ty->isPointerTy() && T.Elements == 1;
  if (Ty->isIntegerTy())
    T.Is = T.Bits == 1 ? Kind::Bool : Kind::Integer;
  else if (Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy())
    T.Is = Kind::Float;
  else if (Ty->isBFloatTy())
    T.Is = Kind::BFloat;
  return T;
}

/// Integers that fill as much memory as \p T. A vector of three fills four.
static Type *storageTypeOf(const SourceType &T, LLVMContext &Context) {
  Type *Element = Type::getIntNTy(Context, T.Bits);
  return T.Elements == 1
             ? Element
             : FixedVectorType::get(Element, PowerOf2Ceil(T.Elements));
}

/// For the shapes that do not involve T.
static bool hasShape(const SourceType &Actual, Shape Wanted) {
  if (Actual.IsPointer)
    return Wanted == Shape::Pointer || Wanted == Shape::Handle;
  bool IsInteger = Actual.Is == Kind::Integer, IsScalar = Actual.Elements == 1;
  switch (Wanted) {
  case Shape::Int:
    return IsInteger && IsScalar && Actual.Bits == 32;
  case Shape::Size:
    return IsInteger && IsScalar && Actual.Bits == 64;
  case Shape::Number:
    return IsScalar &&
           (Actual.Is == Kind::Named || (IsInteger && Actual.Bits <= 64));
  case Shape::Truth:
    return IsScalar &&
           (Actual.Is == Kind::Bool || (IsInteger && Actual.Bits <= 32));
  case Shape::Ballot:
    return IsInteger && Actual.Bits == 32 && Actual.Elements == 4;
  case Shape::Ids:
    return IsInteger && Actual.Elements <= 3;
  case Shape::Handle:
    return Actual.Is == Kind::Named || hasShape(Actual, Shape::Size);
  default:
    return false;
  }
}

static bool isValue(Shape S) { return S == Shape::T || S == Shape::TOrOffset; }
static bool isPointerToValue(Shape S) {
  return S == Shape::PointerToT || S == Shape::PointerToAtomicT;
}

/// Whether a mangled name's parameters are those of \p R. Sets \p T.
static bool matchesSource(const Row &R, ArrayRef<SourceType> Signature,
                          std::optional<SourceType> &T) {
  T.reset();
  if (Signature.size() != R.Parameters.size())
    return false;
  for (auto [Actual, Wanted] : zip_equal(Signature, R.Parameters)) {
    if (!isValue(Wanted.Is) && !isPointerToValue(Wanted.Is)) {
      // Newer SPIR-V translators mangle a pipe as a class.
      if (!hasShape(Actual, Wanted.Is) &&
          !(Wanted.For == Role::Pipe && Actual.Is == Kind::Named))
        return false;
      continue;
    }
    if (!T)
      T = Actual;
    if (Actual.IsPointer != isPointerToValue(Wanted.Is) ||
        !isSameRepresentation(Actual, *T) || !isAllowed(Actual, R.Types))
      return false;
    bool SignMayDiffer = Wanted.Is == Shape::TOrOffset && Actual.Bits == 64;
    // Only a pointee: clang declares the value of half's atomic_store _Atomic.
    bool PointsToAtomic = Actual.IsPointer && Actual.IsAtomic;
    if (R.From->IsOpenCLC &&
        (PointsToAtomic != (Wanted.Is == Shape::PointerToAtomicT) ||
         (Actual.IsSigned != T->IsSigned && !SignMayDiffer)))
      return false;
  }
  return true;
}

/// Whether a call's own type is that of \p R. Sets \p T if it has one.
static bool matchesIR(const Row &R, FunctionType *Signature,
                      const std::optional<SourceType> &Mangled, Type *&T) {
  T = nullptr;
  auto Matches = [&](Type *Ty, Shape Wanted) {
    SourceType Actual = sourceTypeOf(Ty);
    if (Wanted == Shape::Void)
      return Ty->isVoidTy();
    if (!isValue(Wanted))
      return hasShape(Actual,
                      isPointerToValue(Wanted) ? Shape::Pointer : Wanted);
    if (!T)
      T = Ty;
    return T == Ty && isAllowed(Actual, R.Types) &&
           (!Mangled || isSameRepresentation(Actual, *Mangled));
  };
  return !Signature->isVarArg() &&
         Matches(Signature->getReturnType(), R.Result) &&
         Signature->getNumParams() == R.Parameters.size() &&
         all_of(zip_equal(Signature->params(), R.Parameters), [&](auto Pair) {
           return Matches(std::get<0>(Pair), std::get<1>(Pair).Is);
         });
}

/// OpenCL C and device.hpp have one min and one max for all types.
static Combiner pickByType(Combiner Op, const SourceType &T) {
  bool IsMin = Op == Combiner::SMin;
  if ((!IsMin && Op != Combiner::SMax) || T.IsSigned)
    return Op;
  if (T.Is == Kind::Float || T.Is == Kind::BFloat)
    return IsMin ? Combiner::FMin : Combiner::FMax;
  return IsMin ? Combiner::UMin : Combiner::UMax;
}

std::optional<BuiltinSymbol> BuiltinSymbol::recognize(StringRef Symbol,
                                                      bool InOffload) {
  ArrayRef<const Row *> Rows;
  for (const Spelling *S : spellings()) {
    if (S->IsForOffload != InOffload)
      continue;
    StringRef Name = sourceNameOf(Symbol, S->Namespace);
    if (Rows.empty() && !Name.empty() && Name.starts_with(S->Prefix))
      Rows = S->GetTable().rowsNamed(Name);
  }
  if (Rows.empty())
    return std::nullopt;

  BuiltinSymbol Found;
  if (Rows.front()->Name == Symbol) {
    copy_if(Rows, std::back_inserter(Found.Rows),
            [](const Row *R) { return R->Symbol != Mangling::Mangled; });
  } else if (std::optional<SourceSignature> Signature =
                 demangleParameters(Symbol)) {
    const auto *Match = find_if(Rows, [&](const Row *R) {
      return R->Symbol != Mangling::Plain &&
             matchesSource(*R, *Signature, Found.ValueType);
    });
    if (Match != Rows.end())
      Found.Rows.push_back(*Match);
  }
  if (Found.Rows.empty())
    return std::nullopt;
  Found.Means = Found.Rows.front()->Means;
  return Found;
}

StringRef BuiltinSymbol::name() const {
  StringRef Name = Rows.front()->Name;
  // Clang turns write_pipe into __write_pipe_2, which no user has written.
  if (Rows.front()->From->IsOpenCLC && Name.consume_front("__") &&
      !Name.consume_back("_ro") && !Name.consume_back("_wo"))
    return Name.rtrim("_0123456789");
  return Name;
}

bool BuiltinSymbol::servesEitherGroup() const {
  return meaning().family() == Family::WorkGroup &&
         Rows.front()->Parameters.front().For == Role::SpirvExecutionScope;
}

bool BuiltinSymbol::isSelected(const Options &Opts) const {
  return Opts.lowers(meaning().family()) ||
         (servesEitherGroup() && Opts.lowers(Family::SubGroup));
}

bool BuiltinSymbol::isSelected(const Options &Opts,
                               const CallBase &Call) const {
  if (!servesEitherGroup() ||
      Opts.lowers(Family::WorkGroup) == Opts.lowers(Family::SubGroup))
    return isSelected(Opts);
  std::optional<Scope> Among =
      Call.arg_empty() ? std::nullopt
                       : decodeExecutionScope(*Call.getArgOperand(0));
  return Among && Opts.lowers(Among == Scope::WorkGroup ? Family::WorkGroup
                                                        : Family::SubGroup);
}

FunctionType *BuiltinSymbol::queryType(LLVMContext &Context) const {
  const Row &R = *Rows.front();
  assert(R.Parameters.size() <= 1 && "it is not a query");
  Type *Int = Type::getInt32Ty(Context), *Result = Int;
  if (R.Result == Shape::Size)
    Result = Type::getInt64Ty(Context);
  else if (R.Result == Shape::Ballot)
    Result = FixedVectorType::get(Int, 4);
  return FunctionType::get(Result,
                           SmallVector<Type *>(R.Parameters.size(), Int),
                           /*isVarArg=*/false);
}

Expected<Builtin> BuiltinSymbol::describe(CallBase &Call, const Options &Opts,
                                          bool IsLastChance) const {
  for (const Row *R : Rows) {
    Builtin Result{R->Means, &Call, name()};
    Result.Mode = Means.Mode;
    if (!matchesIR(*R, Call.getFunctionType(), ValueType, Result.ValueType))
      continue;
    if (!Result.ValueType && ValueType)
      Result.ValueType = storageTypeOf(*ValueType, Call.getContext());
    if ((R->From->IsOpenCLC || R->From->IsForOffload) && ValueType)
      Result.Combine = pickByType(Result.Combine, *ValueType);
    for (auto [I, P] : enumerate(R->Parameters))
      Result.Positions[static_cast<size_t>(P.For)] = I + 1;
    if (Error E = decodeArguments(Result, *R, Opts, IsLastChance))
      return std::move(E);
    return Result;
  }

  std::string Signature;
  raw_string_ostream(Signature) << *Call.getFunctionType();
  return createStringError("the builtin cannot have the signature '" +
                           Signature + "'");
}
