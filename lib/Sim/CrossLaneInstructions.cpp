//===- CrossLaneInstructions.cpp - Moves data between lanes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Instructions.h"
#include "Sim/Wave.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavelower::sim {

constexpr unsigned NoLane = LanePattern::NoLane;

uint64_t LanePattern::gather(const Wave &W, const uint32_t *Source,
                             unsigned Words, LaneValues &Out) const {
  uint64_t Readable = FetchesInactive ? W.allLanes() : W.exec(), Found = 0;
  for (unsigned Lane = 0; Lane < W.Lanes; ++Lane) {
    bool HasSource = From[Lane] < MaxLanes && Readable >> From[Lane] & 1;
    Found |= uint64_t(HasSource) << Lane;
    for (unsigned Row = 0; Row < Words * MaxLanes; Row += MaxLanes)
      Out[Row + Lane] = HasSource ? Source[Row + From[Lane]] : 0;
  }
  return W.exec() & Enabled & (ZeroFills ? UINT64_MAX : Found);
}

template <typename Fn> static LanePattern makePattern(Fn SourceOf) {
  LanePattern Pattern;
  for (unsigned Lane = 0; Lane < MaxLanes; ++Lane)
    Pattern.From[Lane] = SourceOf(Lane);
  return Pattern;
}

namespace {
/// A DPP control: the lane that lane L reads, given the control's number N. A
/// row is 16 lanes.
struct DppControl {
  StringRef Name;
  unsigned (*SourceOf)(unsigned L, unsigned N);
};
} // namespace

static const DppControl DppControls[] = {
    {"row_shl",
     [](unsigned L, unsigned N) { return L % 16 + N < 16 ? L + N : NoLane; }},
    {"row_shr",
     [](unsigned L, unsigned N) { return L % 16 >= N ? L - N : NoLane; }},
    {"row_ror",
     [](unsigned L, unsigned N) { return L / 16 * 16 + (L - N) % 16; }},
    {"row_mirror", [](unsigned L, unsigned) { return L ^ 15; }},
    {"row_half_mirror", [](unsigned L, unsigned) { return L ^ 7; }},
    {"row_xmask", [](unsigned L, unsigned N) { return L ^ N; }},
    {"row_share", [](unsigned L, unsigned N) { return L / 16 * 16 + N; }},
    {"row_newbcast", [](unsigned L, unsigned N) { return L / 16 * 16 + N; }},
    // N is 15 or 31: the last lane of each row or half goes to all of the next.
    {"row_bcast",
     [](unsigned L, unsigned N) { return L > N ? (L & ~N) - 1 : NoLane; }},
    {"wave_shl", [](unsigned L, unsigned) { return L < 63 ? L + 1 : NoLane; }},
    {"wave_shr", [](unsigned L, unsigned) { return L > 0 ? L - 1 : NoLane; }},
    {"wave_rol", [](unsigned L, unsigned) { return (L + 1) % 64; }},
    {"wave_ror", [](unsigned L, unsigned) { return (L - 1) % 64; }},
};

static std::optional<LanePattern> takeDppControl(Assembly &A) {
  for (StringRef Name : {"quad_perm", "dpp8"})
    if (SmallVector<unsigned, 8> List = A.takeList(Name); !List.empty()) {
      unsigned Size = List.size();
      LanePattern Pattern = makePattern(
          [&](unsigned L) { return L / Size * Size + List[L % Size]; });
      Pattern.ZeroFills = Name == "dpp8";
      return Pattern;
    }
  for (const DppControl &Control : DppControls)
    if (std::optional<StringRef> Text = A.takeModifier(Control.Name)) {
      unsigned N = 0;
      Text->getAsInteger(10, N);
      return makePattern([&](unsigned L) { return Control.SourceOf(L, N); });
    }
  return std::nullopt;
}

std::optional<LanePattern> LanePattern::takeDpp(Assembly &A) {
  std::optional<LanePattern> Pattern = takeDppControl(A);
  if (!Pattern)
    return std::nullopt;
  Pattern->ZeroFills |= A.takeFlag("bound_ctrl");
  Pattern->FetchesInactive = A.takeNumber("fi").value_or(0);
  unsigned Rows = A.takeNumber("row_mask").value_or(15),
           Banks = A.takeNumber("bank_mask").value_or(15);
  Pattern->Enabled = 0;
  for (unsigned Lane = 0; Lane < MaxLanes; ++Lane)
    Pattern->Enabled |= uint64_t(Rows >> Lane / 16 & Banks >> Lane / 4 % 4 & 1)
                        << Lane;
  return Pattern;
}

