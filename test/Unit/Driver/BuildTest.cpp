//===- BuildTest.cpp - The driver as a library ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Build.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"
#include <csignal>

using namespace llvm;
using namespace wavelower::cc;
using testing::HasSubstr;

namespace {
class BuildTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::createTemporaryFile("kernel", "hsaco", Output));
  }
  void TearDown() override { EXPECT_FALSE(sys::fs::remove(Output)); }

  /// Returns the error's text, which is empty on success.
  std::string buildFrom(StringRef Source) {
    Request R = cantFail(parseRequest(
        {"-mcpu=gfx90a", "-nogpulib", "-x", "cl", "-", "-o", Output.c_str()}));
    R.Inputs.front().Contents = Source.str();
    raw_string_ostream OS(Log);
    return toString(
        build(R, cantFail(Toolchain::find(WAVELOWER_ROOT, R)), {&OS, &Stop}));
  }

  SmallString<128> Output;
  std::string Log;
  Interrupter Stop;
};

TEST_F(BuildTest, CompilesTextFromMemoryAndLeavesSignalsAlone) {
  auto *Before = std::signal(SIGTERM, SIG_DFL);
  EXPECT_EQ(buildFrom("kernel void k(global int *p) { *p = 1; }"), "");
  EXPECT_EQ(std::signal(SIGTERM, Before), SIG_DFL);

  file_magic Magic;
  ASSERT_FALSE(identify_magic(Output, Magic));
  EXPECT_EQ(Magic, file_magic::elf_shared_object);
}

TEST_F(BuildTest, HandsBackTheMessagesOfAFailure) {
  EXPECT_EQ(buildFrom("kernel void k() { absent = 1; }"), "clang failed");
  EXPECT_THAT(Log, HasSubstr("undeclared identifier 'absent'"));
  EXPECT_FALSE(sys::fs::exists(Output));
}

TEST_F(BuildTest, StopsWhenInterrupted) {
  Stop.interrupt(SIGKILL);
  EXPECT_EQ(buildFrom("kernel void k() {}"), "interrupted");
  EXPECT_FALSE(sys::fs::exists(Output));
}
} // namespace
