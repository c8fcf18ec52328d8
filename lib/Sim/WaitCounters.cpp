//===- WaitCounters.cpp - What a wave has not waited for ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/WaitCounters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace wavelower::sim;

void WaitCounters::issue(Queue Q) {
  ++of(Q).Issued;
  wait(Q, MaxOutstanding);
}

void WaitCounters::addResult(Queue Q, RegisterSpan Registers,
                             uint64_t Instruction) {
  assert(of(Q).Issued > of(Q).Finished && "the access must be issued first");
  Results.push_back({Registers, merged(Q), of(Q).Issued, Instruction});
}

void WaitCounters::addStore(Queue Q, uint64_t Address, unsigned Bytes,
                            uint64_t Instruction) {
  assert(of(Q).Issued > of(Q).Finished && "the access must be issued first");
  of(Q).Stores.push_back({Address, Bytes, of(Q).Issued, Instruction});
}

void WaitCounters::wait(Queue Q, unsigned Left) {
  Progress &P = of(Q);
  // Any of the scalar loads may be the one that is left.
  if (P.Issued - P.Finished <= Left || (Q == Queue::ScalarLoad && Left))
    return;
  P.Finished = P.Issued - Left;
  erase_if(Results, [&](const LateResult &R) {
    return R.In == merged(Q) && R.Serial <= P.Finished;
  });
  while (!P.Stores.empty() && P.Stores.front().Serial <= P.Finished)
    P.Stores.pop_front();
}

const LateResult *WaitCounters::findResult(RegisterSpan Registers) const {
  for (const LateResult &R : Results)
    if (R.Registers.overlaps(Registers))
      return &R;
  return nullptr;
}

const LateResult *WaitCounters::findRival(Queue Q,
                                          RegisterSpan Registers) const {
  for (const LateResult &R : Results)
    if (R.Registers.overlaps(Registers) &&
        (R.In != merged(Q) || Q == Queue::ScalarLoad))
      return &R;
  return nullptr;
}

StringRef WaitCounters::counterName(Queue Q) const {
  bool IsSplit = Generation >= 12;
  switch (merged(Q)) {
  case Queue::VectorLoad:
    return IsSplit ? "loadcnt" : "vmcnt";
  case Queue::VectorStore:
    return IsSplit ? "storecnt" : "vscnt";
  case Queue::Lds:
    return IsSplit ? "dscnt" : "lgkmcnt";
  case Queue::ScalarLoad:
    return IsSplit ? "kmcnt" : "lgkmcnt";
  }
  llvm_unreachable("not a queue");
}
