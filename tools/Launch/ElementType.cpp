//===- ElementType.cpp - The types of typed arguments ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/ElementType.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace wavelower;

static const fltSemantics &floatFormat(unsigned Bytes) {
  if (Bytes == 2)
    return APFloat::IEEEhalf();
  return Bytes == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

Expected<ElementType> ElementType::parse(StringRef Name) {
  // The letters are in the order of Kind.
  size_t Letter =
      Name.empty() ? StringRef::npos : StringRef("iuxf").find(Name[0]);
  unsigned Bits = 0;
  if (Letter == StringRef::npos || Name.substr(1).getAsInteger(10, Bits) ||
      !is_contained({8u, 16u, 32u, 64u}, Bits) || Name == "f8")
    return createStringError("unknown type '" + Name + "'");
  return ElementType{static_cast<Kind>(Letter), Bits / 8};
}

Expected<uint64_t> ElementType::parseValue(StringRef Text) const {
  if (Is == Kind::Float) {
    APFloat Value(floatFormat(Bytes));
    auto Status = Value.convertFromString(Text, APFloat::rmNearestTiesToEven);
    if (!errorToBool(Status.takeError()) && !(*Status & APFloat::opOverflow))
      return Value.bitcastToAPInt().getZExtValue();
  } else if (Is == Kind::Signed) {
    int64_t Value;
    if (!Text.getAsInteger(0, Value) && isIntN(Bytes * 8, Value))
      return Value;
  } else {
    uint64_t Value;
    if (!Text.getAsInteger(0, Value) && isUIntN(Bytes * 8, Value))
      return Value;
  }
  return createStringError("'" + Text + "' is not a value of that type");
}

uint64_t ElementType::fromNumber(double Number) const {
  if (Is != Kind::Float)
    return static_cast<int64_t>(Number);
  APFloat Value(Number);
  bool LosesInfo;
  Value.convert(floatFormat(Bytes), APFloat::rmNearestTiesToEven, &LosesInfo);
  return Value.bitcastToAPInt().getZExtValue();
}

void ElementType::append(uint64_t Bits, std::vector<uint8_t> &Out) const {
  for (unsigned I = 0; I < Bytes; ++I)
    Out.push_back(Bits >> (8 * I));
}

void ElementType::print(const uint8_t *Element, raw_ostream &OS) const {
  APInt Bits(Bytes * 8, 0);
  LoadIntFromMemory(Bits, Element, Bytes);
  if (Is == Kind::Float) {
    SmallString<32> Text;
    APFloat(floatFormat(Bytes), Bits).toString(Text, 0, /*FormatMaxPadding=*/6);
    OS << Text;
  } else if (Is == Kind::Hex) {
    OS << format_hex_no_prefix(Bits.getZExtValue(), Bytes * 2);
  } else {
    Bits.print(OS, Is == Kind::Signed);
  }
}
