//===- TableTest.cpp - What every row has to obey -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"
#include "Builtins/Recognizer.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace wavelower;

static std::vector<const Row *> allRows() {
  std::vector<const Row *> Rows;
  for (const Spelling *S : spellings())
    append_range(Rows, make_pointer_range(S->GetTable().rows()));
  return Rows;
}

TEST(Table, EachNameBelongsToOneSpellingAndHasItsPrefix) {
  StringMap<const Spelling *> Owners;
  for (const Row *R : allRows()) {
    EXPECT_TRUE(R->Name.starts_with(R->From->Prefix)) << R->Name.str();
    EXPECT_EQ(Owners.try_emplace(R->Name, R->From).first->second, R->From)
        << R->Name.str();
  }
}

TEST(Table, NoRowGivesARoleToTwoParameters) {
  for (const Row *R : allRows()) {
    std::set<Role> Seen;
    for (const Parameter &P : R->Parameters)
      EXPECT_TRUE(P.For == Role::Unused || Seen.insert(P.For).second)
          << R->Name.str();
  }
}

TEST(Table, ARowWithAValueTypeSaysWhichAreAllowed) {
  for (const Row *R : allRows())
    EXPECT_TRUE(R->Result != Shape::T || R->Types) << R->Name.str();
}

TEST(Table, EveryOperationHasAName) {
  std::set<Operation> Named;
  for (const Row *R : allRows())
    Named.insert(R->Means.Op);
#define OPERATION(Name, Kind, Traits)                                          \
  EXPECT_TRUE(Named.count(Operation::Name)) << #Name;
#include "Builtins/Operations.def"
}

TEST(Table, TheScopeDecidesACollectivesFamily) {
  auto FamilyOf = [](StringRef Symbol) {
    return BuiltinSymbol::recognize(Symbol).value().meaning().family();
  };
  EXPECT_EQ(FamilyOf("_Z21work_group_reduce_addi"), Family::WorkGroup);
  EXPECT_EQ(FamilyOf("_Z20sub_group_reduce_addi"), Family::SubGroup);
  EXPECT_EQ(FamilyOf("_Z17sub_group_barrierj"), Family::Fences);
  EXPECT_EQ(FamilyOf("__work_group_reserve_read_pipe"), Family::Pipes);
}

TEST(Table, AnOverloadThatNoSpellingHasIsNotRecognised) {
  EXPECT_TRUE(BuiltinSymbol::recognize("_Z10atomic_addPU3AS1Vii"));
  EXPECT_FALSE(BuiltinSymbol::recognize("_Z10atomic_addPU3AS1Vff"));
  EXPECT_FALSE(BuiltinSymbol::recognize("_Z10atomic_addPU3AS1Vij"));
  EXPECT_FALSE(BuiltinSymbol::recognize("atomic_add"));
}
