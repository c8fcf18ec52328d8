//===- BuildOptions.cpp - The options of clBuildProgram -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/BuildOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

constexpr StringLiteral FloatOptions[] = {
    "-cl-denorms-are-zero", "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
    "-cl-fast-relaxed-math"};
constexpr StringLiteral OtherCodeOptions[] = {
    "-cl-fp32-correctly-rounded-divide-sqrt", "-cl-mad-enable",
    "-cl-opt-disable", StreamingPipes};
constexpr StringLiteral SourceOptions[] = {"-cl-std=CL1.0",
                                           "-cl-std=CL1.1",
                                           "-cl-std=CL1.2",
                                           "-cl-std=CL2.0",
                                           "-cl-std=CL3.0",
                                           "-cl-single-precision-constant",
                                           "-cl-uniform-work-group-size",
                                           "-cl-strict-aliasing",
                                           KernelArgumentInfo,
                                           "-w",
                                           "-Werror"};
/// These allow things that a compiler need not make use of.
constexpr StringLiteral IgnoredOptions[] = {"-cl-no-subgroup-ifp", "-g"};

bool opencl::isCodeOption(StringRef Flag) {
  return is_contained(FloatOptions, Flag) ||
         is_contained(OtherCodeOptions, Flag);
}

static Strings splitWords(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

static Error unknown(StringRef Word) {
  return createStringError("'" + Word + "' is not one of OpenCL's options");
}

Expected<Strings> opencl::parseBuildOptions(StringRef Text) {
  Strings Words = splitWords(Text), Flags;
  for (size_t I = 0; I < Words.size(); ++I) {
    std::string Word = Words[I];
    if (Word == "-D" || Word == "-I") {
      ++I;
      if (I == Words.size() || Words[I].empty())
        return createStringError("'" + Word + "' needs a value");
      Word += Words[I];
    }
    // Clang hands the value on as a word of its own, and would then read a
    // file of further options.
    if (StringRef(Word).starts_with("-D@"))
      return unknown(Word);
    if (StringRef(Word).starts_with("-I@"))
      Word.insert(2, "./");

    StringRef Prefix = StringRef(Word).take_front(2);
    if (Prefix == "-D" || Prefix == "-I" || isCodeOption(Word) ||
        is_contained(SourceOptions, Word))
      Flags.push_back(Word);
    else if (!is_contained(IgnoredOptions, Word))
      return unknown(Word);
  }
  return Flags;
}

Expected<Strings> opencl::parseLinkOptions(StringRef Text) {
  Strings Words = splitWords(Text), Flags;
  for (const std::string &Word : Words)
    if (Word == CreateLibrary)
      Flags.push_back(Word);
    // A link may apply these to its units, and need not.
    else if (!is_contained(FloatOptions, Word) &&
             !is_contained(IgnoredOptions, Word) &&
             Word != "-cl-no-signed-zeroes" &&
             !(Word == "-enable-link-options" &&
               is_contained(Words, CreateLibrary)))
      return unknown(Word);
  return Flags;
}
