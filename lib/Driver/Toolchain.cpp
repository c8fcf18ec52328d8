//===- Toolchain.cpp - The programs and libraries to use ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Toolchain.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace wavelower::cc;

/// Debian's libclc packages share one folder, so it may hold a later LLVM's.
static Error checkReadable(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<std::string> Producer = getBitcodeProducerString(**File);
  if (!Producer)
    return createFileError(Path, Producer.takeError());

  StringRef Version = *Producer;
  unsigned Major = 0;
  if (Version.consume_front("LLVM") && !Version.consumeInteger(10, Major) &&
      Major > LLVM_VERSION_MAJOR)
    return createStringError("'" + Path + "' is for LLVM " + Twine(Major) +
                             ", which clang " + Twine(LLVM_VERSION_MAJOR) +
                             " cannot read");
  return Error::success();
}

static Expected<std::string> findLibclc(const Request &R) {
  std::string Folder =
      R.LibclcFolder.empty() ? WAVELOWER_LIBCLC_DIR : R.LibclcFolder;
  std::string Path = Folder + (R.isForNVPTX() ? "/nvptx64--nvidiacl.bc"
                                              : "/amdgcn-amd-amdhsa.bc");
  // Its name in libclc 19.
  if (std::string Older = Folder + "/amdgcn--amdhsa.bc";
      !R.isForNVPTX() && sys::fs::exists(Older))
    Path = Older;
  if (Error E = checkReadable(Path))
    return std::move(E);
  return Path;
}

/// Only a library that the user named must be there: many kernels need none.
static Error addLibraries(Toolchain &Tools, const Request &R) {
  if (R.UsesROCm || R.UsesNoLibrary)
    return Error::success();

  Expected<std::string> Libclc = findLibclc(R);
  if (Libclc)
    Tools.Libraries.push_back(*Libclc);
  else if (R.LibclcFolder.empty())
    Tools.LibclcProblem = toString(Libclc.takeError());
  else
    return Libclc.takeError();

  if (!R.isForNVPTX())
    return Error::success();
  std::string Libdevice =
      (R.CudaFolder.empty() ? "/usr/local/cuda" : R.CudaFolder) +
      "/nvvm/libdevice/libdevice.10.bc";
  if (!R.CudaFolder.empty() || sys::fs::exists(Libdevice))
    Tools.Libraries.push_back(Libdevice);
  return Error::success();
}

Expected<Toolchain> Toolchain::find(const std::string &Root, const Request &R) {
  Toolchain Tools{WAVELOWER_LLVM_BIN_DIR "/clang",
                  WAVELOWER_LLVM_BIN_DIR "/opt",
                  WAVELOWER_LLVM_BIN_DIR "/llvm-link",
                  Root + "/lib/WaveLower.so",
                  Root + "/lib/WaveLowerGuard.so",
                  Root + "/include/wavelower/opencl-extensions.h"};
  if (Error E = addLibraries(Tools, R))
    return std::move(E);
  return Tools;
}
