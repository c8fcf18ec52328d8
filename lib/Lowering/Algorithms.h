//===- Algorithms.h - The entry point of each lowering --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_ALGORITHMS_H
#define WAVELOWER_LIB_LOWERING_ALGORITHMS_H

#include "Lowering/Exchange/Exchange.h"

namespace wavelower {

/// Null if the call needs no local memory; then a function below takes it.
std::unique_ptr<Exchange> createGroupExchange(Emitter &E, const Site &S);
std::unique_ptr<Exchange> createPipeExchange(Emitter &E, const Site &S);
/// A shorter form for an exchange that shares its barrier with no other, or
/// null.
std::unique_ptr<Exchange> createLoneExchange(Emitter &E, const Site &S);

/// Each returns the call's result, if it has one. The caller widens an integer
/// to the call's type, and makes a pointer of it if need be.
llvm::Value *lowerAddressQuery(Emitter &E, const Site &S);
llvm::Value *lowerAsyncCopy(Emitter &E, const Site &S);
llvm::Value *lowerAtomic(Emitter &E, const Site &S);
llvm::Value *lowerBallot(Emitter &E, const Site &S);
llvm::Value *lowerBallotQuery(Emitter &E, const Site &S);
llvm::Value *lowerBlockAccess(Emitter &E, const Site &S);
llvm::Value *lowerFence(Emitter &E, const Site &S);
llvm::Value *lowerGroupBroadcast(Emitter &E, const Site &S);
llvm::Value *lowerGroupFold(Emitter &E, const Site &S);
llvm::Value *lowerLaneMask(Emitter &E, const Site &S);
llvm::Value *lowerPipe(Emitter &E, const Site &S);
llvm::Value *lowerQuery(Emitter &E, const Site &S);
llvm::Value *lowerWaveFold(Emitter &E, const Site &S);
llvm::Value *lowerWaveMove(Emitter &E, const Site &S);
llvm::Value *lowerWaveOperation(Emitter &E, const Site &S);

/// The integer form, for an operator that serves floats too.
llvm::AtomicRMWInst::BinOp instructionFor(Combiner Op);

} // namespace wavelower

#endif
