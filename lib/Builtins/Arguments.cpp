//===- Arguments.cpp - Arguments that say what a call means ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Arguments.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;
using Ordering = AtomicOrdering;

template <typename T> using Numbering = std::pair<uint64_t, T>;

constexpr Numbering<Ordering> ClangOrders[] = {
    {0, Ordering::Monotonic},
    {2, Ordering::Acquire},
    {3, Ordering::Release},
    {4, Ordering::AcquireRelease},
    {5, Ordering::SequentiallyConsistent}};
constexpr Numbering<Ordering> IntelOrders[] = {
    {0, Ordering::Monotonic},
    {1, Ordering::Acquire},
    {2, Ordering::Release},
    {3, Ordering::AcquireRelease},
    {4, Ordering::SequentiallyConsistent}};
constexpr Numbering<Ordering> SpirvOrders[] = {
    {0, Ordering::Monotonic},
    {2, Ordering::Acquire},
    {4, Ordering::Release},
    {8, Ordering::AcquireRelease},
    {16, Ordering::SequentiallyConsistent}};

constexpr Numbering<Scope> ClangScopes[] = {{0, Scope::WorkItem},
                                            {1, Scope::WorkGroup},
                                            {2, Scope::Device},
                                            {3, Scope::System},
                                            {4, Scope::SubGroup}};
constexpr Numbering<Scope> SpirvScopes[] = {{0, Scope::System},
                                            {1, Scope::Device},
                                            {2, Scope::WorkGroup},
                                            {3, Scope::SubGroup},
                                            {4, Scope::WorkItem}};
constexpr Numbering<Scope> SpirvExecutionScopes[] = {{2, Scope::WorkGroup},
                                                     {3, Scope::SubGroup}};

constexpr Numbering<Operation> SpirvFolds[] = {{0, Operation::Reduce},
                                               {1, Operation::InclusiveScan},
                                               {2, Operation::ExclusiveScan}};
constexpr Numbering<Operation> SpirvClusteredFolds[] = {
    {3, Operation::ClusteredReduce}};
constexpr Numbering<Operation> SpirvBitCounts[] = {
    {0, Operation::BallotCount},
    {1, Operation::BallotInclusiveCount},
    {2, Operation::BallotExclusiveCount}};

constexpr Numbering<Combiner> CmIntegerOperations[] = {
    {0, Combiner::Add},  {1, Combiner::Sub},      {2, Combiner::UMin},
    {3, Combiner::UMax}, {4, Combiner::Exchange}, {5, Combiner::And},
    {6, Combiner::Or},   {7, Combiner::Xor},      {8, Combiner::SMin},
    {9, Combiner::SMax}};
// Or works on the bits, so that a float too can be loaded with it.
constexpr Numbering<Combiner> CmFloatOperations[] = {
    {4, Combiner::Exchange}, {6, Combiner::Or},    {13, Combiner::Add},
    {14, Combiner::Sub},     {15, Combiner::FMax}, {16, Combiner::FMin}};

static Error invalid(const ConstantInt &Number, const Twine &What) {
  return createStringError(Twine(Number.getSExtValue()) + " is not a valid " +
                           What);
}

template <typename T, size_t N>
static Error lookUp(const Numbering<T> (&Known)[N], const ConstantInt &Number,
                    const Twine &What, T &Result, uint64_t IgnoredBits = 0) {
  for (auto [Code, Value] : Known)
    if (Code == (Number.getZExtValue() & ~IgnoredBits)) {
      Result = Value;
      return Error::success();
    }
  return invalid(Number, What);
}

static Error decodeFenceFlags(const ConstantInt &Number,
                              Synchronization &Sync) {
  constexpr uint64_t Local = 1, Global = 2, Image = 4;
  uint64_t Flags = Number.getZExtValue();
  if (Flags & ~(Local | Global | Image))
    return invalid(Number, "set of fence flags");
  Sync.Spaces = {(Flags & Local) != 0, (Flags & (Global | Image)) != 0};
  // A work-item needs a real fence even to see its own writes to an image.
  if (Flags & Image)
    Sync.Reach = std::max(Sync.Reach, Scope::WorkGroup);
  return Error::success();
}

static Error decodeSemantics(const ConstantInt &Number, Ordering &Order,
                             FencedSpaces &Spaces) {
  // Subgroup and Workgroup; Uniform, CrossWorkgroup, AtomicCounter and Image.
  constexpr uint64_t Local = 0x180, Global = 0xE40, AllButOrder = 0xFFC0;
  uint64_t Bits = Number.getZExtValue();
  Spaces.Local |= (Bits & Local) != 0;
  Spaces.Global |= (Bits & Global) != 0;
  return lookUp(SpirvOrders, Number, "memory semantics mask", Order,
                AllButOrder);
}

