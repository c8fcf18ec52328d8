//===- Builtin.h - What a call to a builtin means -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_BUILTIN_H
#define WAVELOWER_LIB_BUILTINS_BUILTIN_H

#include "Builtins/Operation.h"
#include "Support/Combiner.h"
#include "Support/MemoryModel.h"
#include "wavelower/Options.h"
#include "llvm/IR/InstrTypes.h"
#include <array>
#include <optional>

namespace wavelower {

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
  // A constant for one of these is decoded into the Meaning.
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
  /// It stays last, so that it counts the others.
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
  /// A broadcast's Index counts through all dimensions of the group.
  bool IndexIsLinear = false;
  /// The program was written for a library's code, and must not be able to tell
  /// ours from it.
  bool MimicsLibrary = false;

  Synchronization Sync;
  llvm::AtomicOrdering FailureOrder =
      llvm::AtomicOrdering::SequentiallyConsistent;
  bool MayFailSpuriously = false;

  PipeEnd End = PipeEnd::Read;
  PipeMode Mode = PipeMode::Default;
  /// Nothing if it is known only at run time.
  std::optional<uint64_t> PacketSize;
  llvm::Align PacketAlign;

  OperationKind kind() const { return kindOf(Op); }
  bool has(trait::Trait Wanted) const { return hasTrait(Op, Wanted); }
  Family family() const;
  /// Whether the specification has every lane of a wave make the call.
  bool needsAllLanes() const { return Among != Scope::WorkItem && !NonUniform; }
  /// Whether the result depends on the wave size or on other lanes.
  bool needsWave() const;
  /// Whether it depends on how a group is divided into sub-groups.
  bool seesSubGroups() const;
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
