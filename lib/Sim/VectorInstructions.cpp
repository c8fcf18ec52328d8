//===- VectorInstructions.cpp - Vector arithmetic in every encoding -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every encoding is one or two of the same thing: fetch the sources through
// their modifiers, evaluate an operation, and write a field of the result.

#include "Sim/Instructions.h"
#include "Sim/Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavelower::sim {

namespace {
/// A byte, a half or the whole of a register.
struct Field {
  uint8_t Shift = 0, Bits = 32;
  bool Signed = false;

  static Field half(bool High) { return {uint8_t(High ? 16 : 0), 16}; }
  uint32_t mask() const { return maskTrailingOnes<uint32_t>(Bits) << Shift; }
  uint32_t extend(uint32_t Value) const {
    return Signed ? SignExtend32(Value, Bits)
                  : Value & maskTrailingOnes<uint32_t>(Bits);
  }
};

struct Source {
  Operand From;
  Field Part;
  unsigned Words = 1;
  /// Applied to the word that has the sign.
  uint32_t ClearBits = 0, FlipBits = 0;
  /// Where the two halves of a dot product's source come from.
  uint8_t LowShift = 0, HighShift = 16;
  /// Turns a half into a float, in the mixed-precision instructions.
  const Operation *Widen = nullptr;
};

/// An output modifier or a conversion, with a constant as its second source.
struct Finish {
  const Operation *Op;
  uint64_t Constant = 0;
};

struct Outcome {
  LaneValues Values;
  uint64_t Flags, Lanes;
};

constexpr unsigned IndexedResult = 8;

struct VectorOperation {
  const Operation *Op = nullptr;
  std::array<Source, 3> Sources;
  Operand Result, FlagResult, FlagSource;
  Field ResultPart;
  bool KeepsOtherBits = false, WritesExec = false;
  /// As Wave::IndexedOperands, for v_movrel.
  uint8_t IndexedOperands = 0;
  std::optional<LanePattern> Dpp;
  /// The source that DPP moves between lanes.
  uint8_t DppSource = 0;
  SmallVector<Finish, 1> Finishes;

  void compute(Wave &W, Outcome &Out) const;
  void commit(Wave &W, Outcome &Out) const;

private:
  std::optional<unsigned> indexed(const Wave &W, unsigned Register,
                                  unsigned OperandBit) const;
  const uint32_t *fetch(Wave &W, unsigned Index, LaneValues &Buffer,
                        uint64_t &Lanes) const;
};
} // namespace

static void splat(uint64_t Value, unsigned Words, unsigned Lanes,
                  LaneValues &Out) {
  for (unsigned Word = 0; Word < Words; ++Word)
    std::fill_n(&Out[Word * MaxLanes], Lanes, uint32_t(Value >> 32 * Word));
}

/// None if M0 takes the register out of range.
std::optional<unsigned> VectorOperation::indexed(const Wave &W,
                                                 unsigned Register,
                                                 unsigned OperandBit) const {
  if (!((IndexedOperands | W.IndexedOperands) & OperandBit))
    return Register;
  uint64_t Moved = uint64_t(Register) +
                   (W.Sgprs[sgpr::M0] & (IndexedOperands ? UINT32_MAX : 0xff));
  return Moved < W.VectorRegisters ? std::optional<unsigned>(Moved)
                                   : std::nullopt;
}

const uint32_t *VectorOperation::fetch(Wave &W, unsigned Index,
                                       LaneValues &Buffer,
                                       uint64_t &Lanes) const {
  const Source &S = Sources[Index];
  const uint32_t *Values = Buffer.data();
  if (S.From.Is == Operand::Vector)
    Values = W.vgpr(indexed(W, S.From.Register, 1 << Index).value_or(0));
  else
    splat(W.read(S.From), S.Words, W.Lanes, Buffer);

  if (Dpp && Index == DppSource) {
    LaneValues Moved;
    Lanes = Dpp->gather(W, Values, S.Words, Moved);
    Buffer = Moved;
    Values = Buffer.data();
  }
  if (S.LowShift != 0 || S.HighShift != 16) {
    for (unsigned Lane = 0; Lane < W.Lanes; ++Lane)
      Buffer[Lane] = uint16_t(Values[Lane] >> S.LowShift) |
                     Values[Lane] >> S.HighShift << 16;
    Values = Buffer.data();
  }
  if (S.Part.Bits == 32 && !S.ClearBits && !S.FlipBits)
    return Values;

  unsigned Top = (S.Words - 1) * MaxLanes;
  std::memmove(Buffer.data(), Values, Top * 4);
  for (unsigned Lane = Top; Lane < Top + W.Lanes; ++Lane)
    Buffer[Lane] =
        (S.Part.extend(Values[Lane] >> S.Part.Shift) & ~S.ClearBits) ^
        S.FlipBits;
  if (S.Widen) {
    Evaluation E{W.Lanes, {Buffer.data()}, Buffer.data()};
    evaluate(*S.Widen, E, W.Mode);
  }
  return Buffer.data();
}

