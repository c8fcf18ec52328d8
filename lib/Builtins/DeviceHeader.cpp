//===- DeviceHeader.cpp - What wavelower/device.hpp declares --------------===//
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

constexpr StringLiteral Prefix = "__wavelower_";

static void addCollectives(Table &T, StringRef Group, Scope Who) {
  constexpr std::pair<StringLiteral, Operation> Folds[] = {
      {"reduce_", Op::Reduce},
      {"inclusive_scan_", Op::InclusiveScan},
      {"exclusive_scan_", Op::ExclusiveScan}};
  // SMin and SMax stand for all three kinds: the value type picks one.
  constexpr NamedCombiner Operators[] = {
      {"add", Combiner::Add, Scalars},  {"mul", Combiner::Mul, Scalars},
      {"min", Combiner::SMin, Scalars}, {"max", Combiner::SMax, Scalars},
      {"and", Combiner::And, Integers}, {"or", Combiner::Or, Integers},
      {"xor", Combiner::Xor, Integers}};
  for (auto [Name, Fold] : Folds)
    for (const NamedCombiner &O : Operators) {
      T.add(Prefix + Group + Name + O.Name, Fold, Shape::T, {Operand})
          .on(O.Types)
          .combining(O.Combine)
          .among(Who);
      if (O.Types == Integers)
        T.add(Prefix + Group + Name + "logical_" + O.Name, Fold, Shape::T,
              {Operand})
            .on(I32)
            .combining(O.Combine)
            .logical()
            .among(Who);
    }
  T.add(Prefix + Group + "broadcast", Op::Broadcast, Shape::T, {Operand, Index})
      .on(Words)
      .among(Who)
      .Means.IndexIsLinear = true;
}

static void addPipeEnds(Table &T, StringRef Kind, PipeMode Mode) {
  auto Add = [&](const Twine &Name, Operation What, Shape Result,
                 const ParameterList &Parameters) -> Row & {
    Row &Added = T.add(Prefix + Kind + Name, What, Result,
                       Parameters + ParameterList{PacketSize, PacketAlign});
    Added.Means.Mode = Mode;
    return Added;
  };
  for (auto [Verb, End] : PipeEnds) {
    Add("try_" + Verb, Op::PipeAccess, Shape::Int, {Pipe, Address}).at(End);
    Add(Verb + "_reserved", Op::PipeReservedAccess, Shape::Int,
        {Pipe, Reservation, Index, Address})
        .at(End);
    for (auto [Group, Who] : {std::pair<StringRef, Scope>{"", Scope::WorkItem},
                              {"warp_", Scope::SubGroup},
                              {"block_", Scope::WorkGroup}}) {
      Add(Group + "reserve_" + Verb, Op::PipeReserve, Shape::Handle,
          {Pipe, Count})
          .at(End)
          .among(Who);
      if (Mode == PipeMode::Streaming)
        Add(Group + "commit_" + Verb, Op::PipeCommit, Shape::Void,
            {Pipe, Reservation})
            .at(End)
            .among(Who);
    }
  }
}

static void addPipes(Table &T) {
  addPipeEnds(T, "", PipeMode::Default);
  addPipeEnds(T, "streaming_", PipeMode::Streaming);
  T.add(Prefix + "is_valid_reservation", Op::IsValidReservation, Shape::Truth,
        {Reservation});
  T.add(Prefix + "pipe_size", Op::PipeCount, Shape::Int, {Pipe});
  T.add(Prefix + "pipe_capacity", Op::PipeCapacity, Shape::Int, {Pipe});
}

void wavelower::addDeviceHeader(Table &T) {
  addCollectives(T, "block_", Scope::WorkGroup);
  addCollectives(T, "warp_", Scope::SubGroup);
  addPipes(T);
}
