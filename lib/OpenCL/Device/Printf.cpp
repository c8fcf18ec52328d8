//===- Printf.cpp - The text of a kernel's calls of printf ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A buffer starts with two words: the bytes used and the bytes there are. Each
// record is a word that names its format, and then the arguments.

#include "OpenCL/Device/Printf.h"
#include "OpenCL/Job.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;
using namespace llvm::support::endian;
using namespace wavelower::opencl;

constexpr size_t HeaderBytes = 8;

namespace {
struct Format {
  SmallVector<uint32_t, 4> Sizes;
  std::string Text;
};
} // namespace

std::vector<uint8_t> device::createPrintfBuffer(uint32_t Bytes) {
  std::vector<uint8_t> Buffer(HeaderBytes + Bytes);
  write32le(&Buffer[4], Bytes);
  return Buffer;
}

static std::string unescape(StringRef Text) {
  constexpr std::pair<StringLiteral, char> Escapes[] = {
      {"\\a", '\a'}, {"\\b", '\b'}, {"\\f", '\f'}, {"\\n", '\n'},
      {"\\r", '\r'}, {"\\v", '\v'}, {"\\72", ':'}};
  std::string Plain;
  while (!Text.empty()) {
    const auto *Escape = find_if(
        Escapes, [&](const auto &E) { return Text.starts_with(E.first); });
    bool IsEscape = Escape != std::end(Escapes);
    Plain += IsEscape ? Escape->second : Text.front();
    Text = Text.drop_front(IsEscape ? Escape->first.size() : 1);
  }
  return Plain;
}

static std::map<uint32_t, Format> parseFormats(ArrayRef<std::string> Encoded) {
  std::map<uint32_t, Format> Formats;
  for (StringRef Rest : Encoded) {
    auto Take = [&](uint32_t &Number) {
      return !Rest.consumeInteger(10, Number) && Rest.consume_front(":");
    };
    uint32_t Id, Count, Size;
    if (!Take(Id) || !Take(Count))
      continue;
    Format &F = Formats[Id];
    while (F.Sizes.size() < Count && Take(Size))
      F.Sizes.push_back(Size);
    F.Text = unescape(Rest);
  }
  return Formats;
}

static double toDouble(uint64_t Bits, size_t Bytes) {
  const fltSemantics &Type = Bytes == 2   ? APFloat::IEEEhalf()
                             : Bytes == 4 ? APFloat::IEEEsingle()
                                          : APFloat::IEEEdouble();
  return APFloat(Type, APInt(APFloat::getSizeInBits(Type), Bits))
      .convertToDouble();
}

/// \p Start is the percent sign with the flags, the width and the precision.
static void printScalar(const std::string &Start, StringRef Length,
                        char Conversion, StringRef Bytes, raw_ostream &OS) {
  if (Conversion == 's') {
    StringRef Text = Bytes.split('\0').first;
    Text.consume_back(PrintfPadding);
    OS << format((Start + 's').c_str(), Text.str().c_str());
    return;
  }
  uint64_t Bits = 0;
  Bytes = Bytes.take_front(sizeof Bits);
  copy(Bytes, reinterpret_cast<char *>(&Bits));
  unsigned Width = Length == "hh"  ? 8
                   : Length == "h" ? 16
                   : Length == "l" ? 64
                                   : 32;
  if (StringRef("aAeEfFgG").contains(Conversion))
    OS << format((Start + Conversion).c_str(), toDouble(Bits, Bytes.size()));
  else if (Conversion == 'c')
    OS << format((Start + 'c').c_str(), int(Bits));
  else if (Conversion == 'p')
    OS << format_hex(Bits, 0);
  else
    OS << format((Start + "ll" + Conversion).c_str(),
                 Conversion == 'd' || Conversion == 'i'
                     ? SignExtend64(Bits, Width)
                     : Bits & maskTrailingOnes<uint64_t>(Width));
}

static void printRecord(const Format &F, StringRef &Data, raw_ostream &OS) {
  Regex Specifier(
      "(%[-+ #0]*[0-9]{0,4}(\\.[0-9]{0,4})?)(v([2348]|16))?(hh|hl|h|l)?"
      "([diouxXaAeEfFgGcsp%])");
  ArrayRef<uint32_t> Sizes = F.Sizes;
  StringRef Text = F.Text;
  for (SmallVector<StringRef, 7> Parts; Specifier.match(Text, &Parts);) {
    OS << Text.take_front(Parts[0].begin() - Text.begin());
    Text = Text.drop_front(Parts[0].end() - Text.begin());
    char Conversion = Parts[6].front();
    if (Conversion == '%' || Sizes.empty()) {
      OS << '%';
      continue;
    }
    StringRef Argument = Data.take_front(Sizes.consume_front());
    Data = Data.substr(Argument.size());
    unsigned Count = 1;
    to_integer(Parts[4], Count);
    size_t Bytes = Argument.size() / PowerOf2Ceil(Count);
    for (unsigned I = 0; I < Count; ++I)
      printScalar(Parts[1].str(), Parts[5], Conversion,
                  Argument.substr(I * Bytes, Bytes), OS << (I ? "," : ""));
  }
  OS << Text;
  for (uint32_t Unused : Sizes)
    Data = Data.substr(Unused);
}

std::string device::formatPrintfBuffer(ArrayRef<uint8_t> Buffer,
                                       ArrayRef<std::string> Encoded) {
  std::map<uint32_t, Format> Formats = parseFormats(Encoded);
  std::string Text;
  raw_string_ostream OS(Text);
  StringRef Data =
      toStringRef(Buffer).substr(HeaderBytes, read32le(Buffer.data()));
  while (Data.size() >= 4) {
    auto Found = Formats.find(read32le(Data.data()));
    if (Found == Formats.end())
      break;
    Data = Data.drop_front(4);
    printRecord(Found->second, Data, OS);
  }
  return Text;
}