void VectorOperation::compute(Wave &W, Outcome &Out) const {
  std::array<LaneValues, 3> Buffers;
  Evaluation E{W.Lanes, {}, Out.Values.data(), W.read(FlagSource)};
  Out.Lanes = W.exec();
  for (unsigned I = 0; I < Op->NumSources; ++I)
    E.Sources[I] = fetch(W, I, Buffers[I], Out.Lanes);
  evaluate(*Op, E, W.Mode);
  Out.Flags = E.FlagsOut & Out.Lanes;

  for (const Finish &F : Finishes) {
    splat(F.Constant, 2, W.Lanes, Buffers[0]);
    E.Sources = {Out.Values.data(), Buffers[0].data()};
    evaluate(*F.Op, E, W.Mode);
  }
}

void VectorOperation::commit(Wave &W, Outcome &Out) const {
  W.writeScalar(FlagResult, Out.Flags);
  if (WritesExec) {
    W.Sgprs[sgpr::Exec] = Lo_32(Out.Flags);
    if (W.Lanes == 64)
      W.Sgprs[sgpr::Exec + 1] = Hi_32(Out.Flags);
  }
  if (Result.Is != Operand::Vector)
    return W.writeScalar(Result, Out.Values[0]);
  std::optional<unsigned> Register = indexed(W, Result.Register, IndexedResult);
  if (!Register)
    return;

  if (ResultPart.Bits != 32) {
    const uint32_t *Old = W.vgpr(*Register);
    uint32_t Kept = KeepsOtherBits ? ~ResultPart.mask() : 0;
    for (unsigned Lane = 0; Lane < W.Lanes; ++Lane)
      Out.Values[Lane] = ResultPart.extend(Out.Values[Lane])
                             << ResultPart.Shift |
                         (Old[Lane] & Kept);
  }
  W.writeVector(*Register, Out.Values.data(), Out.Lanes);
  if (bitWidth(Op->Result) == 64)
    W.writeVector(*Register + 1, &Out.Values[MaxLanes], Out.Lanes);
}

static Action single(const VectorOperation &V) {
  return [V](Wave &W) {
    Outcome Out;
    V.compute(W, Out);
    V.commit(W, Out);
  };
}

/// Both read their sources before either writes.
static Action pair(const VectorOperation &X, const VectorOperation &Y) {
  return [X, Y](Wave &W) {
    Outcome OutX, OutY;
    X.compute(W, OutX);
    Y.compute(W, OutY);
    X.commit(W, OutX);
    Y.commit(W, OutY);
  };
}

static Source makeSource(const Operand &From, ValueType Type) {
  Source S{From.as(Type)};
  S.Words = bitWidth(Type) == 64 ? 2 : 1;
  if (From.HighHalf)
    S.Part = Field::half(true);
  uint32_t Sign = bitWidth(Type) == 16       ? 0x8000
                  : Type == ValueType::F16x2 ? 0x80008000
                                             : 0x80000000;
  S.ClearBits = From.Absolute ? Sign : 0;
  S.FlipBits = From.Negate ? Sign : 0;
  return S;
}

static bool isSet(ArrayRef<unsigned> List, unsigned Index,
                  bool Default = false) {
  return Index < List.size() ? List[Index] : Default;
}

