//===- SPIRV.cpp - The names of SPIR-V friendly IR ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::parameter;
using namespace wavelower::types;
using Op = Operation;

constexpr Parameter Reach{Role::SpirvScope, Shape::Number},
    Semantics{Role::SpirvSemantics, Shape::Number},
    Execution{Role::SpirvExecutionScope, Shape::Number},
    GroupOperation{Role::SpirvGroupOperation, Shape::Number};

static Row &add(Table &T, const Twine &Name, Operation What, Shape Result,
                ArrayRef<Parameter> Parameters = {}) {
  return T.add("__spirv_" + Name, What, Result, Parameters);
}

static void addAtomics(Table &T) {
  constexpr NamedCombiner Updates[] = {
      {"Exchange", Combiner::Exchange, Integers | AtomicFloats},
      {"IAdd", Combiner::Add, Integers},
      {"ISub", Combiner::Sub, Integers},
      {"SMin", Combiner::SMin, Integers},
      {"UMin", Combiner::UMin, Integers},
      {"SMax", Combiner::SMax, Integers},
      {"UMax", Combiner::UMax, Integers},
      {"And", Combiner::And, Integers},
      {"Or", Combiner::Or, Integers},
      {"Xor", Combiner::Xor, Integers},
      {"FAddEXT", Combiner::Add, AtomicFloats},
      {"FMinEXT", Combiner::FMin, AtomicFloats},
      {"FMaxEXT", Combiner::FMax, AtomicFloats}};
  auto Atomic = [&](StringRef Name, Operation What, Shape Result,
                    const ParameterList &Rest = {}) -> Row & {
    return add(T, "Atomic" + Name, What, Result,
               ParameterList{Object, Reach, Semantics} + Rest);
  };
  for (const NamedCombiner &O : Updates)
    Atomic(O.Name, Op::AtomicUpdate, Shape::T, {Operand})
        .on(O.Types)
        .combining(O.Combine);
  Atomic("IIncrement", Op::AtomicUpdate, Shape::T)
      .on(Integers)
      .combining(Combiner::Add);
  Atomic("IDecrement", Op::AtomicUpdate, Shape::T)
      .on(Integers)
      .combining(Combiner::Sub);
  Atomic("Load", Op::AtomicLoad, Shape::T).on(Integers | AtomicFloats);
  Atomic("Store", Op::AtomicStore, Shape::Void, {Operand})
      .on(Integers | AtomicFloats);
  for (StringRef Name : {"CompareExchange", "CompareExchangeWeak"})
    Atomic(
        Name, Op::AtomicCompareExchange, Shape::T,
        {{Role::SpirvFailureSemantics, Shape::Number}, Operand, OtherOperand})
        .on(Integers | AtomicFloats);
  Atomic("FlagTestAndSet", Op::FlagTestAndSet, Shape::Truth).on(I32);
  Atomic("FlagClear", Op::FlagClear, Shape::Void).on(I32);

  add(T, "MemoryBarrier", Op::Fence, Shape::Void, {Reach, Semantics});
  add(T, "ControlBarrier", Op::Barrier, Shape::Void,
      {Execution, Reach, Semantics})
      .among(Scope::WorkGroup);
  Meaning &Wait = add(T, "GroupWaitEvents", Op::Barrier, Shape::Void,
                      {Execution,
                       {Role::Unused, Shape::Int},
                       {Role::Unused, Shape::Pointer}})
                      .among(Scope::WorkGroup)
                      .Means;
  Wait.Sync = {AtomicOrdering::AcquireRelease,
               Scope::WorkGroup,
               {/*Local=*/true, /*Global=*/true}};
}

