//===- Builtin.cpp - What a call to a builtin means -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Builtin.h"

using namespace wavelower;

OperationKind wavelower::kindOf(Operation Op) {
  constexpr OperationKind Kinds[] = {
#define OPERATION(Name, Kind, Traits) OperationKind::Kind,
#include "Builtins/Operations.def"
  };
  return Kinds[static_cast<size_t>(Op)];
}

bool wavelower::hasTrait(Operation Op, trait::Trait Wanted) {
  using namespace trait;
  constexpr unsigned All[] = {
#define OPERATION(Name, Kind, Traits) Traits,
#include "Builtins/Operations.def"
  };
  return (All[static_cast<size_t>(Op)] & Wanted) == Wanted;
}

Family Meaning::family() const {
  switch (kind()) {
  case OperationKind::Pipe:
    return Family::Pipes;
  case OperationKind::Atomic:
    return Family::Atomics;
  case OperationKind::Fence:
    return Family::Fences;
  case OperationKind::Address:
    return Family::AddressSpaces;
  case OperationKind::Dimension:
  case OperationKind::Query:
    return Family::WorkItem;
  case OperationKind::Fold:
  case OperationKind::Move:
    return Among == Scope::WorkGroup ? Family::WorkGroup : Family::SubGroup;
  case OperationKind::Wave:
  case OperationKind::Ballot:
  case OperationKind::Mask:
    return Family::SubGroup;
  }
  llvm_unreachable("unknown kind of operation");
}

bool Meaning::needsWave() const {
  return has(trait::NeedsWave) ||
         (Op == Operation::PipeCommit && Mode == PipeMode::Streaming) ||
         (has(trait::NeedsWaveInSubGroup) && Among == Scope::SubGroup);
}

bool Meaning::seesSubGroups() const {
  return needsWave() &&
         (Among == Scope::SubGroup || family() == Family::WorkItem);
}

bool Meaning::communicatesInGroup() const {
  return Among == Scope::WorkGroup &&
         (Op == Operation::PipeReserve || family() == Family::WorkGroup);
}
