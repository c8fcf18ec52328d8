//===- AMDGPUMoves.cpp - The cheapest move for a table of lanes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPUMoves.h"
#include "Target/AMDGPU/AMDGPUDPP.h"
#include "Target/AMDGPU/AMDGPUWorkarounds.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::amdgpu;

static bool hasControl(const Chip &Features, unsigned Code) {
  if (Code < WaveShiftLeft)
    return Code < RowShiftLeft || Code % RowSize != 0;
  if (Code < RowMirror)
    return Features.HasCrossRowDPP && Code % 4 == 0;
  if (Code < RowShare)
    return Code <= HalfRowMirror;
  return Code < RowXor ? Features.HasRowShare : !Features.HasCrossRowDPP;
}

/// The lane that \p Lane reads, or a number that is no lane's.
static unsigned sourceUnder(unsigned Code, unsigned Lane) {
  constexpr unsigned None = ~0U;
  unsigned Place = Lane % RowSize, Row = Lane - Place, Amount = Code % RowSize;
  if (Code < RowShiftLeft)
    return (Lane & ~3U) | (Code >> (2 * (Lane % 4)) & 3);
  switch (Code - Amount) {
  case RowShiftLeft:
    return Place + Amount < RowSize ? Lane + Amount : None;
  case RowShiftRight:
    return Place >= Amount ? Lane - Amount : None;
  case RowRotateRight:
    return Row + ((Place - Amount) % RowSize);
  case RowMirror:
    return Lane ^ (Code == RowMirror ? 15 : 7);
  case RowShare:
    return Row + Amount;
  case RowXor:
    return Lane ^ Amount;
  default:
    unsigned Source = Code < WaveShiftRight ? Lane + 1 : Lane - 1;
    bool Rotates = Code == WaveRotateLeft || Code == WaveRotateRight;
    return Rotates ? Source % 64 : Source;
  }
}

/// The banks that are not written get \p Old.
static Value *moveByDPP(IRBuilderBase &B, Value *V, unsigned Code,
                        unsigned Banks = AllBanks, Value *Old = nullptr) {
  return emitDPP(B, {Code, AllRows, Banks}, V,
                 Old ? Old : PoisonValue::get(V->getType()),
                 /*ReadsZero=*/true);
}

static Value *keepFromFusing(IRBuilderBase &B, Value *Move) {
  return pinAgainst(B,
                    {Fault::DPPInWideInstruction, Fault::DPPInReversedOperation,
                     Fault::ScalarInDPPOperand},
                    Move);
}

namespace {
/// Each lane reads its source directly, never through a third lane, which
/// might not be running.
class MovePlanner {
public:
  MovePlanner(IRBuilderBase &B, WaveEmitter &Wave, const Chip &Features,
              const MoveRequest &Request, LaneMask Ignored)
      : B(B), Wave(Wave), Features(Features), Request(Request) {
    for (auto [Lane, Source] : enumerate(Request.Sources))
      if (Source != AnyLane && !(Ignored >> Lane & 1))
        Reads.push_back({unsigned(Lane), static_cast<uint8_t>(Source)});
  }

  std::optional<LaneCode> cheapest() const;

private:
  struct Read {
    unsigned Lane, Source;
  };

  bool matches(function_ref<unsigned(unsigned)> SourceOf) const {
    return all_of(Reads, [&](Read R) { return SourceOf(R.Lane) == R.Source; });
  }

  std::optional<LaneCode> byStaying() const;
  std::optional<LaneCode> byOneDPP() const;
  std::optional<LaneCode> byReadingALane() const;
  std::optional<LaneCode> byPermlane() const;
  std::optional<LaneCode> byTwoDPPs() const;
  std::optional<LaneCode> bySwizzle() const;
  std::optional<LaneCode> byFixedPermute() const;

  IRBuilderBase &B;
  WaveEmitter &Wave;
  const Chip &Features;
  const MoveRequest &Request;
  SmallVector<Read, 64> Reads;
};
} // namespace