static void addArithmetic(Table &T) {
  // The uniform forms of those from IMul on come from an extension.
  constexpr size_t FirstExtended = 8;
  constexpr NamedCombiner Operators[] = {
      {"IAdd", Combiner::Add, Integers},
      {"FAdd", Combiner::Add, Floats},
      {"SMin", Combiner::SMin, Integers},
      {"UMin", Combiner::UMin, Integers},
      {"FMin", Combiner::FMin, Floats},
      {"SMax", Combiner::SMax, Integers},
      {"UMax", Combiner::UMax, Integers},
      {"FMax", Combiner::FMax, Floats},
      {"IMul", Combiner::Mul, Integers},
      {"FMul", Combiner::Mul, Floats},
      {"BitwiseAnd", Combiner::And, Integers},
      {"BitwiseOr", Combiner::Or, Integers},
      {"BitwiseXor", Combiner::Xor, Integers},
      {"LogicalAnd", Combiner::And, Bool | I32},
      {"LogicalOr", Combiner::Or, Bool | I32},
      {"LogicalXor", Combiner::Xor, Bool | I32}};
  for (auto [I, O] : enumerate(Operators)) {
    auto Fold = [&, &O = O](const Twine &Name,
                            const ParameterList &Rest) -> Row & {
      Row &R = add(T, Name, Op::Reduce, Shape::T,
                   ParameterList{Execution, GroupOperation, Operand} + Rest);
      R.Means.Logical = O.Types & Bool;
      return R.on(O.Types).combining(O.Combine);
    };
    Fold("Group" + O.Name + (I >= FirstExtended ? "KHR" : ""), {})
        .among(Scope::WorkGroup);
    Fold("GroupNonUniform" + O.Name, {}).amongActiveLanes();
    Fold("GroupNonUniform" + O.Name, {Cluster}).amongActiveLanes();
  }
  for (auto [Name, Combine] :
       {std::pair{"All", Combiner::And}, {"Any", Combiner::Or}}) {
    auto Vote = [&, Name = Name, Combine = Combine](StringRef Prefix) -> Row & {
      return add(T, Prefix + Name, Op::Reduce, Shape::Truth,
                 {Execution, Predicate})
          .combining(Combine)
          .logical();
    };
    Vote("Group").among(Scope::WorkGroup);
    Vote("GroupNonUniform").amongActiveLanes();
  }
}

static void addLaneOperations(Table &T) {
  constexpr unsigned Movable = Bool | Scalars | Vectors;
  constexpr Parameter Lane{Role::Index, Shape::Number};
  add(T, "GroupBroadcast", Op::Broadcast, Shape::T,
      {Execution, Operand, {Role::Index, Shape::Ids}})
      .on(Movable)
      .among(Scope::WorkGroup);

  auto Add = [&](StringRef Name, Operation What, Shape Result,
                 const ParameterList &Rest) -> Row & {
    return add(T, "GroupNonUniform" + Name, What, Result,
               ParameterList{Execution} + Rest)
        .amongActiveLanes();
  };
  for (auto [Name, What] : {std::pair{"Broadcast", Op::Broadcast},
                            {"Shuffle", Op::Shuffle},
                            {"ShuffleXor", Op::ShuffleXor},
                            {"ShuffleUp", Op::ShuffleUp},
                            {"ShuffleDown", Op::ShuffleDown},
                            {"RotateKHR", Op::Rotate}})
    Add(Name, What, Shape::T, {Operand, Lane}).on(Movable);
  Add("RotateKHR", Op::Rotate, Shape::T, {Operand, Lane, Cluster}).on(Movable);
  Add("BroadcastFirst", Op::BroadcastFirst, Shape::T, {Operand}).on(Movable);
  Add("Elect", Op::Elect, Shape::Truth, {});
  Add("AllEqual", Op::AllEqual, Shape::Truth, {Operand}).on(Movable);
  Add("Ballot", Op::Ballot, Shape::Ballot, {Predicate});
  Add("InverseBallot", Op::InverseBallot, Shape::Truth, {Ballot});
  Add("BallotBitExtract", Op::BallotBit, Shape::Truth, {Ballot, Lane});
  Add("BallotBitCount", Op::BallotCount, Shape::Int, {GroupOperation, Ballot});
  Add("BallotFindLSB", Op::BallotLowest, Shape::Int, {Ballot});
  Add("BallotFindMSB", Op::BallotHighest, Shape::Int, {Ballot});

  auto Intel = [&](StringRef Name, Operation What,
                   ArrayRef<Parameter> Parameters) {
    add(T, "Subgroup" + Name + "INTEL", What, Shape::T, Parameters)
        .on(Movable)
        .amongActiveLanes();
  };
  Intel("Shuffle", Op::Shuffle, {Operand, Lane});
  Intel("ShuffleXor", Op::ShuffleXor, {Operand, Lane});
  Intel("ShuffleUp", Op::ShuffleUp, {OtherOperand, Operand, Lane});
  Intel("ShuffleDown", Op::ShuffleDown, {Operand, OtherOperand, Lane});
  auto Read = [&](const Twine &Result) {
    add(T, "SubgroupBlockReadINTEL" + Result, Op::BlockRead, Shape::T,
        {Address})
        .on(Scalars | Vectors)
        .among(Scope::SubGroup);
  };
  Read("");
  // llvm-spirv adds the result's type to the name.
  for (StringRef Element : {"char", "short", "int", "long"})
    for (StringRef Count : {"", "2", "4", "8", "16"})
      Read("_R" + Element + Count);
  add(T, "SubgroupBlockWriteINTEL", Op::BlockWrite, Shape::Void,
      {Address, Operand})
      .on(Scalars | Vectors)
      .among(Scope::SubGroup);
}

