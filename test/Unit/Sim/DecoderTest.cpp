//===- DecoderTest.cpp - Tests of decoding machine code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Decoder.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace wavelower::sim;
using testing::HasSubstr;

namespace {

/// A few words of code, in a kernel with eight vector registers.
class Code {
public:
  Code(StringRef Chip, unsigned Generation, ArrayRef<uint32_t> Words) {
    Object.Chip = Chip;
    Object.Generation = Generation;
    Object.CodeEnd = Words.size() * 4;
    Object.Image.resize(Object.CodeEnd);
    std::memcpy(Object.Image.data(), Words.data(), Object.CodeEnd);
    Kernel K{};
    K.WaveSize = Generation == 9 ? 64 : 32;
    Reader.emplace(Object, K);
  }

  const Instruction *at(uint64_t Offset) { return Reader->at(Offset); }

  /// Whether the first instruction needs \p Register to have arrived.
  bool uses(StringRef Register) {
    std::string Text = "op " + Register.str();
    RegisterSpan Span =
        Assembly(Text, 0, Reader->target()).takeOperand().span();
    return any_of(at(0)->Used,
                  [&](RegisterSpan Used) { return Used.overlaps(Span); });
  }

private:
  CodeObject Object;
  std::optional<Decoder> Reader;
};

TEST(Decoder, FindsTheTextAndTheSize) {
  Code C("gfx90a", 9, {0x7e0202ff, 0x00012345});
  EXPECT_EQ(C.at(0)->Text, "v_mov_b32_e32 v1, 0x12345");
  EXPECT_EQ(C.at(0)->Size, 8u);
  EXPECT_TRUE(C.at(0)->Execute);
  EXPECT_EQ(C.at(2), nullptr);
  EXPECT_EQ(C.at(8), nullptr);
}

TEST(Decoder, RefusesWhatItCannotRun) {
  Code Invalid("gfx90a", 9, {0xffffffff});
  EXPECT_FALSE(Invalid.at(0)->Execute);
  EXPECT_EQ(Invalid.at(0)->Text, ".long 0xffffffff");

  // v_mov_b32 v1, with its literal cut off.
  Code Short("gfx90a", 9, {0x7e0202ff});
  EXPECT_FALSE(Short.at(0)->Execute);

  // v_mov_b32 v8, 0
  Code Beyond("gfx1100", 11, {0x7e100280});
  EXPECT_FALSE(Beyond.at(0)->Execute);
  EXPECT_THAT(Beyond.at(0)->Problem, HasSubstr("out-of-bounds register"));
}

TEST(Decoder, ALoadUsesItsAddressButNotItsResult) {
  Code C("gfx1100", 11, {0xdc520000, 0x01040002});
  ASSERT_EQ(C.at(0)->Text, "global_load_b32 v1, v2, s[4:5]");
  EXPECT_TRUE(C.uses("v2"));
  EXPECT_TRUE(C.uses("s5"));
  EXPECT_FALSE(C.uses("v1"));
}

TEST(Decoder, ANarrowStoreUsesOneHalf) {
  Code C("gfx1100", 11, {0xda840000, 0x00000100});
  ASSERT_EQ(C.at(0)->Text, "ds_store_b16_d16_hi v0, v1");
  EXPECT_TRUE(C.uses("v1.h"));
  EXPECT_FALSE(C.uses("v1.l"));
}

TEST(Decoder, ADualIssueUsesItsPartnersAndItsUnprintedRegisters) {
  Code C("gfx1100", 11, {0xca120102, 0x00000903});
  ASSERT_EQ(C.at(0)->Text,
            "v_dual_mov_b32 v0, v2 :: v_dual_cndmask_b32 v1, v3, v4");
  for (StringRef Register : {"v0", "v1", "v2", "v3", "v4", "vcc_lo"})
    EXPECT_TRUE(C.uses(Register)) << Register.str();
  EXPECT_FALSE(C.uses("v5"));
}

} // namespace
