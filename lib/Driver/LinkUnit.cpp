//===- LinkUnit.cpp - One object file or archive member of a link ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/LinkUnit.h"
#include "Driver/Guard.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::object;
using namespace wavelower::cc;

static Error addSymbol(LinkUnit &Unit, const SymbolicFile &File,
                       const BasicSymbolRef &Symbol) {
  std::string Name;
  raw_string_ostream OS(Name);
  uint32_t Flags = 0;
  if (Error E =
          joinErrors(Symbol.getFlags().moveInto(Flags), Symbol.printName(OS)))
    return E;
  if (!(Flags & SymbolRef::SF_Global) || (Flags & SymbolRef::SF_FormatSpecific))
    return Error::success();
  if (Flags & SymbolRef::SF_Undefined) {
    (Flags & SymbolRef::SF_Weak ? Unit.WeakUndefined : Unit.Undefined)
        .insert(Name);
    return Error::success();
  }
  Unit.Defined.insert(Name);
  if (File.isELF()
          ? ELFSymbolRef(SymbolRef(Symbol)).getELFType() == ELF::STT_FUNC
          : (Flags & SymbolRef::SF_Executable) != 0)
    Unit.Functions.insert(Name);
  return Error::success();
}

Expected<LinkUnit> LinkUnit::read(std::unique_ptr<MemoryBuffer> Contents,
                                  const Twine &Source) {
  LinkUnit Unit{Source.str(), std::move(Contents)};
  LLVMContext Context;
  auto File = SymbolicFile::createSymbolicFile(*Unit.Contents,
                                               file_magic::unknown, &Context);
  if (!File)
    return createFileError(Source, File.takeError());
  for (const BasicSymbolRef &Symbol : (*File)->symbols())
    if (Error E = addSymbol(Unit, **File, Symbol))
      return createFileError(Source, std::move(E));
  return Unit;
}

Expected<LinkUnit> LinkUnit::readFile(StringRef Path, StringRef Source) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Source, File.getError());
  return read(std::move(*File), Source);
}

bool LinkUnit::isBitcode() const {
  return identify_magic(Contents->getBuffer()) == file_magic::bitcode;
}

Expected<bool> LinkUnit::hasPrintfFormats() const {
  // The key of the formats in the object's metadata.
  if (!isBitcode())
    return Contents->getBuffer().contains("amdhsa.printf");
  LLVMContext Context;
  auto M = getLazyBitcodeModule(*Contents, Context);
  if (!M)
    return createFileError(Source, M.takeError());
  return (*M)->getNamedMetadata("llvm.printf.fmts") != nullptr;
}

static Error wrongTarget(const LinkUnit &Unit, const Triple &Own,
                         const Request &R) {
  return createStringError(Unit.Source + " was compiled for '" + Own.str() +
                           "', not for " + R.Triple);
}

/// The OS decides how a kernel learns about its launch.
static bool isForTargetOf(const Request &R, const Triple &Own) {
  Triple Wanted(Triple::normalize(R.Triple));
  return Own.getArch() == Wanted.getArch() && Own.getOS() == Wanted.getOS();
}

Expected<CodeSettings> LinkUnit::settings(const Request &R) const {
  if (isBitcode()) {
    LLVMContext Context;
    auto M = getLazyBitcodeModule(*Contents, Context);
    if (!M)
      return createFileError(Source, M.takeError());
    Triple Own((*M)->getTargetTriple());
    if (!isForTargetOf(R, Own))
      return wrongTarget(*this, Own, R);
    return CodeSettings::ofModule(**M, Source, /*IsCompiled=*/true);
  }

  auto Object = ObjectFile::createObjectFile(*Contents);
  if (!Object)
    return createFileError(Source, Object.takeError());
  if (R.isForNVPTX())
    return createStringError(Source + " is machine code, but PTX is linked "
                                      "from bitcode: compile it with -c -flto");
  auto *ELF = dyn_cast<ELFObjectFileBase>(Object->get());
  if (Triple Own = (*Object)->makeTriple(); !ELF || !isForTargetOf(R, Own))
    return wrongTarget(*this, Own, R);
  if (!ELF->isRelocatableObject())
    return createStringError(Source + " is linked already");
  return CodeSettings::ofObject(*ELF, Source);
}

Expected<bool> LinkUnit::switchToBitcode() {
  assert(!isBitcode() && "only machine code has bitcode inside");
  auto Object = ObjectFile::createObjectFile(*Contents);
  if (!Object)
    return createFileError(Source, Object.takeError());
  for (const SectionRef &Section : (*Object)->sections()) {
    if (expectedToOptional(Section.getName()) != StringRef(BitcodeSection))
      continue;
    Expected<StringRef> Bitcode = Section.getContents();
    if (!Bitcode)
      return createFileError(Source, Bitcode.takeError());
    Contents = MemoryBuffer::getMemBufferCopy(*Bitcode);
    return true;
  }
  return false;
}

Error LinkUnit::dropThinSummary() {
  assert(isBitcode() && "only bitcode has a summary");
  Expected<BitcodeLTOInfo> Info = getBitcodeLTOInfo(*Contents);
  if (!Info)
    return createFileError(Source, Info.takeError());
  if (!Info->IsThinLTO)
    return Error::success();

  LLVMContext Context;
  auto M = parseBitcodeFile(*Contents, Context);
  if (!M)
    return createFileError(Source, M.takeError());
  // The two kinds of LTO set this flag differently, and it must agree.
  (*M)->setModuleFlag(Module::Error, SplitUnitFlag, uint32_t(1));
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(**M, OS);
  Contents = MemoryBuffer::getMemBufferCopy(Bitcode);
  return Error::success();
}
