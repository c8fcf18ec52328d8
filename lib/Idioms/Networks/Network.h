//===- Network.h - What a group computes in local memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_NETWORK_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_NETWORK_H

#include "Idioms/Networks/Accesses.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// Bytes of local memory that are always loaded and stored as one.
struct Cell {
  llvm::Value *Base;
  int32_t Offset, Bytes;
  llvm::Type *Ty;
  llvm::Align Alignment;
  /// Its input, or the constant that it is known to hold; and its last value.
  Term Initial, Final;
  /// IsRead is about what it held at the start.
  bool IsRead = false, IsWritten = false;
  /// See Network::Publication. Its input is what is published.
  bool IsPublished = false;

  Span span() const { return {Base, Offset, Offset + Bytes}; }
};

/// One execution of an instruction, by all the work-items that reach it.
struct Step {
  /// If null, it is a Select that stands for a branch on data, an
  /// ExtractElement, or an InsertElement that builds a vector of all its
  /// operands.
  llvm::Instruction *Prototype;
  unsigned Opcode;
  llvm::Type *Ty;
  llvm::SmallVector<llvm::Type *, 3> OperandTypes;
  llvm::SmallVector<Terms, 3> Operands;
  /// For each work-item, the first cell that gets its result, or -1.
  std::vector<int> StoredTo;
};

/// Code with barriers that touches nothing but local memory, at addresses that
/// follow from the local id: a tree, a scan or the like. All of the group
/// enters it at Begin and leaves it just before End.
struct Network {
  explicit Network(llvm::Instruction &Begin) : Begin(&Begin) {}

  llvm::Instruction *Begin, *End = nullptr;

  std::vector<Cell> Cells;
  /// For each array, its cells by offset.
  llvm::MapVector<llvm::Value *, std::map<int32_t, unsigned>> Arrays;
  /// How many bytes each array is sure to have.
  llvm::DenseMap<llvm::Value *, int32_t> Lengths;
  /// Cells are in one class if one execution of an instruction touches both.
  llvm::IntEqClasses Classes;

  /// A store, before any other access, of a value that each work-item has.
  struct Publication {
    llvm::Value *V;
    std::vector<int> Cells;
  };
  std::vector<Publication> Publications;
  unsigned BarriersBeforePublishing = 0;

  /// A step comes after those that it uses.
  std::vector<Step> Steps;
  /// The last value of each instruction that ran.
  llvm::DenseMap<llvm::Value *, Terms> Values;

  /// The floats from outside that it takes in a register, by whether a store
  /// before it has them too.
  llvm::SmallVector<llvm::Value *> LooseFloats, StoredFloats;

  llvm::SmallVector<llvm::FenceInst *> Fences;
  unsigned Barriers = 0;
  /// About how many instructions all the waves execute, and the first alone.
  unsigned Work = 0, Latency = 0;
  /// Whether it uses all the cells that were prepared for it, and no other.
  bool FitsItsArrays = true;
  /// How many of the first work-items it takes to cover all that store.
  unsigned Storers = 0;

  bool exists(const Span &Bytes) const {
    return Bytes.Begin >= 0 && Bytes.End <= Lengths.lookup(Bytes.Base);
  }
  /// Calls \p Visit for each cell that \p Bytes overlaps.
  void forEachCellIn(const Span &Bytes,
                     llvm::function_ref<void(unsigned)> Visit) const;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_NETWORK_H
