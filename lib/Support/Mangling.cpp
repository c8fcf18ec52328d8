//===- Mangling.cpp - Symbols and the names in the source -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Mangling.h"
#include "Support/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace wavelower;

/// Takes a length and that many characters. Parameter types must follow.
static StringRef consumeName(StringRef &Rest) {
  size_t Length;
  if (Rest.consumeInteger(10, Length) || Length >= Rest.size())
    return "";
  StringRef Name = Rest.take_front(Length);
  Rest = Rest.drop_front(Length);
  return Name;
}

StringRef wavelower::sourceNameOf(StringRef Symbol, StringRef Namespace) {
  if (!Symbol.consume_front("_Z"))
    return Symbol;
  if (Namespace.empty() || !Symbol.consume_front("N"))
    return consumeName(Symbol);

  for (StringRef Part : split(Namespace, "::"))
    if (consumeName(Symbol) != Part)
      return "";
  StringRef Name = consumeName(Symbol);
  bool IsInnermost = Symbol.starts_with("E") || Symbol.starts_with("I");
  return IsInnermost ? Name : "";
}

std::string wavelower::displayNameOf(StringRef Symbol) {
  Symbol.consume_front(KernelBodyPrefix);
  return Symbol.size() > MaxSymbolLength
             ? Symbol.take_front(MaxSymbolLength).str()
             : demangle(Symbol);
}

std::string wavelower::mangle(StringRef Name, StringRef Parameters) {
  return ("_Z" + Twine(Name.size()) + Name + Parameters).str();
}

std::string wavelower::renumberAddressSpaces(StringRef Symbol,
                                             unsigned ConstantSpace) {
  StringRef Name = sourceNameOf(Symbol);
  StringRef Rest = Symbol.drop_front(Name.end() - Symbol.begin());
  std::string Renumbered(Symbol.drop_back(Rest.size()));
  while (!Rest.empty()) {
    if (Rest.consume_front("PU3AS2")) {
      Renumbered += "PU3AS" + utostr(ConstantSpace);
    } else if (Rest.consume_front("PU3AS4")) {
      Renumbered += compat::MangledGenericPointer;
    } else {
      Renumbered += Rest.front();
      Rest = Rest.drop_front();
    }
  }
  return Renumbered;
}
