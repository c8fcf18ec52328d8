//===- LinkPlan.cpp - Chooses and checks what a link combines -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/LinkPlan.h"
#include "Driver/Symbols.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"

using namespace llvm;
using namespace wavelower::cc;

static Error addMember(std::vector<LinkUnit> &Members,
                       const object::Archive::Child &Child, StringRef Archive) {
  Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
  if (!Member)
    return createFileError(Archive, Member.takeError());
  file_magic Magic = identify_magic(Member->getBuffer());
  if (Magic != file_magic::bitcode && Magic != file_magic::elf_relocatable)
    return Error::success();
  Expected<LinkUnit> Unit =
      LinkUnit::read(MemoryBuffer::getMemBufferCopy(Member->getBuffer()),
                     Archive + "(" + Member->getBufferIdentifier() + ")");
  if (!Unit)
    return Unit.takeError();
  Unit->IsFromArchive = true;
  Members.push_back(std::move(*Unit));
  return Error::success();
}

static Error addMembers(std::vector<LinkUnit> &Members, StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  auto Archive = object::Archive::create(**File);
  if (!Archive)
    return createFileError(Path, Archive.takeError());

  Error Damage = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Damage))
    if (Error E = addMember(Members, Child, Path))
      return joinErrors(std::move(E), std::move(Damage));
  return Damage ? createFileError(Path, std::move(Damage)) : Error::success();
}

Error wavelower::cc::addArchiveMembers(std::vector<LinkUnit> &Units,
                                       const Request &R) {
  std::vector<LinkUnit> Optional;
  for (const Input &In : R.Inputs)
    if (In.Kind == InputKind::Archive)
      if (Error E = addMembers(In.IsWholeArchive ? Units : Optional, In.Path))
        return E;

  // The first member that defines a symbol provides it.
  StringMap<LinkUnit *> Providers;
  for (LinkUnit &Member : Optional)
    for (StringRef Symbol : Member.Defined.keys())
      Providers.try_emplace(Symbol, &Member);

  Arguments Wanted = R.RequiredSymbols;
  auto Include = [&](const LinkUnit &Unit) {
    for (StringRef Symbol : Unit.Defined.keys())
      Providers.erase(Symbol);
    for (StringRef Symbol : Unit.Undefined.keys())
      Wanted.emplace_back(Symbol);
  };
  for_each(Units, Include);
  while (!Wanted.empty()) {
    LinkUnit *Member = Providers.lookup(Wanted.back());
    Wanted.pop_back();
    if (Member)
      Include(Units.emplace_back(std::move(*Member)));
  }
  return Error::success();
}

/// The functions that one unit defines and another calls or also defines.
static StringSet<> findSharedFunctions(ArrayRef<LinkUnit> Units) {
  StringSet<> Functions, Shared;
  for (const LinkUnit &Unit : Units)
    for (StringRef Name : Unit.Functions.keys())
      if (!Functions.insert(Name).second)
        Shared.insert(Name);
  for (const LinkUnit &Unit : Units)
    for (const StringSet<> *References : {&Unit.Undefined, &Unit.WeakUndefined})
      for (StringRef Name : References->keys())
        if (Functions.contains(Name))
          Shared.insert(Name);
  return Shared;
}

/// A kernel's registers and local memory are counted when its code is
/// generated, so the back end has to see every function that it calls.
static Error openForSharing(LinkUnit &Unit, const StringSet<> &Shared) {
  if (Unit.isBitcode())
    return Unit.dropThinSummary();
  for (const StringSet<> *Names :
       {&Unit.Functions, &Unit.Undefined, &Unit.WeakUndefined})
    for (StringRef Name : Names->keys()) {
      if (!Shared.contains(Name))
        continue;
      Expected<bool> Switched = Unit.switchToBitcode();
      if (!Switched || *Switched)
        return Switched.takeError();
      return createStringError(
          Unit.Source + " is machine code, and shares '" + displayName(Name) +
          "' with another file, so a kernel's registers and local memory "
          "cannot be counted: compile it with -flto");
    }
  return Error::success();
}

static Error checkAgreement(ArrayRef<LinkUnit> Units, const Request &R) {
  CodeSettings All = R.Settings;
  for (const LinkUnit &Unit : Units) {
    Expected<CodeSettings> Own = Unit.settings(R);
    if (!Own)
      return Own.takeError();
    if (Error E = All.merge(*Own))
      return E;
  }
  return Error::success();
}

/// A kernel prints the number of a format, and each file counts from 1.
static Error checkPrintf(ArrayRef<LinkUnit> Units) {
  const LinkUnit *First = nullptr;
  for (const LinkUnit &Unit : Units) {
    Expected<bool> Prints = Unit.hasPrintfFormats();
    if (!Prints)
      return Prints.takeError();
    if (*Prints && First)
      return createStringError(
          First->Source + " and " + Unit.Source +
          " both call printf, and would use each other's formats: keep the "
          "calls in one file");
    if (*Prints)
      First = &Unit;
  }
  return Error::success();
}

Error wavelower::cc::reconcile(MutableArrayRef<LinkUnit> Units,
                               const Request &R) {
  if (Error E = checkAgreement(Units, R))
    return E;
  if (Units.size() == 1)
    return Error::success();
  if (Error E = checkPrintf(Units))
    return E;
  StringSet<> Shared = findSharedFunctions(Units);
  for (LinkUnit &Unit : Units)
    if (Error E = openForSharing(Unit, Shared))
      return E;
  // Bitcode shows more than an ELF header, such as the size of a wave.
  return checkAgreement(Units, R);
}