std::optional<LaneCode> MovePlanner::byStaying() const {
  if (!matches([](unsigned Lane) { return Lane; }))
    return std::nullopt;
  // Bare, a product could fuse with the addition that follows.
  return LaneCode{0, "no move", [&B = B](Value *V) { return hide(B, V); }};
}

std::optional<LaneCode> MovePlanner::byOneDPP() const {
  for (unsigned Code = QuadPermute; Code != EndOfControls; ++Code)
    if (hasControl(Features, Code) &&
        matches([=](unsigned Lane) { return sourceUnder(Code, Lane); }))
      return LaneCode{Request.MayFuse ? 1U : 2U, "a DPP move",
                      [&B = B, Code, MayFuse = Request.MayFuse](Value *V) {
                        V = moveByDPP(B, V, Code);
                        return MayFuse ? V : keepFromFusing(B, V);
                      },
                      /*Waits=*/false, /*Fuses=*/Request.MayFuse};
  return std::nullopt;
}

std::optional<LaneCode> MovePlanner::byReadingALane() const {
  unsigned Source = Reads.front().Source;
  // Unlike the other moves, it reads a lane that is not running.
  if (!(Request.SurelyActive >> Source & 1) ||
      !matches([=](unsigned) { return Source; }))
    return std::nullopt;
  return LaneCode{2, "a read of one lane",
                  [&B = B, &Wave = Wave, Source](Value *V) {
                    return hide(B, Wave.readLane({}, V, B.getInt32(Source)));
                  }};
}

std::optional<LaneCode> MovePlanner::byPermlane() const {
  if (Features.HasCrossRowDPP)
    return std::nullopt;
  unsigned Crossing = (Reads.front().Lane ^ Reads.front().Source) & RowSize;
  uint64_t Selectors = 0;
  for (Read R : Reads)
    Selectors |= uint64_t(R.Source % RowSize) << (4 * (R.Lane % RowSize));
  if (!matches([=](unsigned Lane) {
        unsigned Place = Lane % RowSize;
        return ((Lane - Place) ^ Crossing) + (Selectors >> (4 * Place) & 15);
      }))
    return std::nullopt;
  return LaneCode{
      3, "a permlane",
      [&B = B, Crossing, Selectors, IsFresh = Request.IsFresh](Value *V) {
        // Or it may be dropped, or rise to where more lanes are running.
        if (!IsFresh)
          V = pinAgainst(
              B, {Fault::UniformInInactiveLanes, Fault::PermlaneSunkIntoBranch},
              V);
        V = emitPermlane(B, V, Selectors, Crossing != 0);
        return pinAgainst(B, Fault::PermlaneSunkIntoBranch, V);
      }};
}

/// The second overwrites the banks of four lanes that the first gets wrong.
std::optional<LaneCode> MovePlanner::byTwoDPPs() const {
  // With their pauses they are longer than a shuffle whose index is at hand.
  if (Request.CostOfIndex < 2)
    return std::nullopt;
  std::array<std::optional<unsigned>, AllBanks + 1> RightIn;
  for (unsigned Code = QuadPermute; Code != EndOfControls; ++Code) {
    unsigned Banks = hasControl(Features, Code) ? AllBanks : 0;
    for (const Read *R = Reads.begin(); Banks && R != Reads.end(); ++R)
      if (sourceUnder(Code, R->Lane) != R->Source)
        Banks &= ~(1U << (R->Lane % RowSize / BankSize));
    RightIn[Banks] = Code;
  }
  for (auto [FirstBanks, First] : enumerate(RightIn))
    for (auto [SecondBanks, Second] : enumerate(RightIn))
      if (First && Second && (FirstBanks | SecondBanks) == AllBanks)
        return LaneCode{
            4, "two DPP moves",
            [&B = B, First = *First, Second = *Second, Banks = SecondBanks,
             MayFuse = Request.MayFuse](Value *V) {
              V = moveByDPP(B, V, Second, Banks, moveByDPP(B, V, First));
              return MayFuse ? V : keepFromFusing(B, V);
            }};
  return std::nullopt;
}

