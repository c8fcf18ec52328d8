//===- AMD2014.cpp - The pipe functions of AMD's 2014 runtime -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::parameter;
using Op = Operation;

/// The functions for packets of \p Bytes, or the "user" ones if that is 0.
static void addPipeFunctions(Table &T, unsigned Bytes) {
  std::string Suffix = "_internal_" + (Bytes ? std::to_string(Bytes) : "user");
  ParameterList Size, SizeAndAlign;
  if (!Bytes) {
    // The library defines these as size_t, and AMD's compiler passed ints.
    Size = {{Role::PacketSize, Shape::Number}};
    SizeAndAlign = Size + ParameterList{{Role::PacketAlign, Shape::Number}};
  }
  auto Add = [&](const Twine &Name, Operation What, Shape Result,
                 ArrayRef<Parameter> Parameters,
                 const ParameterList &Packet) -> Row & {
    return T.add("__" + Name + Suffix, What, Result, Parameters + Packet)
        .packets(Bytes);
  };

  for (auto [Verb, End] : PipeEnds) {
    Add(Verb + "_pipe", Op::PipeAccess, Shape::Int, {Pipe, Address},
        SizeAndAlign)
        .at(End);
    Add(Verb + "_pipe_reserved", Op::PipeReservedAccess, Shape::Int,
        {Pipe, Reservation, Index, Address}, SizeAndAlign)
        .at(End);
    for (auto [Prefix, Who] : Reservers) {
      Add(Prefix + "reserve_" + Verb + "_pipe", Op::PipeReserve, Shape::Handle,
          {Pipe, Count}, Size)
          .at(End)
          .among(Who);
      Add(Prefix + "commit_" + Verb + "_pipe", Op::PipeCommit, Shape::Void,
          {Pipe, Reservation}, Size)
          .at(End)
          .among(Who);
    }
  }
  Add("get_pipe_num_packets", Op::PipeCount, Shape::Int, {Pipe}, Size);
  Add("get_pipe_max_packets", Op::PipeCapacity, Shape::Int, {Pipe}, Size);
}

void wavelower::addAMD2014(Table &T) {
  T.Symbols = Mangling::Plain;
  for (unsigned Bytes : FixedPacketSizes)
    addPipeFunctions(T, Bytes);
  addPipeFunctions(T, 0);
  T.add("__is_valid_reserve_id", Op::IsValidReservation, Shape::Truth,
        {Reservation});
}