static void permute(Wave &W, const LanePattern &Pattern, const Operand &Result,
                    const Operand &Source) {
  LaneValues Moved;
  uint64_t Lanes = Pattern.gather(W, W.vgpr(Source.Register), 1, Moved);
  W.writeVector(Result.Register, Moved.data(), Lanes);
}

/// v_permlane16 reads within its row, v_permlanex16 in the row's neighbour.
static Action bindRowPermute(Assembly &A) {
  unsigned OtherRow = A.Mnemonic.starts_with("v_permlanex") ? 16 : 0;
  bool PerLane = A.Mnemonic.contains("_var_");
  Operand Result = A.takeVector(), Source = A.takeVector(),
          Low = A.takeOperand().as(ValueType::B32);
  Operand High = PerLane ? Operand() : A.takeOperand().as(ValueType::B32);
  SmallVector<unsigned, 8> Bits = A.takeList("op_sel");
  Bits.resize(2);
  return [=](Wave &W) {
    uint64_t Selectors = Make_64(W.read(High), W.read(Low));
    LanePattern Pattern = makePattern([&](unsigned L) {
      return (L / 16 * 16 ^ OtherRow) +
             (PerLane ? W.read(Low, L) : Selectors >> L % 16 * 4) % 16;
    });
    Pattern.FetchesInactive = Bits[0];
    Pattern.ZeroFills = Bits[1];
    permute(W, Pattern, Result, Source);
  };
}

static Action bindHalfSwap(Assembly &A) {
  Operand Result = A.takeVector(), Source = A.takeVector();
  // In wave32 no lane has a source, so nothing is written.
  LanePattern Pattern = makePattern([](unsigned L) { return L ^ 32; });
  Pattern.FetchesInactive = true;
  return [=](Wave &W) { permute(W, Pattern, Result, Source); };
}

/// Swaps the odd blocks of lanes in one register with the even ones in another.
static Action bindBlockSwap(Assembly &A, unsigned Block) {
  Operand First = A.takeVector(), Second = A.takeVector();
  LanePattern Pattern = makePattern([&](unsigned L) { return L ^ Block; });
  Pattern.FetchesInactive = A.takeNumber("fi").value_or(0);
  Pattern.ZeroFills = A.takeFlag("bound_ctrl");
  uint64_t Odd = Block == 16 ? 0xffff0000ffff0000 : 0xffffffff00000000;
  return [=](Wave &W) {
    LaneValues FromFirst, FromSecond;
    uint64_t Lanes = Pattern.gather(W, W.vgpr(First.Register), 1, FromFirst);
    Pattern.gather(W, W.vgpr(Second.Register), 1, FromSecond);
    W.writeVector(First.Register, FromSecond.data(), Lanes & Odd);
    W.writeVector(Second.Register, FromFirst.data(), Lanes & ~Odd);
  };
}

static unsigned swizzledLane(unsigned Lane, uint16_t Control) {
  unsigned Half = Lane & 32, L = Lane & 31, Mask = Control & 31,
           Amount = Control >> 5 & 31;
  if (Control >= 0xe000) // FFT
    return Half | reverseBits<uint8_t>(L) >> (3 + popcount(Mask)) | (L & Mask);
  if (Control >= 0xc000) // Rotate
    return Half | (L & Mask) |
           ((Control & 0x400 ? L - Amount : L + Amount) & ~Mask & 31);
  if (Control >= 0x8000) // Within four lanes
    return Lane / 4 * 4 + (Control >> L % 4 * 2 & 3);
  return Half | (((L & Mask) | Amount) ^ Control >> 10);
}

static Action bindSwizzle(Assembly &A) {
  Operand Result = A.takeLateResult(Operand::Vector), Source = A.takeVector();
  A.takeFlag("offset");
  LanePattern Pattern =
      makePattern([&](unsigned L) { return swizzledLane(L, A.FirstWord); });
  Pattern.ZeroFills = true;
  return [=](Wave &W) {
    permute(W, Pattern, Result, Source);
    W.issue(Queue::Lds, Result.span());
  };
}

