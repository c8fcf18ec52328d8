//===- SymbolicMemory.h - Local memory that holds terms -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H

#include "Idioms/Networks/Network.h"
#include "Idioms/Networks/Prelude.h"

namespace wavelower {

/// Keeps the cells of a network while it is traced.
class SymbolicMemory {
public:
  SymbolicMemory(Network &Net, const Prelude &Before);

  /// The cell that \p Access touches at each of \p Addresses, or -1 for
  /// Nothing.
  llvm::Expected<std::vector<int>> cellsAt(llvm::Instruction &Access,
                                           const Terms &Addresses);
  /// Notes that \p Item reads \p Cell, or writes it. Returns false if that
  /// races with another work-item.
  bool touch(unsigned Cell, int Item, bool Writes);
  /// Notes that the program is sure to touch \p Cell, which therefore exists.
  void confirm(unsigned Cell);
  void passBarrier() { Users.assign(Users.size(), {}); }

  llvm::Error finish();

private:
  static constexpr int Nobody = -1, Several = -2;
  struct UsersOfCell {
    int Toucher = Nobody;
    bool HasWritten = false;
  };

  void lengthen(const Span &Bytes);

  Network &Net;
  const Prelude &Before;
  /// Since the last barrier.
  std::vector<UsersOfCell> Users;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_SYMBOLICMEMORY_H
