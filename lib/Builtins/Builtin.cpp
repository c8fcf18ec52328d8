//===- Builtin.cpp - What a call to a builtin means -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Builtin.h"

using namespace wavelower;

Family Meaning::family() const {
  if (Op <= Operation::IsValidReservation)
    return Family::Pipes;
  if (Op <= Operation::FlagClear)
    return Family::Atomics;
  if (Op <= Operation::Barrier)
    return Family::Fences;
  if (Op <= Operation::SemanticsOf)
    return Family::AddressSpaces;
  if (Op <= Operation::SubGroupLocalId)
    return Family::WorkItem;
  return Among == Scope::WorkGroup ? Family::WorkGroup : Family::SubGroup;
}

bool Meaning::needsWave() const {
  return Op >= Operation::SubGroupSize || Op == Operation::PipeAccess ||
         Op == Operation::PipeReserve ||
         (isBetween(Operation::AsyncCopy, Operation::Barrier) &&
          Among == Scope::SubGroup);
}

bool Meaning::communicatesInGroup() const {
  return Among == Scope::WorkGroup &&
         (Op == Operation::PipeReserve || family() == Family::WorkGroup);
}
