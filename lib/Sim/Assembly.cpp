//===- Assembly.cpp - An instruction's operands and modifiers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Assembly.h"
#include "Sim/SoftFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower::sim;

Operand Operand::as(ValueType Type) const {
  Operand Result = *this;
  if (Is != Constant)
    return Result;
  if (Written == Float) {
    double Number = bit_cast<double>(Value);
    if (Type == ValueType::F16 || Type == ValueType::F16x2)
      Result.Value = Half(Number).Bits;
    else if (bitWidth(Type) < 64)
      Result.Value = bit_cast<uint32_t>(float(Number));
  } else if (Written == Literal && isUInt<32>(Value)) {
    // A literal has 32 bits, which are the high ones of a double.
    if (Type == ValueType::F64)
      Result.Value <<= 32;
    else if (Type == ValueType::I64)
      Result.Value = SignExtend64<32>(Value);
  }
  Result.Written = Integer;
  return Result;
}

RegisterSpan Operand::span() const {
  if (Is != Scalar && Is != Vector)
    return {};
  unsigned First = Register + (Is == Vector ? sgpr::Count : 0);
  RegisterSpan Whole{uint16_t(2 * First), uint16_t(2 * (First + Words))};
  return LowHalf || HighHalf ? Whole.half(HighHalf) : Whole;
}

static bool unwrap(StringRef &Text, StringRef Open, StringRef Close) {
  StringRef Inner = Text;
  if (!Inner.consume_front(Open) || !Inner.consume_back(Close))
    return false;
  Text = Inner;
  return true;
}

/// Takes the text up to a space or comma that is not inside brackets.
static StringRef takeToken(StringRef &Text) {
  size_t End = 0;
  for (int Depth = 0; End < Text.size(); ++End) {
    char C = Text[End];
    if (Depth == 0 && (isSpace(C) || C == ','))
      break;
    Depth += (C == '(' || C == '[') - (C == ')' || C == ']');
  }
  StringRef Token = Text.take_front(End);
  Text = Text.drop_front(End).ltrim(", \t\n");
  return Token;
}

static bool parseConstant(StringRef Text, Operand &Result) {
  Result.Is = Operand::Constant;
  if (Text.starts_with("0x")) {
    Result.Written = Operand::Literal;
    return !Text.getAsInteger(0, Result.Value);
  }
  if (int64_t Number; !Text.getAsInteger(0, Number)) {
    Result.Value = Number;
    return true;
  }
  if (double Number; Text.contains('.') && !Text.getAsDouble(Number)) {
    Result.Written = Operand::Float;
    Result.Value = bit_cast<uint64_t>(Number);
    return true;
  }
  for (auto [Name, Value] :
       {std::pair<StringRef, uint64_t>{"null", 0},
        {"src_shared_base", LocalAperture},
        {"src_shared_limit", LocalAperture + UINT32_MAX},
        {"src_private_base", PrivateAperture},
        {"src_private_limit", PrivateAperture + UINT32_MAX}}) {
    Result.Value = Value;
    if (Text == Name)
      return true;
  }
  return false;
}

static bool parseNamedRegister(StringRef Text, Operand &Result) {
  bool High = Text.consume_back("_hi"),
       Pair = !High && !Text.consume_back("_lo");
  for (auto [Name, Register] :
       {std::pair<StringRef, unsigned>{"vcc", sgpr::Vcc},
        {"exec", sgpr::Exec},
        {"flat_scratch", sgpr::FlatScratch},
        {"xnack_mask", sgpr::XnackMask},
        {"m0", sgpr::M0},
        {"src_scc", sgpr::Scc}})
    if (Text == Name) {
      Result.Is = Operand::Scalar;
      Result.Register = Register + High;
      Result.Words = Pair && Register != sgpr::M0 ? 2 : 1;
      return true;
    }
  return false;
}

