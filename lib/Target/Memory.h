//===- Memory.h - Atomics, fences and address spaces ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_MEMORY_H
#define WAVELOWER_LIB_TARGET_MEMORY_H

#include "Support/MemoryModel.h"
#include "llvm/IR/IRBuilder.h"

namespace wavelower {

/// The atomics are LLVM's own instructions unless a target has to add to them.
class Memory {
public:
  explicit Memory(llvm::IRBuilderBase &B) : B(B) {}
  virtual ~Memory() = default;

  virtual llvm::Value *load(llvm::Type *Ty, llvm::Value *Pointer,
                            const Synchronization &Sync);
  /// Two adjacent i64s in global memory, aligned together. Each is loaded with
  /// relaxed order at the device's scope.
  virtual std::array<llvm::Value *, 2> loadPair(llvm::Value *Pointer);
  virtual void store(llvm::Value *V, llvm::Value *Pointer,
                     const Synchronization &Sync);
  virtual llvm::Value *update(llvm::AtomicRMWInst::BinOp Op,
                              llvm::Value *Pointer, llvm::Value *V,
                              const Synchronization &Sync);
  /// Returns the old value and whether it was replaced, as cmpxchg does.
  virtual llvm::Value *
  compareExchange(llvm::Value *Pointer, llvm::Value *Expected,
                  llvm::Value *Desired, const Synchronization &Sync,
                  llvm::AtomicOrdering OnFailure, bool IsWeak);

  virtual void fence(const Synchronization &Sync) = 0;
  /// The same, where it may come to stand next to any other fence.
  virtual void fenceOnItsOwn(const Synchronization &Sync) { fence(Sync); }
  /// A work-group barrier that also orders \p Spaces within \p Reach.
  virtual void barrier(Scope Reach, FencedSpaces Spaces) = 0;

  /// What gives an atomic the scope \p Id, if anything does.
  std::optional<Synchronization> synchronizationOf(llvm::AtomicOrdering Order,
                                                   llvm::SyncScope::ID Id);
  /// Whether update() ends as one instruction here, and not as a loop.
  virtual bool isNative(llvm::AtomicRMWInst::BinOp Op, llvm::Value *Pointer,
                        llvm::Type *Ty, const Synchronization &Sync) = 0;
  /// Whether a native add is known to flush the same subnormals as an fadd
  /// here.
  virtual bool flushesLikeAdd(Space Where, llvm::Type *Ty) = 0;
  /// Whether the add of a compare-and-swap loop may be fused with a product
  /// from another block.
  virtual bool fusesIntoLoops() const { return false; }
  /// Whether more float updates would be native under MemoryKind::Device.
  virtual bool gainsByDeviceMemory() const { return false; }

  /// Loads global memory that nothing writes while the kernel runs.
  virtual llvm::Value *loadInvariant(llvm::Type *Ty, llvm::Value *Pointer);
  /// \p Pointer, for an atomic that only one lane of a wave issues.
  virtual llvm::Value *forOneLane(llvm::Value *Pointer) { return Pointer; }
  /// \p Pointer, for an access that each lane has to make for itself.
  virtual llvm::Value *forEachLane(llvm::Value *Pointer) { return Pointer; }

  /// Whether the generic \p Pointer points into a named space.
  virtual llvm::Value *pointsInto(llvm::Value *Pointer, Space Where) = 0;
  /// The source language's null pointer, which need not be 0.
  virtual llvm::Value *nullPointer(llvm::PointerType *Ty) = 0;

protected:
  virtual llvm::SyncScope::ID scopeOf(const Synchronization &Sync) = 0;
  /// How the function treats subnormals of \p Ty.
  llvm::DenormalMode denormalMode(llvm::Type *Ty) const;

  llvm::IRBuilderBase &B;
};

/// Whether \p I is what fenceOnItsOwn() may put on each side of a fence.
bool isFenceSeparator(const llvm::Instruction &I);

} // namespace wavelower

#endif
