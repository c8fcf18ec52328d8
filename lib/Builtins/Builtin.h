//===- Builtin.h - What a call to a builtin means -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_BUILTIN_H
#define WAVELOWER_LIB_BUILTINS_BUILTIN_H

#include "Support/Combiner.h"
#include "Support/MemoryModel.h"
#include "wavelower/Options.h"
#include "llvm/IR/InstrTypes.h"
#include <array>
#include <optional>

namespace wavelower {

/// Sorted by family, which Meaning::family() relies on.
enum class Operation {
  // Pipes.
  PipeAccess,
  PipeReservedAccess,
  PipeReserve,
  PipeCommit,
  PipeCount,
  PipeCapacity,
  IsValidReservation,
  // Atomics.
  AtomicInit,
  AtomicLoad,
  AtomicStore,
  AtomicUpdate,
  /// Returns the old value.
  AtomicCompareExchange,
  /// Returns success, and leaves the old value where the expected one was.
  AtomicCompareExchangeInPlace,
  FlagTestAndSet,
  FlagClear,
  // Fences.
  Fence,
  AsyncCopy,
  Barrier,
  // Address spaces.
  ToGlobal,
  ToLocal,
  ToPrivate,
  FenceFlagsOf,
  SemanticsOf,
  // Work-item queries.
  WorkDim,
  GlobalSize,
  GlobalId,
  GlobalOffset,
  GlobalLinearId,
  LocalSize,
  EnqueuedLocalSize,
  LocalId,
  LocalLinearId,
  NumGroups,
  GroupId,
  // Those that depend on the wave size.
  SubGroupSize,
  MaxSubGroupSize,
  NumSubGroups,
  EnqueuedNumSubGroups,
  SubGroupId,
  SubGroupLocalId,
  // Collectives of a work-group or a sub-group. A vote is a logical Reduce.
  Broadcast,
  Reduce,
  InclusiveScan,
  ExclusiveScan,
  // Collectives of a sub-group.
  ClusteredReduce,
  BroadcastFirst,
  Elect,
  AllEqual,
  Shuffle,
  ShuffleXor,
  ShuffleUp,
  ShuffleDown,
  Rotate,
  // Ballots.
  Ballot,
  InverseBallot,
  BallotBit,
  BallotCount,
  BallotInclusiveCount,
  BallotExclusiveCount,
  BallotLowest,
  BallotHighest,
  MaskEq,
  MaskGe,
  MaskGt,
  MaskLe,
  MaskLt,
};

/// What an argument is for.
enum class Role {
  /// The atomic object, the packet, the pointer to classify, or where a copy
  /// goes.
  Pointer,
  Value,
  /// The expected value or its address; what a relative shuffle shifts in; a
  /// copy's source.
  Other,
  /// A dimension, a lane, a distance between lanes or a packet's index.
  Index,
  /// A broadcast's source is (Index, IndexY, IndexZ), or a vector in Index.
  IndexY,
  IndexZ,
  Pipe,
  Reservation,
  Count,
  Stride,
  Event,
  // From here on, a constant is decoded into the Meaning.
  PacketSize,
  PacketAlign,
  Order,
  FailureOrder,
  Scope,
  FenceFlags,
  ClusterSize,
  SpirvSemantics,
  SpirvFailureSemantics,
  SpirvScope,
  SpirvExecutionScope,
  SpirvGroupOperation,
  CmOperation,
  Unused,
};

enum class PipeEnd { Read, Write };

/// All that is known of a call at compile time, whatever its spelling.
struct Meaning {
  Operation Op;
  Combiner Combine = Combiner::Add;
  /// Who makes the call together.
  Scope Among = Scope::WorkItem;
  /// Only the lanes that are active take part.
  bool NonUniform = false;
  /// The operand counts only as true or false.
  bool Logical = false;
  /// 0 for the whole sub-group.
  unsigned ClusterSize = 0;

  Synchronization Sync;
  llvm::AtomicOrdering FailureOrder =
      llvm::AtomicOrdering::SequentiallyConsistent;
  bool MayFailSpuriously = false;

  PipeEnd End = PipeEnd::Read;
  /// Nothing if it is known only at run time.
  std::optional<uint64_t> PacketSize;
  llvm::Align PacketAlign;

  bool isBetween(Operation First, Operation Last) const {
    return Op >= First && Op <= Last;
  }
  Family family() const;
  /// Whether the specification has every lane of a wave make the call.
  bool needsAllLanes() const { return Among != Scope::WorkItem && !NonUniform; }
  /// Whether the result depends on the wave size or on other lanes.
  bool needsWave() const;
  /// Whether the work-items of a group hand values to each other.
  bool communicatesInGroup() const;
};

/// One call, described.
struct Builtin : Meaning {
  llvm::CallBase *Call = nullptr;
  /// As the source spells it. For messages only.
  llvm::StringRef Name;
  /// The type of the atomic object, the collective's operand or the copy's
  /// element.
  llvm::Type *ValueType = nullptr;
  /// Inlining and constant folding cannot make this description more exact.
  bool Settled = true;
  /// Why the call is invalid if it ever runs. The argument at fault has been
  /// given its strongest meaning.
  std::string Mistake;
  /// For each role, one more than its argument's position.
  std::array<uint8_t, static_cast<size_t>(Role::Unused) + 1> Positions = {};

  /// Null if this spelling has no such argument.
  llvm::Use *use(Role R) const {
    unsigned Position = Positions[static_cast<size_t>(R)];
    return Position ? &Call->getArgOperandUse(Position - 1) : nullptr;
  }
  llvm::Value *operand(Role R) const {
    llvm::Use *U = use(R);
    return U ? U->get() : nullptr;
  }
};

} // namespace wavelower

#endif
