//===- LinkerFlags.cpp - Finds the inputs among the linker's flags --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/LinkerFlags.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavelower::cc;

/// If the option with these names is at the front of \p Words, removes it and
/// returns its value.
static std::optional<StringRef> takeValue(ArrayRef<std::string> &Words,
                                          StringRef Short, StringRef Long) {
  StringRef Word = Words.front();
  if ((Word == Short || Word == Long) && Words.size() > 1) {
    StringRef Value = Words[1];
    Words = Words.drop_front(2);
    return Value;
  }
  // With =, it is a long option with one dash.
  if (!Word.consume_front((Long + "=").str()) &&
      (Word.contains('=') || !Word.consume_front(Short)))
    return std::nullopt;
  Words = Words.drop_front();
  return Word;
}

static Expected<std::string> findLibrary(StringRef Name,
                                         ArrayRef<StringRef> Folders) {
  std::string File =
      Name.starts_with(":") ? Name.substr(1).str() : "lib" + Name.str() + ".a";
  for (StringRef Folder : Folders) {
    SmallString<128> Path(Folder);
    sys::path::append(Path, File);
    if (sys::fs::exists(Path))
      return Path.str().str();
  }
  return createStringError("-l" + Name + ": no folder named by -L has '" +
                           File + "'");
}

static std::optional<InputKind> kindOfFile(StringRef Path) {
  file_magic Magic;
  if (!sys::fs::is_regular_file(Path) || identify_magic(Path, Magic))
    return std::nullopt;
  if (Magic == file_magic::bitcode || Magic == file_magic::elf_relocatable)
    return InputKind::Object;
  if (Magic == file_magic::archive || Path.ends_with(".a"))
    return InputKind::Archive;
  return std::nullopt;
}

Error wavelower::cc::readLinkerFlags(ArrayRef<std::string> Words, Request &R) {
  // A folder also serves the libraries before it.
  SmallVector<StringRef> Folders;
  for (ArrayRef<std::string> Rest = Words; !Rest.empty();) {
    if (auto Folder = takeValue(Rest, "-L", "--library-path"))
      Folders.push_back(*Folder);
    else
      Rest = Rest.drop_front();
  }

  bool IsWholeArchive = false;
  while (!Words.empty()) {
    if (auto Name = takeValue(Words, "-l", "--library")) {
      Expected<std::string> Path = findLibrary(*Name, Folders);
      if (!Path)
        return Path.takeError();
      R.Inputs.push_back({*Path, kindOfFile(*Path).value_or(InputKind::Archive),
                          std::nullopt, IsWholeArchive});
    } else if (auto Symbol = takeValue(Words, "-u", "--undefined")) {
      R.RequiredSymbols.emplace_back(*Symbol);
      R.Flags.insert(R.Flags.end(), {"-u", Symbol->str()});
    } else if (auto Option = takeValue(Words, "-mllvm", "--mllvm")) {
      // Its value could pass for one of the above.
      R.Flags.insert(R.Flags.end(), {"-Xlinker", "-mllvm=" + Option->str()});
    } else if (!takeValue(Words, "-L", "--library-path")) {
      StringRef Word = Words.front();
      Words = Words.drop_front();
      if (Word.starts_with("@"))
        return createStringError("the linker's inputs in '" + Word +
                                 "' cannot be checked: pass it without -Wl");
      if (std::optional<InputKind> Kind = kindOfFile(Word))
        R.Inputs.push_back({Word.str(), *Kind, std::nullopt, IsWholeArchive});
      else if (Word.ends_with("-whole-archive"))
        IsWholeArchive = !Word.contains("-no-");
      else
        R.Flags.insert(R.Flags.end(), {"-Xlinker", Word.str()});
    }
  }
  return Error::success();
}