/// Takes the output modifiers of a floating-point result.
static void takeFinishes(Assembly &A, VectorOperation &V, bool Clamps) {
  ValueType Type = V.Op->Result;
  std::string Suffix = "_f" + std::to_string(bitWidth(Type));
  double Factor =
      double(A.takeNumber("mul").value_or(1)) / A.takeNumber("div").value_or(1);
  if (Factor != 1) {
    Operand Constant = Operand::constant(bit_cast<uint64_t>(Factor));
    Constant.Written = Operand::Float;
    V.Finishes.push_back(
        {findOperation("v_mul" + Suffix), Constant.as(Type).Value});
  }
  if (Clamps)
    V.Finishes.push_back({findOperation("clamp" + Suffix)});
}

/// Hardware runs these by swapping their sources, and does so before DPP, which
/// therefore moves the second. See llvm-project pull request 216835.
static bool swapsSources(StringRef Name, unsigned Generation) {
  if (Name.starts_with("v_subrev_") || Name.starts_with("v_subbrev_"))
    return !Name.starts_with("v_subrev_f");
  return Generation < 11 &&
         (Name.starts_with("v_lshlrev_") || Name.starts_with("v_lshrrev_") ||
          Name.starts_with("v_ashrrev_"));
}

/// Takes the operands and the modifiers that all encodings have.
static VectorOperation takeOperation(Assembly &A, const std::string &Name,
                                     bool PrintsFlagResult = true) {
  VectorOperation V;
  const Operation *Op = V.Op = findOperation(Name);
  assert(Op && "not the name of an operation");
  if (isFloat(Op->Result)) {
    takeFinishes(A, V, A.takeFlag("clamp"));
  } else if (const Operation *Saturating = findOperation(Name + ".clamp");
             Saturating && A.takeFlag("clamp")) {
    V.Op = Saturating;
  } else if (Op->Result == ValueType::F16x2 && A.takeFlag("clamp")) {
    V.Finishes.push_back({findOperation("clamp_f16x2")});
  } else if (isFloat(Op->Sources[0]) && Op->NumSources <= 2) {
    // A conversion saturates anyway, and a comparison only raises exceptions.
    A.takeFlag("clamp");
  }

  if (Op->Result != ValueType::None)
    V.Result = A.takeOperand();
  if (Op->WritesFlag && PrintsFlagResult)
    V.FlagResult = A.takeOperand();
  // An instruction that accumulates does not print its last source.
  for (unsigned I = 0; I < Op->NumSources; ++I)
    V.Sources[I] = makeSource(A.operandsLeft() ? A.takeOperand() : V.Result,
                              Op->Sources[I]);
  if (StringRef(Name).starts_with("v_bitop3"))
    V.FlagSource = Operand::constant(A.takeNumber("bitop3").value_or(0));
  else if (Op->ReadsFlag)
    V.FlagSource = A.operandsLeft() ? A.takeOperand()
                                    : Operand::laneMask(sgpr::Vcc, A.For);
  A.Used.push_back(V.FlagSource.span());
  V.Dpp = LanePattern::takeDpp(A);
  V.DppSource = swapsSources(Name, A.For.Generation);
  return V;
}

static std::optional<Field> takeSdwaField(Assembly &A, StringRef Modifier,
                                          bool Signed) {
  std::optional<StringRef> Name = A.takeModifier(Modifier);
  if (!Name)
    return std::nullopt;
  uint8_t Bits = Name->starts_with("BYTE_")   ? 8
                 : Name->starts_with("WORD_") ? 16
                                              : 32;
  return Field{uint8_t(Bits == 32 ? 0 : (Name->back() - '0') * Bits), Bits,
               Signed};
}

/// gfx9 clears the high half, except in the instructions that have op_sel.
static bool keepsOtherHalf(const Assembly &A, const Operation &Op) {
  return A.For.Generation >= 10 ||
         (Op.NumSources == 3 && !A.Mnemonic.contains("legacy")) ||
         A.Mnemonic == "v_add_i16" || A.Mnemonic == "v_sub_i16";
}

