//===- PipeProtocol.h - How calls share a pipe ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_PIPEPROTOCOL_H
#define WAVELOWER_LIB_LOWERING_PIPES_PIPEPROTOCOL_H

#include "Lowering/Exchange/Exchange.h"

namespace wavelower {

/// The steps of one call that depend on its PipeMode. A reservation is an
/// integer whose low 32 bits are its first slot, and is invalid if they are all
/// ones.
class PipeProtocol {
public:
  PipeProtocol(Emitter &E, const Site &S) : E(E), B(E.B), S(S) {}
  virtual ~PipeProtocol() = default;

  /// A work-item's read or write of one packet. Returns 0, or -1 if refused.
  virtual llvm::Value *access() = 0;

  virtual llvm::IntegerType *reservationType() const = 0;
  /// A reservation for each work-item.
  virtual llvm::Value *reserve() = 0;
  /// What every work-item of a group does before one reserves for all.
  virtual void gatherGroup() {}
  /// One for a whole group, where only one of its lanes is active.
  virtual llvm::Value *reserveByOneLane() = 0;
  /// What every work-item does before it uses a reservation.
  virtual void receiveReservation() {}
  /// \p Reservation is an i64.
  virtual void commit(llvm::Value *Reservation) = 0;

  /// Makes the claims of a group's work-items as one. Null if it cannot.
  virtual std::unique_ptr<Exchange> mergeClaims() { return nullptr; }

protected:
  Emitter &E;
  llvm::IRBuilderBase &B;
  const Site &S;
};

std::unique_ptr<PipeProtocol> createDefaultProtocol(Emitter &E, const Site &S);
std::unique_ptr<PipeProtocol> createStreamingProtocol(Emitter &E,
                                                      const Site &S);

/// The first work-item goes to the pipe for its whole group.
class GroupClaim : public Exchange {
public:
  using Exchange::Exchange;

  llvm::Value *prepare() override { return E.Item.isFirstInGroup(); }

  void publish(llvm::Value *Slot, llvm::Align Alignment) override {
    E.B.CreateAlignedStore(claim(), Slot, Alignment);
  }

  llvm::Value *collect(llvm::Value *Slot, llvm::Align Alignment) override {
    return finish(E.B.CreateAlignedLoad(slotType(), Slot, Alignment));
  }

private:
  virtual llvm::Value *claim() = 0;
  virtual llvm::Value *finish(llvm::Value *Claimed) = 0;
};

} // namespace wavelower

#endif
