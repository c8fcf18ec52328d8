//===- SymbolicMemory.h - Local memory that holds terms -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H

#include "Idioms/Networks/Prelude.h"
#include "Idioms/Networks/StepBuilder.h"
#include "Idioms/Networks/TraceNotes.h"

namespace wavelower {

/// Keeps the cells of a network while it is traced. Each access is made by the
/// work-items that have an Address, under their predicates.
class SymbolicMemory {
public:
  SymbolicMemory(Network &Net, StepBuilder &Steps, const Prelude &Before,
                 TraceNotes &Notes);

  llvm::Expected<Terms> load(llvm::LoadInst &Load, const Terms &Addresses,
                             const Terms &Predicate);
  llvm::Error store(llvm::StoreInst &Store, const Terms &Addresses,
                    const Terms &Predicate, const Terms &Stored);
  /// What \p Store, one of the prelude's, has stored.
  llvm::Expected<Terms> storedBy(llvm::StoreInst &Store,
                                 const Terms &Addresses);

  bool mayPublish() const;
  /// All work-items store their own \p V. Returns the inputs that it becomes.
  llvm::Expected<Terms> publish(llvm::StoreInst &Store, const Terms &Addresses,
                                llvm::Value *V);

  void passBarrier() { Users.assign(Users.size(), {}); }
  llvm::Error finish();

private:
  /// For each work-item, a cell or -1.
  using Cells = std::vector<int>;

  static constexpr int Nobody = -1, Several = -2;
  struct UsersOfCell {
    int Toucher = Nobody;
    bool HasWritten = false;
  };

  llvm::Expected<Cells> cellsAt(const Terms &Addresses, int32_t Offset,
                                llvm::Type *Ty, llvm::Align Alignment);
  /// One entry, or one for each element of a vector.
  llvm::Expected<llvm::SmallVector<Cells, 1>> partsOf(llvm::Instruction &Access,
                                                      const Terms &Addresses);
  llvm::Error touch(const Cells &Part, const Terms &Predicate, bool Writes);
  Terms read(const Cells &Part, llvm::Type *Ty, Term Cell::*Which) const;
  Terms join(llvm::ArrayRef<Cells> Parts, llvm::Type *Ty, Term Cell::*Which,
             const Terms &Active);
  void lengthen(const Span &Bytes);

  Network &Net;
  StepBuilder &Steps;
  const Prelude &Before;
  TraceNotes &Notes;
  const llvm::DataLayout &DL;
  /// Since the last barrier.
  std::vector<UsersOfCell> Users;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H