static void addPipeInstructions(Table &T) {
  auto Add = [&](const Twine &Name, Operation What, Shape Result,
                 ArrayRef<Parameter> Parameters) -> Row & {
    return add(T, Name, What, Result,
               Parameters + ParameterList{PacketSize, PacketAlign});
  };
  for (auto [Verb, End] :
       {std::pair<StringRef, PipeEnd>{"ReadPipe", PipeEnd::Read},
        {"WritePipe", PipeEnd::Write}}) {
    Add(Verb, Op::PipeAccess, Shape::Int, {Pipe, Address}).at(End);
    Add("Reserved" + Verb, Op::PipeReservedAccess, Shape::Int,
        {Pipe, Reservation, Index, Address})
        .at(End);
    Add("Reserve" + Verb + "Packets", Op::PipeReserve, Shape::Handle,
        {Pipe, Count})
        .at(End);
    Add("GroupReserve" + Verb + "Packets", Op::PipeReserve, Shape::Handle,
        {Execution, Pipe, Count})
        .at(End)
        .among(Scope::WorkGroup);
    Add("Commit" + Verb, Op::PipeCommit, Shape::Void, {Pipe, Reservation})
        .at(End);
    Add("GroupCommit" + Verb, Op::PipeCommit, Shape::Void,
        {Execution, Pipe, Reservation})
        .at(End)
        .among(Scope::WorkGroup);
  }
  Add("GetNumPipePackets", Op::PipeCount, Shape::Int, {Pipe});
  Add("GetMaxPipePackets", Op::PipeCapacity, Shape::Int, {Pipe});
  add(T, "IsValidReserveId", Op::IsValidReservation, Shape::Truth,
      {Reservation});
}

static void addBuiltIns(Table &T) {
  auto Add = [&](const Twine &Name, Operation What, Shape Result,
                 ArrayRef<Parameter> Parameters = {}) -> Row & {
    return add(T, "BuiltIn" + Name, What, Result, Parameters);
  };
  for (auto [Name, What] : {std::pair{"GlobalSize", Op::GlobalSize},
                            {"GlobalInvocationId", Op::GlobalId},
                            {"GlobalOffset", Op::GlobalOffset},
                            {"WorkgroupSize", Op::LocalSize},
                            {"EnqueuedWorkgroupSize", Op::EnqueuedLocalSize},
                            {"LocalInvocationId", Op::LocalId},
                            {"NumWorkgroups", Op::NumGroups},
                            {"WorkgroupId", Op::GroupId}})
    Add(Name, What, Shape::Size, {Index});
  Add("GlobalLinearId", Op::GlobalLinearId, Shape::Size);
  Add("LocalInvocationIndex", Op::LocalLinearId, Shape::Size);
  for (auto [Name, What] : {std::pair{"WorkDim", Op::WorkDim},
                            {"SubgroupSize", Op::SubGroupSize},
                            {"SubgroupMaxSize", Op::MaxSubGroupSize},
                            {"NumSubgroups", Op::NumSubGroups},
                            {"NumEnqueuedSubgroups", Op::EnqueuedNumSubGroups},
                            {"SubgroupId", Op::SubGroupId},
                            {"SubgroupLocalInvocationId", Op::SubGroupLocalId}})
    Add(Name, What, Shape::Int);
  for (auto [Name, What] : {std::pair{"SubgroupEqMask", Op::MaskEq},
                            {"SubgroupGeMask", Op::MaskGe},
                            {"SubgroupGtMask", Op::MaskGt},
                            {"SubgroupLeMask", Op::MaskLe},
                            {"SubgroupLtMask", Op::MaskLt}})
    for (StringRef Suffix : {"", "KHR"})
      Add(Name + Suffix, What, Shape::Ballot).amongActiveLanes();
}

void wavelower::addSPIRV(Table &T) {
  // Only a mangled name says what its elements are.
  T.Symbols = Mangling::Mangled;
  add(T, "GroupAsyncCopy", Op::AsyncCopy, Shape::Handle,
      {Execution, Object, Source, Elements, Stride, Event})
      .on(Scalars | Vectors)
      .among(Scope::WorkGroup);

  T.Symbols = Mangling::Either;
  addAtomics(T);
  addArithmetic(T);
  addLaneOperations(T);
  addPipeInstructions(T);
  addBuiltIns(T);
  for (auto [Name, What] : {std::pair{"Global", Op::ToGlobal},
                            {"Local", Op::ToLocal},
                            {"Private", Op::ToPrivate}})
    add(T, Twine("GenericCastToPtrExplicit_To") + Name, What, Shape::Pointer,
        {Address, {Role::Unused, Shape::Number}});
  add(T, "GenericPtrMemSemantics", Op::SemanticsOf, Shape::Int, {Address});
}
