//===- Options.cpp - The options as text ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/Options.h"
#include "Target/Dispatch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower;

// In the order of MemoryKind.
constexpr StringLiteral MemoryNames[] = {"default", "device", "shared"};
// In the order of GroupFoldKind.
constexpr StringLiteral GroupFoldNames[] = {"auto", "direct", "raking"};
// In the order of PipeMode.
constexpr StringLiteral PipeModeNames[] = {"default", "streaming"};

constexpr std::pair<StringLiteral, bool Options::*> Flags[] = {
    {"group-claim", &Options::GroupClaim},
    {"beignet-orders", &Options::BeignetOrders},
    {"keep-exported", &Options::KeepExported},
    {"idioms", &Options::Idioms},
    {"combine-float-atomics", &Options::CombineFloatAtomics},
    {"native-float-atomics", &Options::NativeFloatAtomics}};

static Expected<unsigned> indexOf(StringRef Name, ArrayRef<StringLiteral> Names,
                                  StringRef What) {
  const auto *Found = find(Names, Name);
  if (Found == Names.end())
    return createStringError("wave-lower: unknown " + What + " '" + Name +
                             "'; the choices are " + join(Names, ", "));
  return Found - Names.begin();
}

template <typename Enum>
static Error parseChoice(StringRef Name, ArrayRef<StringLiteral> Names,
                         StringRef What, Enum &Choice) {
  Expected<unsigned> Index = indexOf(Name, Names, What);
  if (Index)
    Choice = static_cast<Enum>(*Index);
  return Index.takeError();
}

static Error parseGroupSize(StringRef Text, std::array<unsigned, 3> &Size) {
  SmallVector<StringRef, 3> Extents;
  Text.split(Extents, 'x');
  Size = {1, 1, 1};
  uint64_t Items = 1;
  for (auto [Extent, Digits] : zip(Size, Extents))
    Items = to_integer(Digits, Extent, /*Base=*/10)
                ? SaturatingMultiply<uint64_t>(Items, Extent)
                : 0;
  if (Extents.size() <= Size.size() && 1 <= Items &&
      Items <= GroupShape::Largest)
    return Error::success();
  return createStringError("wave-lower: invalid group size '" + Text +
                           "'; write X, XxY or XxYxZ, for 1 to " +
                           Twine(GroupShape::Largest) + " work-items in all");
}

static Error parseOption(StringRef Option, Options &Opts) {
  auto [Name, Value] = Option.split('=');
  if (Name == "memory")
    return parseChoice(Value, MemoryNames, "kind of memory", Opts.Memory);
  if (Name == "group-fold")
    return parseChoice(Value, GroupFoldNames, "group fold", Opts.GroupFold);
  if (Name == "pipes")
    return parseChoice(Value, PipeModeNames, "mode of pipes", Opts.Pipes);
  if (Name == "group-size")
    return parseGroupSize(Value, Opts.GroupSize);
  if (Name == "max-group-size") {
    if (to_integer(Value, Opts.MaxGroupSize, /*Base=*/10) &&
        1 <= Opts.MaxGroupSize && Opts.MaxGroupSize <= GroupShape::Largest)
      return Error::success();
    return createStringError("wave-lower: invalid largest group size '" +
                             Value + "'; write a number from 1 to " +
                             Twine(GroupShape::Largest));
  }

  if (Name == "only" || Name == "skip") {
    unsigned Named = 0;
    // A pipeline's text cannot hold a comma here, but a command line can.
    SmallVector<StringRef> Families;
    SplitString(Value, Families, "+, ");
    for (StringRef Each :
         Families.empty() ? ArrayRef(Value) : ArrayRef(Families)) {
      Expected<unsigned> Index = indexOf(Each, FamilyNames, "family");
      if (!Index)
        return Index.takeError();
      Named |= Options::bitOf(static_cast<Family>(*Index));
    }
    Opts.SkippedFamilies =
        Name == "only" ? ~Named : Opts.SkippedFamilies | Named;
    return Error::success();
  }

  StringRef Flag = Option;
  bool IsOn = !Flag.consume_front("no-");
  for (auto [Known, Member] : Flags)
    if (Flag == Known) {
      Opts.*Member = IsOn;
      return Error::success();
    }
  return createStringError(
      "wave-lower: unknown option '" + Option +
      "'; the options are memory=, group-fold=, "
      "group-size=, max-group-size=, pipes=, only=, skip=, " +
      join(make_first_range(Flags), ", "));
}

Expected<Options> wavelower::parseOptions(StringRef Text, Options Defaults) {
  for (StringRef Option : split(Text, ';'))
    if (!Option.trim().empty())
      if (Error E = parseOption(Option.trim(), Defaults))
        return std::move(E);
  return Defaults;
}

std::string wavelower::printOptions(const Options &Opts) {
  std::string Text =
      ("memory=" + MemoryNames[static_cast<size_t>(Opts.Memory)]).str();
  if (Opts.GroupFold != GroupFoldKind::Auto)
    Text +=
        (";group-fold=" + GroupFoldNames[static_cast<size_t>(Opts.GroupFold)])
            .str();
  if (auto [X, Y, Z] = Opts.GroupSize; X)
    Text += (";group-size=" + Twine(X) + "x" + Twine(Y) + "x" + Twine(Z)).str();
  if (Opts.MaxGroupSize)
    Text += ";max-group-size=" + utostr(Opts.MaxGroupSize);
  if (Opts.Pipes != PipeMode::Default)
    Text += (";pipes=" + PipeModeNames[static_cast<size_t>(Opts.Pipes)]).str();
  for (auto [Name, Member] : Flags)
    if (Opts.*Member != Options().*Member)
      Text += ((Opts.*Member ? ";" : ";no-") + Name).str();
  for (auto [Index, Name] : enumerate(FamilyNames))
    if (!Opts.lowers(static_cast<Family>(Index)))
      Text += (";skip=" + Name).str();
  return Text;
}