/// Finds which parts of registers are meant, from SDWA, op_sel or a suffix.
static void takeFields(Assembly &A, VectorOperation &V) {
  SmallVector<unsigned, 8> High = A.takeList("op_sel");
  bool ResultIsHigh = V.Result.HighHalf;
  if (V.Op->Result != ValueType::None && !High.empty())
    ResultIsHigh |= High.pop_back_val();
  for (auto [I, S] : enumerate(V.Sources)) {
    if (isSet(High, I))
      S.Part = Field::half(true);
    S.Part =
        takeSdwaField(A, "src" + std::to_string(I) + "_sel", S.From.SignExtend)
            .value_or(S.Part);
  }

  StringRef Unused = A.takeModifier("dst_unused").value_or("");
  if (std::optional<Field> Part =
          takeSdwaField(A, "dst_sel", Unused == "UNUSED_SEXT")) {
    V.ResultPart = *Part;
    V.KeepsOtherBits = Unused == "UNUSED_PRESERVE";
  } else if (bitWidth(V.Op->Result) == 16) {
    V.ResultPart = Field::half(ResultIsHigh);
    V.KeepsOtherBits = keepsOtherHalf(A, *V.Op);
  }
}

/// v_pk_OP is v_OP on the low halves and on the high ones.
static Action bindPacked(Assembly &A, const std::string &Name) {
  VectorOperation Whole = takeOperation(A, Name);
  std::array<VectorOperation, 2> Halves = {Whole, Whole};
  for (bool High : {false, true}) {
    VectorOperation &V = Halves[High];
    bool InPairs = bitWidth(V.Op->Result) == 32;
    SmallVector<unsigned, 8> Select = A.takeList(High ? "op_sel_hi" : "op_sel");
    SmallVector<unsigned, 8> Negate = A.takeList(High ? "neg_hi" : "neg_lo");
    for (auto [I, S] : enumerate(V.Sources)) {
      bool ReadsHigh = isSet(Select, I, High);
      if (isSet(Negate, I))
        S.FlipBits = InPairs ? 0x80000000 : 0x8000;
      if (!InPairs) {
        S.Part = Field::half(ReadsHigh);
      } else if (ReadsHigh) {
        ++S.From.Register;
        S.From.Value >>= 32;
      }
    }
    if (InPairs)
      V.Result.Register += High;
    else
      V.ResultPart = Field::half(High);
    V.KeepsOtherBits = true;
  }
  return pair(Halves[0], Halves[1]);
}

static VectorOperation makeMove(const Operand &To, const Operand &From,
                                ValueType Type) {
  VectorOperation V{findOperation("v_mov_b32"), {makeSource(From, Type)}, To};
  if (Type == ValueType::B16)
    V.ResultPart = Field::half(To.HighHalf);
  V.KeepsOtherBits = true;
  return V;
}

/// Each word of the result comes from its own source.
static Action bindPackedMove(Assembly &A) {
  Operand Result = A.takeVector();
  SmallVector<unsigned, 8> High = A.takeList("op_sel");
  A.takeList("op_sel_hi");
  std::array<VectorOperation, 2> Moves;
  for (auto [I, Move] : enumerate(Moves)) {
    Operand From = A.takeOperand().as(ValueType::B32);
    if (isSet(High, I)) {
      ++From.Register;
      From.Value >>= 32;
    }
    Move = makeMove(Result, From, ValueType::B32);
    ++Result.Register;
  }
  return pair(Moves[0], Moves[1]);
}

/// A multiply-add in single precision, of which any operand may be a half.
static Action bindMixed(Assembly &A) {
  VectorOperation V{findOperation(
      A.Mnemonic.starts_with("v_fma") ? "v_fma_f32" : "v_mad_f32")};
  V.Result = A.takeVector();
  SmallVector<unsigned, 8> High = A.takeList("op_sel"),
                           IsHalf = A.takeList("op_sel_hi");
  for (auto [I, S] : enumerate(V.Sources)) {
    S = makeSource(A.takeOperand(),
                   isSet(IsHalf, I) ? ValueType::F16 : ValueType::F32);
    if (isSet(IsHalf, I)) {
      S.Part = Field::half(isSet(High, I));
      S.Widen = findOperation("v_cvt_f32_f16");
    }
  }
  takeFinishes(A, V, A.takeFlag("clamp"));
  if (A.Mnemonic.ends_with("_f16")) {
    V.Finishes.push_back({findOperation("v_cvt_f16_f32")});
    V.ResultPart = Field::half(A.Mnemonic.contains("mixhi"));
    V.KeepsOtherBits = true;
  }
  V.Dpp = LanePattern::takeDpp(A);
  return single(V);
}

