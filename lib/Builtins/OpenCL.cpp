//===- OpenCL.cpp - The names that clang emits for OpenCL C ---------------===//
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

// SMin and SMax stand for all three kinds: the value type picks one.
constexpr NamedCombiner CoreOperators[] = {{"add", Combiner::Add, Scalars},
                                           {"min", Combiner::SMin, Scalars},
                                           {"max", Combiner::SMax, Scalars}};
constexpr NamedCombiner BitOperators[] = {{"and", Combiner::And, Integers},
                                          {"or", Combiner::Or, Integers},
                                          {"xor", Combiner::Xor, Integers}};
constexpr NamedCombiner Subtraction{"sub", Combiner::Sub, Scalars},
    Multiplication{"mul", Combiner::Mul, Scalars};

/// The core and bitwise operators, and \p Extra.
static SmallVector<NamedCombiner, 7> operatorsWith(NamedCombiner Extra) {
  SmallVector<NamedCombiner, 7> All{Extra};
  append_range(All, CoreOperators);
  append_range(All, BitOperators);
  return All;
}

static void addOpenCL1Atomics(Table &T, StringRef Prefix, unsigned Types) {
  auto Update = [&](StringRef Name, Combiner Combine,
                    ArrayRef<Parameter> Parameters) -> Row & {
    return T.add(Prefix + Name, Op::AtomicUpdate, Shape::T, Parameters)
        .combining(Combine)
        .relaxed();
  };
  for (const NamedCombiner &O : operatorsWith(Subtraction))
    Update(O.Name, O.Combine, {Object, Operand}).on(Types);
  Update("xchg", Combiner::Exchange, {Object, Operand}).on(Types | F32);
  Update("inc", Combiner::Add, {Object}).on(Types);
  Update("dec", Combiner::Sub, {Object}).on(Types);
  T.add(Prefix + "cmpxchg", Op::AtomicCompareExchange, Shape::T,
        {Object, OtherOperand, Operand})
      .on(Types)
      .relaxed();
}

void wavelower::addOpenCLAtomics(Table &T) {
  addOpenCL1Atomics(T, "atomic_", I32);
  addOpenCL1Atomics(T, "atom_", Words);

  constexpr Parameter Atomic{Role::Pointer, Shape::PointerToAtomicT};
  constexpr unsigned AnyAtomic = Integers | AtomicFloats;
  // Each has a form with no order, one with orders and one with a scope too.
  auto AddForms = [&](const Twine &Name, Meaning Means, Shape Result,
                      const ParameterList &Operands, unsigned Types) {
    ParameterList Ordered = Operands + ParameterList{Order};
    if (Means.Op == Op::AtomicCompareExchangeInPlace)
      Ordered.push_back(FailureOrder);
    T.add(Name, Means.Op, Result, Operands).on(Types).Means = Means;
    for (const ParameterList &Explicit :
         {Ordered, Ordered + ParameterList{MemoryScope}})
      T.add(Name + "_explicit", Means.Op, Result, Explicit).on(Types).Means =
          Means;
  };

  T.add("atomic_init", Op::AtomicInit, Shape::Void, {Atomic, Operand})
      .on(AnyAtomic);
  AddForms("atomic_load", {Op::AtomicLoad}, Shape::T, {Atomic}, AnyAtomic);
  AddForms("atomic_store", {Op::AtomicStore}, Shape::Void, {Atomic, Operand},
           AnyAtomic);
  AddForms("atomic_exchange", {Op::AtomicUpdate, Combiner::Exchange}, Shape::T,
           {Atomic, Operand}, AnyAtomic);
  // Only Beignet's header has the bitwise ones for floats.
  for (const NamedCombiner &O : operatorsWith(Subtraction))
    AddForms("atomic_fetch_" + O.Name, {Op::AtomicUpdate, O.Combine}, Shape::T,
             {Atomic, {Role::Value, Shape::TOrOffset}},
             O.Types == Scalars ? AnyAtomic : O.Types | F32);
  for (StringRef Strength : {"strong", "weak"}) {
    Meaning Means{Op::AtomicCompareExchangeInPlace};
    Means.MayFailSpuriously = Strength == "weak";
    AddForms("atomic_compare_exchange_" + Strength, Means, Shape::Truth,
             {Atomic, {Role::Other, Shape::PointerToT}, Operand}, AnyAtomic);
  }
  AddForms("atomic_flag_test_and_set", {Op::FlagTestAndSet}, Shape::Truth,
           {Atomic}, I32);
  AddForms("atomic_flag_clear", {Op::FlagClear}, Shape::Void, {Atomic}, I32);
}