static Error decodeGroupOperation(const ConstantInt &Number, Builtin &Call) {
  if (Call.Op == Operation::BallotCount)
    return lookUp(SpirvBitCounts, Number, "group operation", Call.Op);
  if (Call.use(Role::ClusterSize))
    return lookUp(SpirvClusteredFolds, Number,
                  "group operation with a cluster size", Call.Op);
  return lookUp(SpirvFolds, Number, "group operation", Call.Op);
}

static Error decodeConstant(Role For, const ConstantInt &Number,
                            bool HasClangOrders, Builtin &Call) {
  const auto &Orders = HasClangOrders ? ClangOrders : IntelOrders;
  uint64_t Value = Number.getZExtValue();
  switch (For) {
  case Role::Order:
    return lookUp(Orders, Number, "memory order", Call.Sync.Order);
  case Role::FailureOrder:
    return lookUp(Orders, Number, "memory order", Call.FailureOrder);
  case Role::Scope:
    return lookUp(ClangScopes, Number, "memory scope", Call.Sync.Reach);
  case Role::FenceFlags:
    return decodeFenceFlags(Number, Call.Sync);
  case Role::SpirvSemantics:
    return decodeSemantics(Number, Call.Sync.Order, Call.Sync.Spaces);
  case Role::SpirvFailureSemantics:
    return decodeSemantics(Number, Call.FailureOrder, Call.Sync.Spaces);
  case Role::SpirvScope:
    return lookUp(SpirvScopes, Number, "memory scope", Call.Sync.Reach);
  case Role::SpirvExecutionScope:
    if (Error E =
            lookUp(SpirvExecutionScopes, Number, "execution scope", Call.Among))
      return E;
    if (Call.NonUniform && Call.Among != Scope::SubGroup)
      return invalid(Number, "execution scope for a non-uniform operation");
    return Error::success();
  case Role::SpirvGroupOperation:
    return decodeGroupOperation(Number, Call);
  case Role::CmOperation:
    if (Call.ValueType->isIntegerTy())
      return lookUp(CmIntegerOperations, Number, "atomic operation on integers",
                    Call.Combine);
    return lookUp(CmFloatOperations, Number, "atomic operation on floats",
                  Call.Combine);
  case Role::ClusterSize:
    Call.ClusterSize = Value;
    return isPowerOf2_64(Value)
               ? Error::success()
               : invalid(Number, "cluster size: it must be a power of two");
  case Role::PacketSize:
    Call.PacketSize = Value;
    return isUInt<31>(Value) ? Error::success()
                             : invalid(Number, "packet size");
  case Role::PacketAlign:
    if (!isPowerOf2_64(Value) || !isUInt<31>(Value))
      return invalid(Number, "packet alignment: it must be a power of two");
    Call.PacketAlign = Align(Value);
    return Error::success();
  default:
    llvm_unreachable("not an argument to decode");
  }
}

namespace {
/// What becomes of an argument that is not a valid constant.
enum class Fallback {
  /// It is not decoded at all, so anything will do.
  NotDecoded,
  /// A variable is used as it is, and an invalid constant is an error.
  Variable,
  /// It gets the strongest meaning.
  Strongest,
  /// No code can be emitted without its value.
  Error,
};
} // namespace

static Fallback fallbackFor(Role For) {
  switch (For) {
  case Role::Pointer:
  case Role::Value:
  case Role::Other:
  case Role::Index:
  case Role::IndexY:
  case Role::IndexZ:
  case Role::Pipe:
  case Role::Reservation:
  case Role::Count:
  case Role::Stride:
  case Role::Event:
  case Role::Unused:
    return Fallback::NotDecoded;
  case Role::PacketSize:
  case Role::PacketAlign:
    return Fallback::Variable;
  case Role::Order:
  case Role::FailureOrder:
  case Role::Scope:
  case Role::FenceFlags:
  case Role::SpirvSemantics:
  case Role::SpirvFailureSemantics:
  case Role::SpirvScope:
    return Fallback::Strongest;
  case Role::ClusterSize:
  case Role::SpirvExecutionScope:
  case Role::SpirvGroupOperation:
  case Role::CmOperation:
    return Fallback::Error;
  }
  llvm_unreachable("unknown role");
}

/// Orders need nothing: they are seq_cst until they are decoded.
static void assumeStrongest(Role For, Synchronization &Sync) {
  if (For == Role::Scope || For == Role::SpirvScope)
    Sync.Reach = Scope::System;
  if (For == Role::FenceFlags)
    Sync.Reach = std::max(Sync.Reach, Scope::WorkGroup);
  if (is_contained(
          {Role::FenceFlags, Role::SpirvSemantics, Role::SpirvFailureSemantics},
          For))
    Sync.Spaces = {/*Local=*/true, /*Global=*/true};
}

