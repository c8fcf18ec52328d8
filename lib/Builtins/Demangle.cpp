//===- Demangle.cpp - Source types from a mangled name --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Demangle.h"
#include "Support/Mangling.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include "llvm/Support/Allocator.h"

using namespace llvm;
using namespace llvm::itanium_demangle;
using namespace wavelower;

namespace {
class NodeAllocator {
public:
  void reset() { Arena.Reset(); }
  template <typename T, typename... Args> T *makeNode(Args &&...As) {
    return new (Arena.Allocate<T>()) T(std::forward<Args>(As)...);
  }
  void *allocateNodeArray(size_t Count) {
    return static_cast<void *>(Arena.Allocate<Node *>(Count));
  }

private:
  BumpPtrAllocator Arena;
};

/// From 21 on, clang writes no qualifier for the generic address space, yet
/// numbers its substitutions as if it had. No standard demangler reads those.
struct Parser : AbstractManglingParser<Parser, NodeAllocator> {
  Parser(StringRef Symbol, bool CountsGenericQualifier)
      : AbstractManglingParser(Symbol.begin(), Symbol.end()),
        CountsGenericQualifier(CountsGenericQualifier) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): CRTP.
  Node *parseType() {
    // Only some versions of LLVM know the first.
    if (consumeIf("DF16b"))
      return make<NameType>("__bf16");
    bool HidesQualifier = CountsGenericQualifier && look() == 'P' &&
                          !StringRef("UrVK").contains(look(1));
    if (!HidesQualifier)
      return AbstractManglingParser::parseType();
    consume();
    Node *Pointee = parseType();
    if (!Pointee)
      return nullptr;
    Subs.push_back(Pointee);
    Subs.push_back(make<itanium_demangle::PointerType>(Pointee));
    return Subs.back();
  }

  bool CountsGenericQualifier;
};
} // namespace

static SourceType scalarNamed(StringRef Name) {
  using Kind = SourceType::Kind;
  if (Name == "bool")
    return {Kind::Bool, 1};
  if (Name == "__bf16")
    return {Kind::BFloat, 16};
  if (unsigned Bits = StringSwitch<unsigned>(Name)
                          .Case("half", 16)
                          .Case("float", 32)
                          .Case("double", 64)
                          .Default(0))
    return {Kind::Float, Bits};

  bool IsSigned = !Name.consume_front("unsigned ");
  Name.consume_front("signed ");
  unsigned Bits = StringSwitch<unsigned>(Name)
                      .Case("char", 8)
                      .Case("short", 16)
                      .Case("int", 32)
                      .Case("long", 64)
                      .Case("long long", 64)
                      .Default(0);
  return {Bits ? Kind::Integer : Kind::Named, Bits, IsSigned};
}

static StringRef textOf(const Node *N) {
  if (!N || N->getKind() != Node::KNameType)
    return "";
  return static_cast<const NameType *>(N)->getName();
}

static SourceType describe(const Node *N) {
  switch (N->getKind()) {
  case Node::KNameType:
    return scalarNamed(textOf(N));
  case Node::KNestedName:
    return {SourceType::Kind::Named};
  case Node::KBinaryFPType: {
    SourceType Float;
    static_cast<const BinaryFPType *>(N)->match([&](const Node *Bits) {
      if (textOf(Bits) == "16")
        Float = scalarNamed("half");
    });
    return Float;
  }
  case Node::KQualType:
    return describe(static_cast<const QualType *>(N)->getChild());
  case Node::KVendorExtQualType: {
    const auto *Qualified = static_cast<const VendorExtQualType *>(N);
    SourceType Inner = describe(Qualified->getTy());
    Inner.IsAtomic |= Qualified->getExt() == "_Atomic";
    return Inner;
  }
  case Node::KVectorType: {
    const auto *Vector = static_cast<const itanium_demangle::VectorType *>(N);
    SourceType Element = describe(Vector->getBaseType());
    bool IsMalformed =
        Element.IsPointer || Element.Elements != 1 ||
        textOf(Vector->getDimension()).getAsInteger(10, Element.Elements);
    return IsMalformed ? SourceType() : Element;
  }
  case Node::KPointerType: {
    SourceType Pointee = describe(
        static_cast<const itanium_demangle::PointerType *>(N)->getPointee());
    if (Pointee.IsPointer)
      Pointee = {};
    Pointee.IsPointer = true;
    return Pointee;
  }
  default:
    return {};
  }
}

std::optional<SourceSignature> wavelower::demangleParameters(StringRef Symbol) {
  if (Symbol.size() > MaxSymbolLength)
    return std::nullopt;
  for (bool CountsGenericQualifier : {false, true}) {
    Parser P(Symbol, CountsGenericQualifier);
    const Node *Root = P.parse();
    if (!Root || Root->getKind() != Node::KFunctionEncoding)
      continue;
    SourceSignature Signature;
    for (const Node *Parameter :
         static_cast<const FunctionEncoding *>(Root)->getParams())
      Signature.push_back(describe(Parameter));
    return Signature;
  }
  return std::nullopt;
}
