//===- WaitCountersTest.cpp - Tests of what a wait proves -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/WaitCounters.h"
#include "gtest/gtest.h"

using namespace wavelower::sim;

constexpr RegisterSpan First{0, 2}, Second{2, 4};

static void load(WaitCounters &Counters, Queue Q, RegisterSpan Into,
                 uint64_t Instruction = 0) {
  Counters.issue(Q);
  Counters.addResult(Q, Into, Instruction);
}

namespace {

TEST(WaitCounters, LoadsArriveInOrder) {
  for (Queue Q : {Queue::VectorLoad, Queue::Lds}) {
    WaitCounters Counters(11);
    load(Counters, Q, First, 100);
    load(Counters, Q, Second, 108);
    Counters.wait(Q, 2);
    EXPECT_TRUE(Counters.findResult(First));
    Counters.wait(Q, 1);
    EXPECT_FALSE(Counters.findResult(First));
    ASSERT_TRUE(Counters.findResult(Second));
    EXPECT_EQ(Counters.findResult(Second)->Instruction, 108u);
    Counters.wait(Q, 0);
    EXPECT_FALSE(Counters.hasResults());
  }
}

TEST(WaitCounters, ScalarLoadsNeedZero) {
  WaitCounters Counters(12);
  load(Counters, Queue::ScalarLoad, First);
  load(Counters, Queue::ScalarLoad, Second);
  Counters.wait(Queue::ScalarLoad, 1);
  EXPECT_TRUE(Counters.findResult(First));
  Counters.wait(Queue::ScalarLoad, 0);
  EXPECT_FALSE(Counters.hasResults());
}

TEST(WaitCounters, AWaitLeavesOtherQueuesAlone) {
  WaitCounters Counters(12);
  load(Counters, Queue::Lds, First);
  for (Queue Q : {Queue::VectorLoad, Queue::VectorStore, Queue::ScalarLoad}) {
    Counters.issue(Q);
    Counters.wait(Q, 0);
  }
  EXPECT_TRUE(Counters.findResult(First));
}

TEST(WaitCounters, OnlyGfx9CountsStoresWithLoads) {
  for (unsigned Generation : {9, 10, 11, 12}) {
    WaitCounters Counters(Generation);
    load(Counters, Queue::VectorLoad, First);
    Counters.issue(Queue::VectorStore);
    Counters.wait(Queue::VectorLoad, 1);
    EXPECT_EQ(Counters.hasResults(), Generation != 9);
  }
}

TEST(WaitCounters, ALoadMayOverwriteOnlyWhatArrivesBeforeIt) {
  WaitCounters Counters(9);
  load(Counters, Queue::VectorLoad, First);
  load(Counters, Queue::ScalarLoad, Second);
  EXPECT_FALSE(Counters.findRival(Queue::VectorLoad, First));
  EXPECT_TRUE(Counters.findRival(Queue::Lds, First));
  EXPECT_TRUE(Counters.findRival(Queue::ScalarLoad, Second));
}

TEST(WaitCounters, AFullCounterRetiresTheOldestStores) {
  WaitCounters Counters(11);
  for (uint64_t Address = 0; Address < 100; ++Address) {
    Counters.issue(Queue::Lds);
    Counters.addStore(Queue::Lds, Address, 1, 0);
  }
  EXPECT_EQ(Counters.stores(Queue::Lds).front().Address, 100u - 63);
  Counters.wait(Queue::Lds, 1);
  ASSERT_EQ(Counters.stores(Queue::Lds).size(), 1u);
  EXPECT_EQ(Counters.stores(Queue::Lds).front().Address, 99u);
}

} // namespace
