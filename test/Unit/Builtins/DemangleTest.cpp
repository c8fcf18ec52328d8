//===- DemangleTest.cpp - Source types from a mangled name ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Demangle.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace wavelower;

/// Such as "*atomic u32, f16x4".
static std::string parametersOf(StringRef Symbol) {
  std::optional<SourceSignature> Signature = demangleParameters(Symbol);
  if (!Signature)
    return "unreadable";
  std::string Text;
  for (const SourceType &T : *Signature) {
    Text += Text.empty() ? "" : ", ";
    Text += std::string(T.IsPointer, '*') + (T.IsAtomic ? "atomic " : "");
    if (T.Is == SourceType::Kind::Integer)
      Text += T.IsSigned ? "i" : "u";
    else
      Text += T.Is == SourceType::Kind::Float ? "f" : "?";
    Text += T.Bits ? std::to_string(T.Bits) : "";
    Text += T.Elements > 1 ? "x" + std::to_string(T.Elements) : "";
  }
  return Text;
}

TEST(Demangle, ReadsScalarsAndVectors) {
  EXPECT_EQ(parametersOf("_Z1fchstijlm"),
            "i8, u8, i16, u16, i32, u32, i64, u64");
  EXPECT_EQ(parametersOf("_Z1fDhDF16_fdDv4_Dh"), "f16, f16, f32, f64, f16x4");
}

TEST(Demangle, FollowsSubstitutionsAndTemplateArguments) {
  EXPECT_EQ(parametersOf("_Z1fDv3_jS_"), "u32x3, u32x3");
  EXPECT_EQ(parametersOf("_Z1fIlET_PU3AS1S0_S0_"), "*i64, i64");
}

TEST(Demangle, ReadsTheGenericPointersOfBothClangs) {
  EXPECT_EQ(parametersOf("_Z1fPU3AS0VU7_Atomicj12memory_order"),
            "*atomic u32, ?");
  EXPECT_EQ(parametersOf("_Z1fPVU7_Atomicj12memory_order"), "*atomic u32, ?");
  // Clang 22 counts a qualifier here that it does not write.
  EXPECT_EQ(parametersOf("_Z1fPVU7_AtomiciPii12memory_orderS4_"),
            "*atomic i32, *i32, i32, ?, ?");
}

TEST(Demangle, RefusesWhatIsMalformedOrTooLong) {
  EXPECT_EQ(parametersOf("_Z1fP"), "unreadable");
  EXPECT_EQ(parametersOf("_Z1fS9_"), "unreadable");
  EXPECT_EQ(parametersOf("_Z1f" + std::string(100000, 'P') + "i"),
            "unreadable");
}