/// ds_bpermute pulls from the lane that each lane names; ds_permute pushes.
static Action bindAddressedPermute(Assembly &A) {
  Operand Result = A.takeLateResult(Operand::Vector), Address = A.takeVector(),
          Source = A.takeVector();
  unsigned Offset = A.takeNumber("offset").value_or(0);
  // gfx10 and gfx11 run a wave of 64 as two halves that cannot see each other.
  unsigned Reach =
      A.For.Generation == 10 || A.For.Generation == 11 ? 32 : A.For.WaveSize;
  bool Pushes = A.Mnemonic == "ds_permute_b32",
       FetchesInactive = A.Mnemonic.contains("_fi_");
  return [=](Wave &W) {
    auto Named = [&](unsigned L) {
      return L / Reach * Reach + (W.read(Address, L) + Offset) / 4 % Reach;
    };
    LanePattern Pattern =
        makePattern([&](unsigned L) { return Pushes ? NoLane : Named(L); });
    if (Pushes)
      forEachLane(W.exec(), [&](unsigned L) { Pattern.From[Named(L)] = L; });
    Pattern.FetchesInactive = FetchesInactive;
    Pattern.ZeroFills = true;
    permute(W, Pattern, Result, Source);
    W.issue(Queue::Lds, Result.span());
  };
}

/// Adds how many of the lanes below each lane have their bit set.
static Action bindMaskedCount(Assembly &A) {
  Operand Result = A.takeVector(), Mask = A.takeOperand().as(ValueType::B32);
  Operand Sum = A.takeOperand().as(ValueType::B32);
  return [=, Shift = A.Mnemonic.contains("_hi_") ? 32 : 0](Wave &W) {
    forEachLane(W.exec(), [&](unsigned Lane) {
      uint32_t Below = maskTrailingOnes<uint64_t>(Lane) >> Shift;
      W.vgpr(Result.Register)[Lane] =
          popcount(Below & W.read(Mask, Lane)) + W.read(Sum, Lane);
    });
  };
}

/// These three ignore EXEC, except to find the first lane.
static Action bindOneLane(Assembly &A) {
  bool Writes = A.Mnemonic == "v_writelane_b32",
       First = A.Mnemonic == "v_readfirstlane_b32";
  Operand Result = Writes ? A.takeVector() : A.takeOperand();
  Operand Source = A.takeOperand().as(ValueType::B32),
          Select = First ? Operand() : A.takeOperand();
  return [=](Wave &W) {
    // With no lane active the count is 64, which gives lane 0.
    unsigned Lane = (First ? countr_zero(W.exec()) : W.read(Select)) % W.Lanes;
    if (Writes)
      W.vgpr(Result.Register)[Lane] = W.read(Source);
    else
      W.writeScalar(Result, W.read(Source, Lane));
  };
}

Action bindCrossLane(Assembly &A) {
  auto IsOneOf = [&](std::initializer_list<StringRef> Names) {
    return is_contained(Names, A.Mnemonic);
  };
  if (IsOneOf({"v_readlane_b32", "v_readfirstlane_b32", "v_writelane_b32"}))
    return bindOneLane(A);
  if (IsOneOf({"v_mbcnt_lo_u32_b32", "v_mbcnt_hi_u32_b32"}))
    return bindMaskedCount(A);
  if (IsOneOf({"v_permlane16_b32", "v_permlanex16_b32", "v_permlane16_var_b32",
               "v_permlanex16_var_b32"}))
    return bindRowPermute(A);
  if (IsOneOf({"ds_bpermute_b32", "ds_bpermute_fi_b32", "ds_permute_b32"}))
    return bindAddressedPermute(A);
  if (A.Mnemonic == "v_permlane64_b32")
    return bindHalfSwap(A);
  if (IsOneOf({"v_permlane16_swap_b32", "v_permlane32_swap_b32"}))
    return bindBlockSwap(A, A.Mnemonic.contains("16") ? 16 : 32);
  if (A.Mnemonic == "ds_swizzle_b32")
    return bindSwizzle(A);
  return nullptr;
}

} // namespace wavelower::sim
