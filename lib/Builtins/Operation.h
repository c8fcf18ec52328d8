//===- Operation.h - What builtins do, by kind ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_OPERATION_H
#define WAVELOWER_LIB_BUILTINS_OPERATION_H

#include <cassert>

namespace wavelower {

enum class Operation {
#define OPERATION(Name, Kind, Traits) Name,
#include "Builtins/Operations.def"
};

/// The operations that one switch of a lowering handles.
enum class OperationKind {
  Pipe,
  Atomic,
  Fence,
  Address,
  Dimension,
  Query,
  Fold,
  Move,
  Wave,
  Ballot,
  Mask
};

namespace trait {
enum Trait : unsigned {
  None = 0,
  /// It depends on the wave size or on other lanes.
  NeedsWave = 1,
  /// The same, if a sub-group makes the call.
  NeedsWaveInSubGroup = 2,
  /// It depends on which lanes make the call together.
  SeesLanes = 4,
  /// All work-items that make the call together get the same result.
  OneResult = 8,
  /// A query that counts, so it gives at least 1. The others give at least 0.
  IsSize = 16,
  /// A query that is limited by the largest work-group, or by the largest grid.
  BoundByGroup = 32,
  BoundByGrid = 64,

  Communicates = NeedsWave | SeesLanes,
};
} // namespace trait

OperationKind kindOf(Operation Op);
bool hasTrait(Operation Op, trait::Trait Wanted);

/// The operations of one kind, as an enumeration of their own.
template <OperationKind> struct OperationsOf;

#define WAVELOWER_SAME_VALUE(Name, Traits)                                     \
  Name = static_cast<int>(Operation::Name),
template <> struct OperationsOf<OperationKind::Pipe> {
  enum class Enum {
#define PIPE_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Atomic> {
  enum class Enum {
#define ATOMIC_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Fence> {
  enum class Enum {
#define FENCE_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Address> {
  enum class Enum {
#define ADDRESS_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Dimension> {
  enum class Enum {
#define DIMENSION_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Query> {
  enum class Enum {
#define QUERY_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Fold> {
  enum class Enum {
#define FOLD_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Move> {
  enum class Enum {
#define MOVE_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Wave> {
  enum class Enum {
#define WAVE_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Ballot> {
  enum class Enum {
#define BALLOT_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
template <> struct OperationsOf<OperationKind::Mask> {
  enum class Enum {
#define MASK_OPERATION WAVELOWER_SAME_VALUE
#include "Builtins/Operations.def"
  };
};
#undef WAVELOWER_SAME_VALUE

using PipeOp = OperationsOf<OperationKind::Pipe>::Enum;
using AtomicOp = OperationsOf<OperationKind::Atomic>::Enum;
using FenceOp = OperationsOf<OperationKind::Fence>::Enum;
using AddressOp = OperationsOf<OperationKind::Address>::Enum;
using DimensionOp = OperationsOf<OperationKind::Dimension>::Enum;
using QueryOp = OperationsOf<OperationKind::Query>::Enum;
using FoldOp = OperationsOf<OperationKind::Fold>::Enum;
using MoveOp = OperationsOf<OperationKind::Move>::Enum;
using WaveOp = OperationsOf<OperationKind::Wave>::Enum;
using BallotOp = OperationsOf<OperationKind::Ballot>::Enum;
using MaskOp = OperationsOf<OperationKind::Mask>::Enum;

/// \p Op, which must be of kind \p Kind, for an exhaustive switch.
template <OperationKind Kind> auto narrowTo(Operation Op) {
  assert(kindOf(Op) == Kind && "the operation is of another kind");
  return static_cast<typename OperationsOf<Kind>::Enum>(Op);
}

} // namespace wavelower

#endif