constexpr std::pair<StringLiteral, Operation> Folds[] = {
    {"reduce_", Op::Reduce},
    {"scan_inclusive_", Op::InclusiveScan},
    {"scan_exclusive_", Op::ExclusiveScan}};

/// Adds a row for every operator, the logical ones included.
static void addArithmetic(Table &T, const Twine &Prefix, Operation Fold,
                          unsigned Types, const ParameterList &Rest,
                          function_ref<void(Row &)> Finish) {
  for (const NamedCombiner &O : operatorsWith(Multiplication))
    Finish(T.add(Prefix + O.Name, Fold, Shape::T, ParameterList{Operand} + Rest)
               .on(O.Types & Types)
               .combining(O.Combine));
  for (const NamedCombiner &O : BitOperators)
    Finish(T.add(Prefix + "logical_" + O.Name, Fold, Shape::T,
                 ParameterList{Operand} + Rest)
               .on(I32)
               .combining(O.Combine)
               .logical());
}

static void addVotes(Table &T, StringRef Prefix,
                     function_ref<void(Row &)> Finish) {
  for (auto [Name, Combine] :
       {std::pair{"all", Combiner::And}, {"any", Combiner::Or}})
    Finish(T.add(Prefix + Name, Op::Reduce, Shape::T, {Operand})
               .on(I32)
               .combining(Combine)
               .logical());
}

static void addWorkGroupCollectives(Table &T) {
  auto InGroup = [](Row &R) { R.among(Scope::WorkGroup); };
  ParameterList Parameters{Operand};
  for (Role Id : {Role::Index, Role::IndexY, Role::IndexZ}) {
    Parameters.push_back({Id, Shape::Size});
    InGroup(T.add("work_group_broadcast", Op::Broadcast, Shape::T, Parameters)
                .on(Words | Floats));
  }
  addVotes(T, "work_group_", [&](Row &R) { InGroup(R.alsoPlain()); });
  for (auto [Name, Fold] : Folds)
    addArithmetic(T, "work_group_" + Name, Fold, Words | Floats, {}, InGroup);
}

static void addUniformSubGroupCollectives(Table &T) {
  addVotes(T, "sub_group_", [](Row &R) { R.among(Scope::SubGroup); });
  for (StringRef Prefix : {"sub_group_", "intel_sub_group_"}) {
    T.add(Prefix + "broadcast", Op::Broadcast, Shape::T, {Operand, Index})
        .on(Scalars | Vectors)
        .among(Scope::SubGroup);
    for (auto [Name, Fold] : Folds)
      for (const NamedCombiner &O : CoreOperators)
        T.add(Prefix + Name + O.Name, Fold, Shape::T, {Operand})
            .on(Scalars)
            .combining(O.Combine)
            .among(Scope::SubGroup);
  }
}