/// In its bit mode, a lane reads (lane & And) ^ Xor of its 32.
std::optional<LaneCode> MovePlanner::bySwizzle() const {
  Read First = Reads.front();
  unsigned And = 0;
  for (Read R : Reads)
    And |= (R.Source ^ First.Source) & 31;
  unsigned Xor = ((First.Lane & And) ^ First.Source) & 31;
  if (!matches([=](unsigned Lane) { return (Lane & (32 | And)) ^ Xor; }))
    return std::nullopt;
  return LaneCode{Shuffler::GeneralCost, "a swizzle",
                  [&B = B, Pattern = And | Xor << 10](Value *V) {
                    return B.CreateIntrinsic(B.getInt32Ty(),
                                             Intrinsic::amdgcn_ds_swizzle,
                                             {V, B.getInt32(Pattern)});
                  },
                  /*Waits=*/true};
}

/// A rotation or a broadcast. The constant becomes the instruction's offset.
std::optional<LaneCode> MovePlanner::byFixedPermute() const {
  Read First = Reads.front();
  unsigned Size = Features.WaveSize;
  bool IsBroadcast = matches([=](unsigned) { return First.Source; });
  unsigned Offset =
      IsBroadcast ? First.Source : (First.Source - First.Lane) % Size;
  if (!IsBroadcast &&
      !matches([=](unsigned Lane) { return (Lane + Offset) % Size; }))
    return std::nullopt;
  return LaneCode{
      Shuffler::GeneralCost + 1, "a permute with a fixed offset",
      [&B = B, &Wave = Wave, IsBroadcast, Offset](Value *V) {
        Value *Address = B.getInt32(4 * Offset);
        // Hidden, or the linker's optimiser makes a readlane of it.
        Address = IsBroadcast
                      ? hide(B, Address)
                      : B.CreateAdd(B.CreateShl(Wave.laneId(), 2), Address);
        return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_ds_bpermute,
                                 {Address, V});
      },
      /*Waits=*/true};
}

std::optional<LaneCode> MovePlanner::cheapest() const {
  for (auto Way : {&MovePlanner::byStaying, &MovePlanner::byOneDPP,
                   &MovePlanner::byReadingALane, &MovePlanner::byPermlane,
                   &MovePlanner::byTwoDPPs, &MovePlanner::bySwizzle,
                   &MovePlanner::byFixedPermute})
    if (std::optional<LaneCode> Code = (this->*Way)())
      return Code;
  return std::nullopt;
}

std::optional<LaneCode> amdgpu::planMove(IRBuilderBase &B, WaveEmitter &Wave,
                                         const Chip &Features,
                                         const MoveRequest &Request) {
  assert(Request.Sources.size() == Features.WaveSize && "a lane is missing");
  if (std::optional<LaneCode> Code =
          MovePlanner(B, Wave, Features, Request, 0).cheapest())
    return Code;

  // At the ends of a shift, lanes keep their own values.
  LaneMask Staying = 0;
  for (auto [Lane, Source] : enumerate(Request.Sources))
    Staying |= LaneMask(Source == static_cast<int8_t>(Lane)) << Lane;
  MoveRequest OfTheRest = Request;
  OfTheRest.MayFuse = false;
  std::optional<LaneCode> Code =
      MovePlanner(B, Wave, Features, OfTheRest, Staying).cheapest();
  if (!Code)
    return std::nullopt;
  // A select, and each word of its mask.
  Code->Cost += 1 + (Features.WaveSize / 32);
  Code->Emit = [&B, &Wave, Staying, Move = std::move(Code->Emit)](Value *V) {
    Value *Moved = Move(V);
    return B.CreateSelect(Wave.isIn(B.getIntN(Wave.size(), Staying)), V, Moved);
  };
  return Code;
}
