//===- ManglingTest.cpp - Symbols and source names ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Mangling.h"
#include "gtest/gtest.h"

using namespace wavelower;

TEST(Mangling, FindsTheNameOfAGlobalFunction) {
  EXPECT_EQ(sourceNameOf("_Z7barrierj"), "barrier");
  EXPECT_EQ(sourceNameOf("__write_pipe_2"), "__write_pipe_2");
  EXPECT_EQ(sourceNameOf(mangle("get_fence", "Pv")), "get_fence");
}

TEST(Mangling, GivesNoNameToOtherSymbols) {
  for (const char *Symbol :
       {"_ZL7barrierj", "_ZN2my7barrierEj", "_Z7barrier", "_Z70barrierj", "_Z",
        "_Z99999999999999999999999x"})
    EXPECT_EQ(sourceNameOf(Symbol), "") << Symbol;
}

TEST(Mangling, LooksInExactlyOneNamespace) {
  EXPECT_EQ(sourceNameOf("_ZN1a2bb1fEv", "a::bb"), "f");
  EXPECT_EQ(sourceNameOf("_ZN1a2bb1fIiEEvv", "a::bb"), "f");
  EXPECT_EQ(sourceNameOf("_Z1fv", "a::bb"), "f");
  for (const char *Symbol :
       {"_ZN1a1fEv", "_ZN1a2cc1fEv", "_ZN1a2bb1c1fEv", "_ZN1a2bb"})
    EXPECT_EQ(sourceNameOf(Symbol, "a::bb"), "") << Symbol;
}

TEST(Mangling, ShowsNamesAsTheSourceHasThem) {
  EXPECT_EQ(displayNameOf("__clang_ocl_kern_imp_sum"), "sum");
  EXPECT_EQ(displayNameOf("_Z3sumi"), "sum(int)");
  EXPECT_EQ(displayNameOf(std::string(9999, 'x')).size(), MaxSymbolLength);
}

TEST(Mangling, RenumbersParametersButNotTheName) {
  EXPECT_EQ(renumberAddressSpaces("_Z6PU3AS2PU3AS2KfPU3AS1f"),
            "_Z6PU3AS2PU3AS4KfPU3AS1f");
}
