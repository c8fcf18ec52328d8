//===- Shuffler.h - Shuffles as a front end writes them -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_SHUFFLER_H
#define WAVELOWER_LIB_TARGET_SHUFFLER_H

#include "Support/Combiner.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include <functional>

namespace wavelower {

/// Whether \p I is a call that depends on which lanes make it together.
inline bool isConvergent(const llvm::Instruction &I) {
  auto *Call = llvm::dyn_cast<llvm::CallBase>(&I);
  return Call && Call->isConvergent();
}

/// A bit for each lane.
using LaneMask = uint64_t;

/// For each lane, the lane that it reads. If that one is not running, it gets
/// 0.
using LaneSources = llvm::SmallVector<int8_t, 64>;
/// The source of a lane whose result nothing uses.
constexpr int8_t AnyLane = -1;

/// The defaults hold for any move.
struct MoveRequest {
  LaneSources Sources;
  LaneMask SurelyActive = 0;
  /// What it moves differs between lanes, and is computed in the same block.
  bool IsFresh = false;
  /// See Shuffler::mayFuse().
  bool MayFuse = false;
  /// What a general shuffle would need for its index.
  unsigned CostOfIndex = 0;
};

/// Each run of Size lanes is folded on its own.
struct LadderShape {
  enum { Reduction, Scan } Kind;
  unsigned Size;
  Combiner Op;
};

/// Code that takes an i32 from other lanes. A cost is about the number of
/// instructions, with a little more for a wait on local memory.
struct LaneCode {
  unsigned Cost;
  llvm::StringRef Name;
  std::function<llvm::Value *(llvm::Value *)> Emit;
  bool Waits = false;
  /// It costs this little only in the block of the instruction that uses it.
  bool Fuses = false;
};

/// Reads a target's general shuffle, and offers what may take its place.
class Shuffler {
public:
  using BitsOfValue = llvm::function_ref<llvm::KnownBits(llvm::Value *)>;
  using ValueTest = llvm::function_ref<bool(const llvm::Value *)>;

  /// What a wait adds; and the cost of a general shuffle, without its index.
  static constexpr unsigned WaitCost = 2, GeneralCost = 2 + WaitCost;

  virtual ~Shuffler() = default;

  /// What \p I moves, if it is a shuffle of an i32. Otherwise null.
  virtual llvm::Use *dataOf(llvm::Instruction &I) const = 0;
  virtual llvm::Use &indexOf(llvm::Instruction &Shuffle) const = 0;
  /// The lane that \p Lane reads, given what is known of the operands in it.
  virtual std::optional<unsigned> sourceOf(llvm::Instruction &Shuffle,
                                           unsigned Lane,
                                           BitsOfValue BitsOf) const = 0;
  /// The result in \p Lane, if \p Call asks for a lane's number or the like.
  virtual std::optional<uint32_t> evaluate(const llvm::IntrinsicInst &Call,
                                           unsigned Lane) const = 0;
  virtual bool isLocalIdX(const llvm::Value &V) const = 0;
  /// Whether \p V is the length of a row in every block of the launch.
  virtual bool isSizeX(llvm::Value & /*V*/) const { return false; }
  /// Whether \p V numbers the threads of any block as its waves are filled.
  virtual bool isLinearId(llvm::Value & /*V*/) const { return false; }
  /// Whether \p V is a size of the wave or the group, read at run time.
  virtual bool isLaunchSize(const llvm::Value & /*V*/) const { return false; }

  /// Whether the back end can be trusted to merge a move in place of \p Shuffle
  /// with the instructions that use it.
  virtual bool mayFuse(llvm::Instruction & /*Shuffle*/,
                       ValueTest /*IsUniform*/) const {
    return false;
  }
  /// Whether a float minimum or maximum takes an instruction more for each
  /// operand that may be a signalling NaN, as any moved value may.
  virtual bool quietsOperands() const { return false; }
  /// The cheapest code that gives each lane exactly what it asks for. It may
  /// outlive this object.
  virtual std::optional<LaneCode> planMove(const MoveRequest & /*Request*/) {
    return std::nullopt;
  }
  /// A reduction needs all lanes to be running; a scan, all below the last.
  virtual std::optional<LaneCode> planLadder(LadderShape Shape) = 0;

  /// \p V, with nothing to show where it came from.
  virtual llvm::Value *hide(llvm::Value *V) { return V; }
};

} // namespace wavelower

#endif