static void addNonUniformSubGroupCollectives(Table &T) {
  auto AmongActive = [](Row &R) { R.amongActiveLanes(); };
  addVotes(T, "sub_group_non_uniform_", AmongActive);
  for (auto [Name, Fold] : Folds)
    addArithmetic(T, "sub_group_non_uniform_" + Name, Fold, Scalars, {},
                  AmongActive);
  addArithmetic(T, "sub_group_clustered_reduce_", Op::ClusteredReduce, Scalars,
                {Cluster}, AmongActive);

  auto Add = [&](StringRef Name, Operation What, Shape Result,
                 ArrayRef<Parameter> Parameters = {}) -> Row & {
    return T.add(Name, What, Result, Parameters).amongActiveLanes();
  };
  Add("sub_group_elect", Op::Elect, Shape::Int);
  Add("sub_group_non_uniform_all_equal", Op::AllEqual, Shape::Int, {Operand})
      .on(Scalars);

  auto Move = [&](StringRef Name, Operation What,
                  ArrayRef<Parameter> Parameters) {
    Add(Name, What, Shape::T, Parameters).on(Scalars | Vectors);
  };
  Move("sub_group_non_uniform_broadcast", Op::Broadcast, {Operand, Index});
  Move("sub_group_broadcast_first", Op::BroadcastFirst, {Operand});
  Move("sub_group_shuffle", Op::Shuffle, {Operand, Index});
  Move("sub_group_shuffle_xor", Op::ShuffleXor, {Operand, Index});
  Move("sub_group_shuffle_up", Op::ShuffleUp, {Operand, Index});
  Move("sub_group_shuffle_down", Op::ShuffleDown, {Operand, Index});
  Move("sub_group_rotate", Op::Rotate, {Operand, Index});
  Move("sub_group_clustered_rotate", Op::Rotate, {Operand, Index, Cluster});
  Move("intel_sub_group_shuffle", Op::Shuffle, {Operand, Index});
  Move("intel_sub_group_shuffle_xor", Op::ShuffleXor, {Operand, Index});
  Move("intel_sub_group_shuffle_up", Op::ShuffleUp,
       {OtherOperand, Operand, Index});
  Move("intel_sub_group_shuffle_down", Op::ShuffleDown,
       {Operand, OtherOperand, Index});

  Add("sub_group_ballot", Op::Ballot, Shape::Ballot, {Operand}).on(I32);
  Add("sub_group_ballot_bit_extract", Op::BallotBit, Shape::Int,
      {Ballot, Index});
  for (auto [Name, What] :
       {std::pair{"sub_group_inverse_ballot", Op::InverseBallot},
        {"sub_group_ballot_bit_count", Op::BallotCount},
        {"sub_group_ballot_inclusive_scan", Op::BallotInclusiveCount},
        {"sub_group_ballot_exclusive_scan", Op::BallotExclusiveCount},
        {"sub_group_ballot_find_lsb", Op::BallotLowest},
        {"sub_group_ballot_find_msb", Op::BallotHighest}})
    Add(Name, What, Shape::Int, {Ballot});
  for (auto [Name, What] : {std::pair{"get_sub_group_eq_mask", Op::MaskEq},
                            {"get_sub_group_ge_mask", Op::MaskGe},
                            {"get_sub_group_gt_mask", Op::MaskGt},
                            {"get_sub_group_le_mask", Op::MaskLe},
                            {"get_sub_group_lt_mask", Op::MaskLt}})
    Add(Name, What, Shape::Ballot);
}

static void addBlockAccesses(Table &T) {
  for (auto [Suffix, Element] : {std::pair{"", I32},
                                 {"_uc", I8},
                                 {"_us", I16},
                                 {"_ui", I32},
                                 {"_ul", I64}})
    for (StringRef Count : {"", "2", "4", "8", "16"}) {
      if (Count == "16" && Element & Words)
        continue;
      unsigned Types = Count.empty() ? Element : Element | Vectors;
      T.add(Twine("intel_sub_group_block_read") + Suffix + Count, Op::BlockRead,
            Shape::T, {Address})
          .on(Types)
          .among(Scope::SubGroup);
      T.add(Twine("intel_sub_group_block_write") + Suffix + Count,
            Op::BlockWrite, Shape::Void, {Address, Operand})
          .on(Types)
          .among(Scope::SubGroup);
    }
}

void wavelower::addOpenCLCollectives(Table &T) {
  addBlockAccesses(T);
  addWorkGroupCollectives(T);
  addUniformSubGroupCollectives(T);
  addNonUniformSubGroupCollectives(T);
}

static void addFences(Table &T) {
  constexpr Parameter Flags{Role::FenceFlags, Shape::Int};
  T.add("atomic_work_item_fence", Op::Fence, Shape::Void,
        {Flags, Order, MemoryScope});
  for (auto [Name, Ordering] :
       {std::pair{"mem_fence", AtomicOrdering::AcquireRelease},
        {"read_mem_fence", AtomicOrdering::Acquire},
        {"write_mem_fence", AtomicOrdering::Release}})
    T.add(Name, Op::Fence, Shape::Void, {Flags})
        .ordered(Ordering, Scope::WorkGroup);

  auto Barrier = [&](StringRef Name, Scope Who,
                     ArrayRef<Parameter> Parameters) -> Row & {
    return T.add(Name, Op::Barrier, Shape::Void, Parameters)
        .among(Who)
        .ordered(AtomicOrdering::AcquireRelease, Who);
  };
  Barrier("barrier", Scope::WorkGroup, {Flags});
  Barrier("work_group_barrier", Scope::WorkGroup, {Flags});
  Barrier("work_group_barrier", Scope::WorkGroup, {Flags, MemoryScope});
  Barrier("sub_group_barrier", Scope::SubGroup, {Flags});
  Barrier("sub_group_barrier", Scope::SubGroup, {Flags, MemoryScope});

  auto Copy = [&](StringRef Name, ArrayRef<Parameter> Parameters) {
    T.add(Name, Op::AsyncCopy, Shape::Handle, Parameters)
        .on(Scalars | Vectors)
        .among(Scope::WorkGroup);
  };
  Copy("async_work_group_copy", {Object, Source, Elements, Event});
  Copy("async_work_group_strided_copy",
       {Object, Source, Elements, Stride, Event});
  // Each work-item has done its share of a copy by the time that it returns.
  Barrier("wait_group_events", Scope::WorkGroup,
          {{Role::Unused, Shape::Int}, {Role::Unused, Shape::Pointer}})
      .Means.Sync.Spaces = {/*Local=*/true, /*Global=*/true};
}

