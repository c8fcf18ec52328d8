//===- DeviceTest.cpp - Tests of a device across launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Device.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace wavelower::sim;
using testing::HasSubstr;
using testing::Not;

constexpr StringLiteral Source = R"(
  global int total = 100;
  global int *global where = &total;
  constant int limit = 7;
  kernel void count(global int *out) { *out = ++*where; }
  kernel void twice(global int *data) { *data *= 2; }
  __attribute__((reqd_work_group_size(2, 1, 1))) kernel void pair(void) {}
)";

static std::unique_ptr<MemoryBuffer> compileSource() {
  ExitOnError Check;
  SmallString<64> In, Out;
  Check(errorCodeToError(sys::fs::createTemporaryFile("kernels", "cl", In)));
  Check(
      errorCodeToError(sys::fs::createTemporaryFile("kernels", "hsaco", Out)));
  FileRemover RemoveIn(In), RemoveOut(Out);
  Check(errorCodeToError(sys::writeFileWithEncoding(In, Source)));
  EXPECT_EQ(sys::ExecuteAndWait(WAVELOWER_CLANG,
                                {WAVELOWER_CLANG, "--target=amdgcn-amd-amdhsa",
                                 "-mcpu=gfx1100", "-nogpulib", "-cl-std=CL2.0",
                                 "-O2", In, "-o", Out}),
            0);
  return Check(errorOrToExpected(MemoryBuffer::getFile(Out)));
}

namespace {

class DeviceTest : public testing::Test {
protected:
  const CodeObject &load() {
    static const std::unique_ptr<MemoryBuffer> File = compileSource();
    return Check(GPU.load(*File));
  }

  Error run(const CodeObject &Object, StringRef Name,
            ArrayRef<Argument> Arguments, const Grid &Size = {}) {
    return GPU.launch(Object, Check(Object.findKernel(Name)), Size, Arguments)
        .takeError();
  }

  /// Every number in these tests fits the first byte of its int.
  int valueAt(uint64_t Address) {
    uint8_t Byte = 0;
    Check(GPU.read(Address, Byte));
    return Byte;
  }

  int count(const CodeObject &Object) {
    Check(run(Object, "count", {BufferArgument{Word}}));
    return valueAt(Word);
  }

  ExitOnError Check;
  Device GPU;
  uint64_t Word = Check(GPU.allocate(4, "the word"));
};

TEST_F(DeviceTest, BuffersLastAcrossLaunchesAndCodeObjects) {
  EXPECT_EQ(valueAt(Word), 0);
  Check(GPU.write(Word, {3, 0, 0, 0}));
  Check(run(load(), "twice", {BufferArgument{Word}}));
  Check(run(load(), "twice", {BufferArgument{Word}}));
  EXPECT_EQ(valueAt(Word), 12);
}

TEST_F(DeviceTest, EachLoadKeepsItsOwnVariables) {
  const CodeObject &One = load(), &Other = load();
  EXPECT_EQ(count(One), 101);
  EXPECT_EQ(count(One), 102);
  EXPECT_EQ(count(Other), 101);
  GPU.unload(Other);
  EXPECT_EQ(count(One), 103);
}

TEST_F(DeviceTest, TheHostReachesVariablesButCannotChangeConstants) {
  const CodeObject &Object = load();
  uint64_t Total = Object.Address + Object.Variables.at("total").Offset,
           Limit = Object.Address + Object.Variables.at("limit").Offset;
  Check(GPU.write(Total, {40, 0, 0, 0}));
  EXPECT_EQ(count(Object), 41);
  EXPECT_EQ(valueAt(Total), 41);
  EXPECT_THAT(toString(GPU.write(Limit, {1})), HasSubstr("read-only"));
  EXPECT_EQ(valueAt(Limit), 7);
}

TEST_F(DeviceTest, AFreedBufferIsCaughtAndTheDeviceGoesOn) {
  const CodeObject &Object = load();
  uint64_t Stale = Check(GPU.allocate(4, "the old one"));
  Check(GPU.free(Stale));
  EXPECT_NE(Check(GPU.allocate(4)), Stale);
  EXPECT_THAT(toString(run(Object, "twice", {BufferArgument{Stale}})),
              HasSubstr("of the old one, which was freed"));
  EXPECT_THAT(toString(GPU.free(Stale)), HasSubstr("no allocation"));
  EXPECT_EQ(count(Object), 101);
}

TEST_F(DeviceTest, HostAccessesAreChecked) {
  std::array<uint8_t, 4> Bytes = {};
  EXPECT_THAT(toString(GPU.read(Word + 1, Bytes)),
              HasSubstr("offset 1 of the word"));
  EXPECT_THAT(toString(GPU.write(0, Bytes)), HasSubstr("in no buffer"));
  EXPECT_THAT(toString(GPU.allocate(UINT64_MAX).takeError()),
              HasSubstr("at most"));
}

TEST_F(DeviceTest, AddressesAreUsedAgainOnceAllAreTaken) {
  const CodeObject &Object = load();
  std::vector<uint64_t> Taken;
  while (std::optional<uint64_t> Address = expectedToOptional(GPU.allocate(1)))
    Taken.push_back(*Address);
  EXPECT_THAT(toString(run(Object, "twice", {BufferArgument{Word}})),
              HasSubstr("too many buffers"));
  // A launch takes three regions, and must give them back.
  for (uint64_t Address : ArrayRef(Taken).take_front(3))
    Check(GPU.free(Address));
  EXPECT_EQ(count(Object), 101);
  EXPECT_EQ(count(Object), 102);
}

TEST_F(DeviceTest, ARefusalHasACauseAndNamesNoFlag) {
  using Cause = LaunchError::Cause;
  auto ExpectCause = [](Error Refusal, Cause Wanted) {
    ASSERT_TRUE(bool(Refusal));
    handleAllErrors(std::move(Refusal), [&](const LaunchError &E) {
      EXPECT_EQ(E.cause(), Wanted) << E.message();
      EXPECT_THAT(E.message(), Not(HasSubstr("--")));
    });
  };
  const CodeObject &Object = load();
  ExpectCause(run(Object, "pair", {}), Cause::GroupSize);
  ExpectCause(run(Object, "twice", {}, {1, {1, 1, 1}, {0, 1, 1}}),
              Cause::GroupSize);
  ExpectCause(run(Object, "twice", {}, {1, {0, 1, 1}}), Cause::GridSize);
  ExpectCause(run(Object, "twice", {LocalArgument{4}}), Cause::Arguments);
  ExpectCause(run(Object, "twice", {BufferArgument{0}}), Cause::Fault);
}

} // namespace
