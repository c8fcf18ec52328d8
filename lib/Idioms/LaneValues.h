//===- LaneValues.h - What an integer is in each lane ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_LANEVALUES_H
#define WAVELOWER_LIB_IDIOMS_LANEVALUES_H

#include "Target/Shuffler.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>

namespace wavelower {

/// That the low \p Bits of a thread's \p Id are those of its lane's number. It
/// depends on the block's shape, so it has to be tested at run time.
struct Alignment {
  llvm::Instruction *Id = nullptr;
  unsigned Bits = 0;
};

/// Folds expressions for each lane, which sees through any way of writing them.
class LaneValues {
public:
  LaneValues(const Shuffler &Shuffles, unsigned Size, Alignment Assumed)
      : Shuffles(Shuffles), Size(Size), Assumed(Assumed) {}

  unsigned size() const { return Size; }
  LaneMask allLanes() const { return llvm::maskTrailingOnes<LaneMask>(Size); }

  /// The lanes in which \p Condition may be \p Truth.
  LaneMask lanesWhere(llvm::Value *Condition, bool Truth);
  /// Nothing if that is unknown for any of \p Lanes. The rest get AnyLane.
  std::optional<LaneSources> sourcesOf(llvm::Instruction &Shuffle,
                                       LaneMask Lanes);

  /// The thread ids that were met so far, and might be assumed to be aligned.
  llvm::ArrayRef<llvm::Instruction *> ids() const { return Ids.getArrayRef(); }

private:
  /// An entry for each lane, or one for all.
  using Table = llvm::SmallVector<llvm::KnownBits, 1>;

  const Table &tableOf(llvm::Value *V, unsigned Depth = 0);
  Table compute(llvm::Instruction &I, unsigned Depth);
  bool isThreadId(const llvm::Value *V, unsigned Depth = 0) const;

  const Shuffler &Shuffles;
  unsigned Size;
  Alignment Assumed;
  /// References to its entries have to outlive insertions.
  std::unordered_map<const llvm::Value *, Table> Tables;
  llvm::SmallSetVector<llvm::Instruction *, 4> Ids;
};

} // namespace wavelower

#endif
