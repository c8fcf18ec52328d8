//===- Workspace.cpp - A temporary folder, and programs run in it ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <csignal>

using namespace llvm;
using namespace wavelower::cc;

void Interrupter::interrupt(int Signal) {
  Received = Signal;
  if (int Running = Child)
    kill(Running, Signal);
}

Workspace::~Workspace() {
  if (!Root.empty())
    std::ignore = sys::fs::remove_directories(Root);
}

Expected<std::string> Workspace::newPath(const Twine &Name) {
  SmallString<128> Path(Root);
  std::error_code EC;
  if (Root.empty())
    EC = sys::fs::createUniqueDirectory("wavelower-cc", Path);
  if (!EC) {
    Root = Path.str();
    sys::path::append(Path, Twine(Folders++));
    EC = sys::fs::create_directory(Path);
  }
  if (EC)
    return createStringError("cannot make a temporary folder: " + EC.message());
  sys::path::append(Path, Name);
  return Path.str().str();
}

Expected<std::string> Workspace::save(const Twine &Name, StringRef Contents) {
  Expected<std::string> Path = newPath(Name);
  if (!Path)
    return Path;
  if (Error E = writeFile(*Path, Contents))
    return std::move(E);
  return Path;
}

Error wavelower::cc::writeFile(StringRef Path, StringRef Contents) {
  // Not writeToOutput, which would install signal handlers in our caller.
  std::error_code EC;
  raw_fd_ostream OS(Path, EC);
  if (!EC) {
    OS << Contents;
    OS.flush();
    EC = OS.error();
    OS.clear_error();
  }
  return EC ? createFileError(Path, EC) : Error::success();
}

Error Workspace::run(Arguments Command, const Arguments &More,
                     std::optional<StringRef> StandardInput) {
  append_range(Command, More);
  return execute(Command, StandardInput, std::nullopt, Caller.Log);
}

Error Workspace::runBuffered(const Arguments &Command,
                             std::optional<StringRef> StandardInput) {
  Expected<std::string> Path = save("output", "");
  if (!Path)
    return Path.takeError();
  if (Error E = execute(Command, StandardInput, *Path, Caller.Log))
    return E;
  auto Output = MemoryBuffer::getFile(*Path);
  if (!Output)
    return createFileError(*Path, Output.getError());
  return writeFile("-", (*Output)->getBuffer());
}

Error Workspace::runQuietly(const Arguments &Command) {
  std::string Messages;
  Error Result = capture(Command, Messages);
  if (Result)
    (Caller.Log ? *Caller.Log : errs()) << Messages;
  return Result;
}

Error Workspace::capture(const Arguments &Command, std::string &Printed) {
  if (IsDryRun)
    return run(Command);
  Expected<std::string> Path = save("output", "");
  if (!Path)
    return Path.takeError();
  raw_string_ostream Log(Printed);
  Error Result = execute(Command, std::nullopt, *Path, &Log);
  if (auto Output = MemoryBuffer::getFile(*Path))
    Log << (*Output)->getBuffer();
  return Result;
}

/// What LLVM's tools say of SPIR modules and of libclc, and no flag turns off.
static void printWithoutNoise(StringRef Messages, raw_ostream &OS) {
  for (StringRef Line : split(Messages, '\n'))
    if (!Line.empty() && !Line.contains("failed to create target machine") &&
        !Line.contains("for this target (ignoring") &&
        !Line.starts_with("warning: Linking two modules of different"))
      OS << Line << '\n';
}

Error Workspace::execute(const Arguments &Command,
                         std::optional<StringRef> StandardInput,
                         std::optional<StringRef> StandardOutput,
                         raw_ostream *Log) {
  assert(!Command.empty() && "a command starts with its program");
  if (IsDryRun) {
    raw_ostream &OS = Log ? *Log : errs();
    for (const std::string &Word : Command)
      sys::printArg(OS << ' ', Word, /*Quote=*/true);
    OS << '\n';
    return Error::success();
  }

  if (HidesNoise && !Log)
    Log = &errs();
  std::optional<std::string> Messages;
  if (Log)
    if (Error E = newPath("messages").moveInto(Messages))
      return E;

  Interrupter Never;
  Interrupter &Stop = Caller.Stop ? *Caller.Stop : Never;
  std::string Problem;
  SmallVector<StringRef> Words(Command.begin(), Command.end());
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Words.front(), Words, std::nullopt,
      {StandardInput, StandardOutput, Messages}, 0, &Problem);
  bool Succeeded = false;
  if (Child.Pid != sys::ProcessInfo::InvalidPid) {
    Stop.Child = Child.Pid;
    // It may have come before there was a child to pass it to.
    if (int Signal = Stop.signal())
      Stop.interrupt(Signal);
    Succeeded = sys::Wait(Child, std::nullopt, &Problem).ReturnCode == 0;
    Stop.Child = 0;
  }

  if (Messages)
    if (auto Text = MemoryBuffer::getFile(*Messages)) {
      if (HidesNoise)
        printWithoutNoise((*Text)->getBuffer(), *Log);
      else
        *Log << (*Text)->getBuffer();
    }
  if (Stop.signal())
    return createStringError("interrupted");
  if (Succeeded)
    return Error::success();
  return createStringError(sys::path::filename(Words.front()) + " failed" +
                           (Problem.empty() ? "" : ": " + Problem));
}