void wavelower::addOpenCLQueriesAndFences(Table &T) {
  for (auto [Name, What] : {std::pair{"get_global_size", Op::GlobalSize},
                            {"get_global_id", Op::GlobalId},
                            {"get_global_offset", Op::GlobalOffset},
                            {"get_local_size", Op::LocalSize},
                            {"get_enqueued_local_size", Op::EnqueuedLocalSize},
                            {"get_local_id", Op::LocalId},
                            {"get_num_groups", Op::NumGroups},
                            {"get_group_id", Op::GroupId}})
    T.add(Name, What, Shape::Size, {Index});
  T.add("get_global_linear_id", Op::GlobalLinearId, Shape::Size);
  T.add("get_local_linear_id", Op::LocalLinearId, Shape::Size);
  for (auto [Name, What] :
       {std::pair{"get_work_dim", Op::WorkDim},
        {"get_sub_group_size", Op::SubGroupSize},
        {"get_max_sub_group_size", Op::MaxSubGroupSize},
        {"get_num_sub_groups", Op::NumSubGroups},
        {"get_enqueued_num_sub_groups", Op::EnqueuedNumSubGroups},
        {"get_sub_group_id", Op::SubGroupId},
        {"get_sub_group_local_id", Op::SubGroupLocalId}})
    T.add(Name, What, Shape::Int);

  addFences(T);

  T.add("get_fence", Op::FenceFlagsOf, Shape::Int, {Address}).alsoPlain();
  T.Symbols = Mangling::Plain;
  T.add("__to_global", Op::ToGlobal, Shape::Pointer, {Address});
  T.add("__to_local", Op::ToLocal, Shape::Pointer, {Address});
  T.add("__to_private", Op::ToPrivate, Shape::Pointer, {Address});
}

void wavelower::addOpenCLPipes(Table &T) {
  T.Symbols = Mangling::Mangled;
  T.add("is_valid_reserve_id", Op::IsValidReservation, Shape::Truth,
        {Reservation});

  T.Symbols = Mangling::Plain;
  const ParameterList Packet{PacketSize, PacketAlign}, Single{Pipe, Address},
      Reserved{Pipe, Reservation, Index, Address};
  for (auto [Verb, End] : PipeEnds) {
    T.add("__" + Verb + "_pipe_2", Op::PipeAccess, Shape::Int, Single + Packet)
        .at(End);
    T.add("__" + Verb + "_pipe_4", Op::PipeReservedAccess, Shape::Int,
          Reserved + Packet)
        .at(End);
    // What AMDGPU's library-call simplifier renames those to.
    for (unsigned Bytes : FixedPacketSizes) {
      T.add("__" + Verb + "_pipe_2_" + Twine(Bytes), Op::PipeAccess, Shape::Int,
            Single)
          .at(End)
          .packets(Bytes);
      T.add("__" + Verb + "_pipe_4_" + Twine(Bytes), Op::PipeReservedAccess,
            Shape::Int, Reserved)
          .at(End)
          .packets(Bytes);
    }
    for (auto [Prefix, Who] : Reservers) {
      T.add("__" + Prefix + "reserve_" + Verb + "_pipe", Op::PipeReserve,
            Shape::Handle, {Pipe, Count, PacketSize, PacketAlign})
          .at(End)
          .among(Who);
      T.add("__" + Prefix + "commit_" + Verb + "_pipe", Op::PipeCommit,
            Shape::Void, {Pipe, Reservation, PacketSize, PacketAlign})
          .at(End)
          .among(Who);
    }
  }
  for (StringRef Access : {"ro", "wo"}) {
    T.add("__get_pipe_num_packets_" + Access, Op::PipeCount, Shape::Int,
          {Pipe, PacketSize, PacketAlign});
    T.add("__get_pipe_max_packets_" + Access, Op::PipeCapacity, Shape::Int,
          {Pipe, PacketSize, PacketAlign});
  }
}
