//===- Worker.cpp - Carries out jobs with the compiler driver -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Worker/Worker.h"
#include "Driver/Build.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

void Worker::noteTool(StringRef Path) {
  Read.push_back(Dependency::of(Path, /*IsTool=*/true));
}

Expected<std::string> Worker::drive(Strings Flags) {
  Expected<std::string> Output = Files.newPath("output");
  if (!Output)
    return Output;
  // Version 5 is the newest that ROCm 5 loads.
  Flags.insert(Flags.end(), {J.For.isNVIDIA() ? "--target=nvptx64-nvidia-nvcl"
                                              : "-mcode-object-version=5",
                             "-mcpu=" + J.For.Chip, "-fno-crash-diagnostics",
                             "-o", *Output});
  Expected<cc::Request> R = cc::parseRequest(map_to_vector(
      Flags, [](const std::string &Flag) { return Flag.c_str(); }));
  if (!R)
    return R.takeError();
  Expected<cc::Toolchain> Tools = cc::Toolchain::find(Root, *R);
  if (!Tools)
    return Tools.takeError();
  for (const std::string &Tool :
       {Tools->Clang, Tools->Plugin, Tools->Guard, Tools->ExtensionsHeader})
    noteTool(Tool);
  for (const std::string &Library : Tools->Libraries)
    noteTool(Library);

  raw_string_ostream Messages(Result.Messages);
  if (Error E = cc::build(*R, *Tools, {&Messages}))
    return std::move(E);
  auto File = MemoryBuffer::getFile(*Output);
  if (!File)
    return createFileError(*Output, File.getError());
  return (*File)->getBuffer().str();
}

/// Without the names of temporary files, and without the warnings that the
/// libraries spell the target in their own ways.
static std::string tidy(StringRef Messages) {
  Regex Temporary("[^ '\"]*/wavelower-cc-[0-9a-f]+/[0-9]+/(headers/)?");
  std::string Tidied;
  for (StringRef Line : split(Messages, '\n'))
    if (!Line.empty() && !Line.starts_with("warning: Linking two modules"))
      Tidied += Temporary.sub("", Line) + "\n";
  return Tidied;
}

static std::string firstErrorOf(StringRef Messages) {
  for (StringRef Line : split(Messages, '\n'))
    if (Line.contains("error: "))
      return Line.str();
  return "";
}

Reply Worker::run() {
  noteTool(Root + "/bin/wavelower-opencl-worker");
  bool Compiles =
      J.Is == Job::Kind::CompileSource || J.Is == Job::Kind::CompileSPIRV;
  std::string Problem = tidy(toString(Compiles ? compile() : link()));
  Result.Messages = tidy(Result.Messages);
  Result.Succeeded = Problem.empty();
  if (Result.Succeeded)
    return Result;
  // Clang's own error says more than that clang failed.
  Result.Summary = firstErrorOf(Result.Messages);
  if (Result.Summary.empty()) {
    Result.Summary = StringRef(Problem).split('\n').first;
    Result.Messages += "error: " + Problem;
  }
  return Result;
}
