//===- WaitInstructions.cpp - Waits and cache control ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Instructions.h"
#include "Sim/Wave.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace wavelower::sim {

/// How many accesses of each queue may stay outstanding.
using Limits = SmallVector<std::pair<Queue, unsigned>, 4>;

/// lgkmcnt is the sum of two queues, so it bounds each of them.
static void addLimit(Limits &All, StringRef Counter, unsigned Left) {
  if (Counter == "vmcnt" || Counter == "loadcnt")
    All.emplace_back(Queue::VectorLoad, Left);
  if (Counter == "vscnt" || Counter == "storecnt")
    All.emplace_back(Queue::VectorStore, Left);
  if (Counter == "lgkmcnt" || Counter == "dscnt")
    All.emplace_back(Queue::Lds, Left);
  if (Counter == "lgkmcnt" || Counter == "kmcnt")
    All.emplace_back(Queue::ScalarLoad, Left);
}

/// Waits for anything else, such as exports or the ALU, give no limits.
static Limits readLimits(Assembly &A) {
  Limits All;
  StringRef Name = A.Mnemonic;
  if (Name == "s_wait_idle" ||
      (Name == "s_waitcnt" && A.For.Generation >= 12)) {
    for (StringRef Counter : {"vmcnt", "vscnt", "lgkmcnt"})
      addLimit(All, Counter, 0);
  } else if (Name == "s_waitcnt") {
    for (StringRef Counter : {"vmcnt", "lgkmcnt"})
      if (std::optional<int64_t> Left = A.takeNumber(Counter))
        addLimit(All, Counter, *Left);
  } else if (Name.consume_front("s_waitcnt_") ||
             Name.consume_front("s_wait_")) {
    // A combined wait has its first counter in the high byte.
    auto [First, Second] = Name.split('_');
    addLimit(All, First, A.FirstWord >> (Second.empty() ? 0 : 8) & 63);
    addLimit(All, Second, A.FirstWord & 63);
    // A register adds to the count. Compilers always give null.
    if (!All.empty() && A.firstOperand().Is == Operand::Scalar)
      A.reject();
  }
  return All;
}

static CacheSet readInvalidated(Assembly &A) {
  StringRef Name = A.Mnemonic;
  CacheSet Caches;
  // On gfx942 sc0 alone means the work-group's scope, which is the unit's L1.
  if (is_contained({"global_inv", "global_wbinv", "buffer_inv"}, Name))
    Caches.Near = A.takeFlag("sc0") || CachePolicy::take(A).first.Bypassed.Near;
  Caches.Near |= Name.starts_with("buffer_wbinvl1") || Name == "buffer_gl0_inv";
  Caches.Far = Name == "buffer_gl1_inv" || Name == "s_gl1_inv";
  Caches.Scalar = Name.starts_with("s_dcache_inv");
  return Caches;
}

static Action bindCacheControl(Assembly &A) {
  // These take a place in a queue, which the count in a later wait may include.
  std::optional<Queue> Q =
      StringSwitch<std::optional<Queue>>(A.Mnemonic)
          .Cases({"global_inv", "buffer_inv"}, Queue::VectorLoad)
          .Cases({"global_wb", "global_wbinv", "buffer_wbl2"},
                 Queue::VectorStore)
          .Case("ds_nop", Queue::Lds)
          .Default(std::nullopt);
  CacheSet Caches = readInvalidated(A);
  if (!Q && !Caches.Near && !Caches.Far && !Caches.Scalar)
    return nullptr;
  bool WritesBack = A.Mnemonic == "buffer_wbl2" && A.takeFlag("sc1");
  A.takeRest();
  return [=](Wave &W) {
    if (Q)
      W.issue(*Q);
    if (!W.Shared.Weak)
      return;
    W.Shared.Weak->invalidate(W, Caches);
    if (WritesBack)
      W.Shared.Weak->writeBack(W);
  };
}

Action bindWait(Assembly &A) {
  if (A.Mnemonic.starts_with("s_wait")) {
    Limits All = readLimits(A);
    A.takeRest();
    return [All](Wave &W) {
      for (auto [Q, Left] : All)
        W.Counters.wait(Q, Left);
      if (W.Shared.Weak)
        W.Shared.Weak->catchUp(W);
    };
  }

  return bindCacheControl(A);
}

} // namespace wavelower::sim
