//===- AssemblyTest.cpp - Tests of reading printed instructions -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Assembly.h"
#include "gmock/gmock.h"

using namespace wavelower::sim;

namespace {

constexpr Target Gfx9{9, 64, /*VectorRegisters=*/16, /*FirstAccumulator=*/8};

TEST(Assembly, ReadsRegistersWithTheirModifiers) {
  Assembly A("v_add_f64_e64 a[2:3], -|v[4:5]|, vcc", 0, Gfx9);
  EXPECT_EQ(A.Mnemonic, "v_add_f64");
  Operand Result = A.takeVector(), First = A.takeVector(),
          Second = A.takeOperand();
  EXPECT_EQ(Result.Register, 10);
  EXPECT_EQ(First.Register, 4);
  EXPECT_EQ(First.Words, 2);
  EXPECT_TRUE(First.Negate && First.Absolute);
  EXPECT_EQ(Second.Is, Operand::Scalar);
  EXPECT_EQ(Second.Register, 106);
  EXPECT_TRUE(A.isUnderstood());
}

TEST(Assembly, AConstantTakesTheTypeOfItsUse) {
  Assembly A("op -2.0, 0x80000000", 0, Gfx9);
  Operand Two = A.takeOperand(), Literal = A.takeOperand();
  EXPECT_EQ(Two.as(ValueType::F16).Value, 0xc000u);
  EXPECT_EQ(Two.as(ValueType::F32).Value, 0xc0000000u);
  EXPECT_EQ(Literal.as(ValueType::F64).Value, 0x8000000000000000u);
  EXPECT_EQ(Literal.as(ValueType::I64).Value, 0xffffffff80000000u);
}

TEST(Assembly, ReadsEachFormOfModifier) {
  Assembly A("op offset:-8 op_sel:[1,0] vmcnt(3) glc", 0, Gfx9);
  EXPECT_EQ(A.takeNumber("offset"), -8);
  EXPECT_THAT(A.takeList("op_sel"), testing::ElementsAre(1, 0));
  EXPECT_EQ(A.takeNumber("vmcnt"), 3);
  EXPECT_FALSE(A.isUnderstood()) << "glc has not been taken";
  EXPECT_TRUE(A.takeFlag("glc"));
  EXPECT_TRUE(A.isUnderstood());
}

TEST(Assembly, AMissingOrWrongOperandIsNotUnderstood) {
  Assembly Missing("op", 0, Gfx9), Wrong("op s0", 0, Gfx9);
  Missing.takeOperand();
  Wrong.takeVector();
  EXPECT_FALSE(Missing.isUnderstood());
  EXPECT_FALSE(Wrong.isUnderstood());
}

TEST(Assembly, SpansTellRegisterFilesAndHalvesApart) {
  Assembly A("op s1, v[0:1], v1.l, v1.h", 0, Gfx9);
  RegisterSpan Scalar = A.takeOperand().span(), Pair = A.takeOperand().span(),
               Low = A.takeOperand().span(), High = A.takeOperand().span();
  EXPECT_FALSE(Scalar.overlaps(Pair));
  EXPECT_FALSE(Low.overlaps(High));
  EXPECT_TRUE(Pair.overlaps(Low));
  EXPECT_TRUE(Pair.overlaps(High));
}

} // namespace