static Action bindDual(Assembly &X) {
  Assembly Y(X.Partner, 0, X.For);
  auto NameOf = [](const Assembly &A) {
    return "v_" + A.Mnemonic.substr(strlen("v_dual_")).str();
  };
  if (!findOperation(NameOf(X)) || !findOperation(NameOf(Y)))
    return nullptr;
  Action Both = pair(takeOperation(X, NameOf(X)), takeOperation(Y, NameOf(Y)));
  if (!Y.isUnderstood() || Y.exceedsRegisters())
    X.reject();
  append_range(X.Used, Y.Used);
  return Both;
}

/// In a dot product, neg_lo and neg_hi negate halves or say what is signed.
static Action bindDot(Assembly &A) {
  std::string Name = A.Mnemonic.str();
  bool ChoosesSign = A.Mnemonic.contains("_iu");
  if (!ChoosesSign && !findOperation(Name))
    return nullptr;
  SmallVector<unsigned, 8> Low = A.takeList("neg_lo"),
                           High = A.takeList("neg_hi");
  if (ChoosesSign)
    Name += std::string(".") + "ui"[isSet(Low, 0)] + "ui"[isSet(Low, 1)];
  if (!findOperation(Name))
    return nullptr;
  VectorOperation V = takeOperation(A, Name);
  for (auto [I, S] : enumerate(V.Sources)) {
    if (V.Op->Sources[I] == ValueType::F16x2)
      S.FlipBits ^= uint32_t(isSet(Low, I)) << 15 | uint32_t(isSet(High, I))
                                                        << 31;
    else if (isFloat(V.Op->Sources[I]))
      S.FlipBits ^= uint32_t(isSet(Low, I)) << 31;
  }
  if (bitWidth(V.Op->Result) == 16) {
    takeFields(A, V);
  } else if (A.Mnemonic.starts_with("v_dot2_")) {
    Low = A.takeList("op_sel");
    High = A.takeList("op_sel_hi");
    for (unsigned I : {0, 1}) {
      V.Sources[I].LowShift = isSet(Low, I) ? 16 : 0;
      V.Sources[I].HighShift = isSet(High, I, true) ? 16 : 0;
    }
  }
  return single(V);
}

Action bindVectorArithmetic(Assembly &A) {
  StringRef Mnemonic = A.Mnemonic;
  if (!Mnemonic.starts_with("v_"))
    return nullptr;
  if (!A.Partner.empty())
    return bindDual(A);
  if (Mnemonic.starts_with("v_fma_mix") || Mnemonic.starts_with("v_mad_mix"))
    return bindMixed(A);
  if (Mnemonic.starts_with("v_dot"))
    return bindDot(A);
  if (Mnemonic == "v_pk_mov_b32")
    return bindPackedMove(A);
  if (Mnemonic == "v_swap_b32" || Mnemonic == "v_swap_b16") {
    ValueType Type = Mnemonic == "v_swap_b32" ? ValueType::B32 : ValueType::B16;
    Operand X = A.takeVector(), Y = A.takeVector();
    return pair(makeMove(X, Y, Type), makeMove(Y, X, Type));
  }

  uint8_t Indexed = StringSwitch<uint8_t>(Mnemonic)
                        .Case("v_movrels_b32", 1)
                        .Case("v_movreld_b32", IndexedResult)
                        .Case("v_movrelsd_b32", 1 | IndexedResult)
                        .Default(0);
  bool IsPacked = Mnemonic.consume_front("v_pk_"),
       WritesExec = Mnemonic.consume_front("v_cmpx_");
  std::string Name = Indexed ? "v_mov_b32"
                             : ((IsPacked     ? "v_"
                                 : WritesExec ? "v_cmp_"
                                              : "") +
                                Mnemonic)
                                   .str();
  if (!findOperation(Name))
    return nullptr;
  if (IsPacked)
    return bindPacked(A, Name);
  VectorOperation V =
      takeOperation(A, Name, !WritesExec || A.For.Generation < 10);
  V.WritesExec = WritesExec;
  V.IndexedOperands = Indexed;
  takeFields(A, V);
  return single(V);
}

} // namespace wavelower::sim
