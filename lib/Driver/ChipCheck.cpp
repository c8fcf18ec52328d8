//===- ChipCheck.cpp - Refuses IR that is for another chip ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/ChipCheck.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

Error wavelower::cc::checkChip(StringRef Path, StringRef Source,
                               StringRef Chip) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Source, File.getError());
  // The linker compares the chips of ELF objects.
  if (identify_magic((*File)->getBuffer()) != file_magic::bitcode)
    return Error::success();

  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = getLazyBitcodeModule(**File, Context);
  if (!M)
    return createFileError(Source, M.takeError());
  for (const Function &F : **M) {
    StringRef Own = F.getFnAttribute("target-cpu").getValueAsString();
    if (!F.isDeclaration() && !Own.empty() && Own != Chip)
      return createStringError(Source + ": '" + F.getName() +
                               "' was compiled for " + Own + ", not for " +
                               Chip);
  }
  return Error::success();
}