static Error notAConstant(Role For) {
  return createStringError(Twine("the ") +
                           (For == Role::SpirvExecutionScope ? "execution scope"
                            : For == Role::ClusterSize       ? "cluster size"
                                                             : "operation") +
                           " must be a constant");
}

/// Inlining can bring such a constant to a call that never runs with it.
static void noteMistake(Builtin &Call, Error Cause) {
  Call.Mistake = toString(std::move(Cause));
  Call.Settled = false;
}

/// Takes from \p Order the half that an access which only loads, or only
/// stores, cannot have. OpenCL C forbids such an order; the others pass one
/// order for every purpose.
static Error fitOrder(Ordering &Order, Ordering Possible, bool IsStrict,
                      StringRef Access) {
  if (is_contained(
          {Ordering::Monotonic, Possible, Ordering::SequentiallyConsistent},
          Order))
    return Error::success();
  if (IsStrict)
    return createStringError(Twine(toIRString(std::exchange(
                                 Order, Ordering::SequentiallyConsistent))) +
                             " is not a valid memory order for " + Access);
  Order = Order == Ordering::AcquireRelease ? Possible : Ordering::Monotonic;
  return Error::success();
}

static Error fitOrders(Builtin &Call, bool IsStrict) {
  if (Call.Op == Operation::AtomicLoad)
    return fitOrder(Call.Sync.Order, Ordering::Acquire, IsStrict, "a load");
  if (Call.Op == Operation::AtomicStore || Call.Op == Operation::FlagClear)
    return fitOrder(Call.Sync.Order, Ordering::Release, IsStrict, "a store");
  return fitOrder(Call.FailureOrder, Ordering::Acquire, IsStrict,
                  "a failed compare-exchange");
}

static void applyIdiom(Builtin &Call, Idiom Idioms) {
  auto *Operand = dyn_cast<Constant>(Call.operand(Role::Value));
  bool IsZero = Operand && Operand->isNullValue();
  // Adding 0.0 would turn -0.0 into 0.0 and may flush a denormal.
  if (Idioms == Idiom::AddZeroLoads && IsZero)
    Call.Combine = Combiner::Or;

  auto OrderAllows = [&](Ordering Half) {
    return is_contained(
        {Ordering::Monotonic, Half, Ordering::SequentiallyConsistent},
        Call.Sync.Order);
  };
  if (Call.Combine == Combiner::Or && IsZero && OrderAllows(Ordering::Acquire))
    Call.Op = Operation::AtomicLoad;
  else if (Call.Combine == Combiner::Exchange && Call.Call->use_empty() &&
           OrderAllows(Ordering::Release))
    Call.Op = Operation::AtomicStore;
  // Inlining may show that the operand is zero or the result unused.
  Call.Settled = false;
}

Error wavelower::decodeArguments(Builtin &Call, const Row &R,
                                 const Options &Opts, bool IsLastChance) {
  bool HasClangOrders = R.From->IsOpenCLC && !Opts.BeignetOrders;
  // Backwards, so that fence flags can widen the scope that follows them.
  for (const Parameter &P : reverse(R.Parameters)) {
    Fallback Otherwise = fallbackFor(P.For);
    if (Otherwise == Fallback::NotDecoded)
      continue;
    if (auto *Number = dyn_cast<ConstantInt>(Call.operand(P.For))) {
      Error Invalid = decodeConstant(P.For, *Number, HasClangOrders, Call);
      if (!Invalid)
        continue;
      if (Otherwise != Fallback::Strongest)
        return Invalid;
      noteMistake(Call, std::move(Invalid));
    } else if (Otherwise == Fallback::Error && IsLastChance) {
      return notAConstant(P.For);
    }
    Call.Settled = false;
    assumeStrongest(P.For, Call.Sync);
  }
  if (R.Idioms != Idiom::None)
    applyIdiom(Call, R.Idioms);
  if (Error E = fitOrders(Call, R.From->IsOpenCLC))
    noteMistake(Call, std::move(E));

  // OpenCL C has a barrier ignore its scope for local memory.
  if (Call.Op == Operation::Barrier && Call.Sync.Spaces.Local)
    Call.Sync.Reach = std::max(Call.Sync.Reach, Call.Among);
  // llvm-spirv drops the storage classes where it gives an atomic OpenCL's
  // name.
  if (R.From->IsOpenCLC && Call.family() == Family::Atomics &&
      Call.Call->getModule()->getNamedMetadata("spirv.Source"))
    Call.Sync.Spaces = {/*Local=*/true, /*Global=*/true};
  return Error::success();
}

std::optional<Scope> wavelower::decodeExecutionScope(const Value &Argument) {
  Scope Among;
  auto *Number = dyn_cast<ConstantInt>(&Argument);
  if (!Number || Number->getBitWidth() > 64 ||
      errorToBool(lookUp(SpirvExecutionScopes, *Number, "", Among)))
    return std::nullopt;
  return Among;
}