bool Assembly::parseRegister(StringRef Text, Operand &Result) {
  unsigned Base = 0, Limit = sgpr::Scc;
  Result.Is = Operand::Vector;
  if (Text.consume_front("v")) {
    Limit = For.FirstAccumulator;
  } else if (Text.consume_front("a")) {
    Base = For.FirstAccumulator;
    Limit = For.VectorRegisters;
  } else if (Text.consume_front("ttmp")) {
    Result.Is = Operand::Scalar;
    Base = sgpr::Ttmp;
  } else if (Text.consume_front("s")) {
    Result.Is = Operand::Scalar;
  } else {
    return false;
  }

  Result.HighHalf = Text.consume_back(".h");
  Result.LowHalf = Text.consume_back(".l");
  auto [FirstText, LastText] =
      unwrap(Text, "[", "]") ? Text.split(':') : std::pair(Text, Text);
  uint8_t First, Last;
  if (FirstText.getAsInteger(10, First) || LastText.getAsInteger(10, Last) ||
      Last < First)
    return false;
  Result.Register = Base + First;
  Result.Words = Last - First + 1;
  ExceedsRegisters |= Base + Last >= Limit;
  return true;
}

bool Assembly::parseOperand(StringRef Text, Operand &Result) {
  if (Text == "off")
    return true;
  bool IsNegativeNumber = Text.size() > 1 && isDigit(Text[1]);
  Result.Negate = unwrap(Text, "neg(", ")") ||
                  (!IsNegativeNumber && Text.consume_front("-"));
  Result.Absolute = unwrap(Text, "|", "|");
  Result.SignExtend = unwrap(Text, "sext(", ")");
  unwrap(Text, "lit(", ")");
  return parseNamedRegister(Text, Result) || parseRegister(Text, Result) ||
         parseConstant(Text, Result);
}

Assembly::Assembly(StringRef Text, uint32_t FirstWord, const Target &T)
    : FirstWord(FirstWord), For(T) {
  std::tie(Text, Partner) = Text.split(" :: ");
  Mnemonic = takeToken(Text);
  for (StringRef Suffix : {"_dpp", "_sdwa", "_e32", "_e64"})
    Mnemonic.consume_back(Suffix);
  while (!Text.empty()) {
    StringRef Token = takeToken(Text);
    if (Operand Parsed; parseOperand(Token, Parsed)) {
      Operands.push_back(Parsed);
      continue;
    }
    StringRef Name =
        Token.take_until([](char C) { return C == ':' || C == '('; });
    StringRef Value = Token.substr(Name.size());
    if (!unwrap(Value, "(", ")"))
      Value.consume_front(":");
    Modifiers.emplace_back(Name, Value);
  }
}

Operand Assembly::takeOperand() {
  Rejected |= !operandsLeft();
  Operand Result = operandsLeft() ? Operands[NextOperand++] : Operand();
  Used.push_back(Result.span());
  return Result;
}

Operand Assembly::takeLateResult(Operand::Kind File) {
  Operand Result = File == Operand::Vector ? takeVector() : takeOperand();
  Used.pop_back();
  return Result;
}

Operand Assembly::takeVector() {
  Operand Result = takeOperand();
  if (Result.Is != Operand::Vector)
    reject();
  return Result;
}

std::optional<StringRef> Assembly::takeModifier(StringRef Name) {
  auto *Found =
      find_if(Modifiers, [&](const auto &M) { return M.first == Name; });
  if (Found == Modifiers.end())
    return std::nullopt;
  StringRef Value = Found->second;
  Modifiers.erase(Found);
  return Value;
}

std::optional<int64_t> Assembly::takeNumber(StringRef Name) {
  std::optional<StringRef> Text = takeModifier(Name);
  if (!Text)
    return std::nullopt;
  int64_t Number = 0;
  Rejected |= Text->getAsInteger(0, Number);
  return Number;
}

SmallVector<unsigned, 8> Assembly::takeList(StringRef Name) {
  SmallVector<unsigned, 8> Numbers;
  if (std::optional<StringRef> Text = takeModifier(Name))
    for (StringRef Element : split(Text->trim("[]"), ','))
      Rejected |= Element.getAsInteger(10, Numbers.emplace_back());
  return Numbers;
}

void Assembly::takeRest() {
  NextOperand = Operands.size();
  Modifiers.clear();
}
