//===- Build.cpp - The steps from the inputs to the output ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Build.h"
#include "Driver/Commands.h"
#include "Driver/IRInput.h"
#include "Driver/LinkPlan.h"
#include "Driver/SPIRVInput.h"
#include "Driver/Symbols.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavelower::cc;

namespace {
/// A run of clang on one input, without its output.
struct Compilation {
  Arguments Command;
  std::optional<std::string> StandardInput;
};

class Builder {
public:
  Builder(const Request &R, const Toolchain &Tools, const Host &Caller)
      : R(R), Tools(Tools), Work(Caller, R.IsDryRun) {}

  /// -c, -S and the like.
  Error compileEach();
  Error compileAndLink();

private:
  /// Runs the steps that must come before clang's.
  Expected<Compilation> prepare(const Input &In);
  Error compileForLink(const Input &In);
  Error addUnit(StringRef Path, StringRef Source);
  Error lowerForeignUnits();
  Error settleUnits();
  Error linkCodeObject();
  Error emitPTX();

  const Request &R;
  const Toolchain &Tools;
  Workspace Work;
  /// A dry run has only the paths.
  std::vector<LinkUnit> Units;
  Arguments Paths;
};
} // namespace

Expected<Compilation> Builder::prepare(const Input &In) {
  assert(!In.isCompiled() && "it can only be linked");
  std::optional<std::string> Saved;
  if (In.Contents)
    if (Error E = Work.save("input", *In.Contents).moveInto(Saved))
      return std::move(E);
  if (In.Kind == InputKind::OpenCL || In.Kind == InputKind::OpenCLCxx)
    return Compilation{
        compileCommand(R, Tools, {Saved ? "-" : In.Path, In.Kind}, {}), Saved};

  Work.hideNoise();
  // Clang names its output after this file.
  Expected<std::string> IR = Work.newPath(sys::path::stem(In.Path) + ".bc");
  if (!IR)
    return IR.takeError();
  // Opt verifies the IR, so that reading it in this process is safe.
  std::string File = Saved.value_or(In.Path);
  if (Error E = In.Kind == InputKind::IR
                    ? Work.runQuietly({Tools.Opt, File, "-o", *IR})
                    : translateSPIRV(Work, File, In.Path, *IR))
    return std::move(E);
  CodeSettings Adopted;
  if (!R.IsDryRun)
    if (Error E = applyFlagsToIR(*IR, File, In.Path, R).moveInto(Adopted))
      return std::move(E);
  if (Error E = Work.runQuietly(retargetCommand(R, Tools, *IR)))
    return std::move(E);
  // Clang links libraries into IR only before it optimises, so the calls that
  // printf becomes must be there by then.
  if (R.UsesROCm)
    if (Error E =
            Work.runQuietly({Tools.Opt, "-passes=amdgpu-printf-runtime-binding",
                             *IR, "-o", *IR}))
      return std::move(E);
  return Compilation{compileCommand(R, Tools, {*IR, InputKind::IR}, Adopted)};
}

Error Builder::compileEach() {
  for (const Input &In : R.Inputs) {
    Expected<Compilation> Clang = prepare(In);
    if (!Clang)
      return Clang.takeError();
    auto &[Command, StandardInput] = *Clang;
    if (!R.Output.empty())
      Command.insert(Command.end(), {"-o", R.Output});
    // Clang goes on printing assembly after an error.
    if (Error E = R.Output == "-" ? Work.runBuffered(Command, StandardInput)
                                  : Work.run(Command, {}, StandardInput))
      return E;
  }
  return Error::success();
}

/// Clang puts some files beside \p Object, as for -fstack-usage.
static Error copySideFiles(StringRef Object, StringRef Output) {
  std::error_code EC;
  for (sys::fs::directory_iterator File(sys::path::parent_path(Object), EC),
       End;
       !EC && File != End; File.increment(EC)) {
    if (File->path() == Object)
      continue;
    SmallString<128> Copy = sys::path::parent_path(Output);
    sys::path::append(Copy, sys::path::filename(File->path()));
    if (std::error_code Failure = sys::fs::copy_file(File->path(), Copy))
      return createFileError(Copy, Failure);
  }
  return errorCodeToError(EC);
}

Error Builder::addUnit(StringRef Path, StringRef Source) {
  Paths.emplace_back(Path);
  if (R.IsDryRun)
    return Error::success();
  return LinkUnit::readFile(Path, Source).moveInto(Units.emplace_back());
}

Error Builder::compileForLink(const Input &In) {
  Expected<Compilation> Clang = prepare(In);
  if (!Clang)
    return Clang.takeError();
  Expected<std::string> Object = Work.newPath(
      sys::path::stem(R.SideFiles.FollowOutput ? R.Output : In.Path) + ".o");
  if (!Object)
    return Object.takeError();

  Arguments &Command = Clang->Command;
  append_range(Command, sideFileFlags(R, In));
  Command.insert(Command.end(), {"-c", "-o", *Object});
  // The back end has to see a kernel together with all that it calls.
  if (R.Inputs.size() > 1 || Units.size() > 1)
    Command.emplace_back("-flto");
  if (R.isForNVPTX())
    Command.emplace_back("-emit-llvm");
  if (Error E = Work.run(Command, {}, Clang->StandardInput))
    return E;
  if (Error E = addUnit(*Object, In.Path))
    return E;

  // printf becomes this call only after clang has taken what it needs from
  // ROCm's libraries. Linking them last works, but inlines none of them.
  if (R.UsesROCm && !R.IsDryRun &&
      Units.back().Undefined.contains("__printf_alloc")) {
    if (Error E = Work.run(Command,
                           {"-w", "-Xclang", "-mlink-builtin-bitcode-postopt"},
                           Clang->StandardInput))
      return E;
    if (Error E = LinkUnit::readFile(*Object, In.Path).moveInto(Units.back()))
      return E;
  }
  if (!R.IsDryRun)
    Units.back().IsOwn = true;
  return copySideFiles(*Object, R.Output);
}

/// Bitcode that plain clang wrote still calls the builtins.
Error Builder::lowerForeignUnits() {
  for (size_t Index : findUnresolvedUnits(Units)) {
    LinkUnit &Unit = Units[Index];
    if (Unit.IsOwn || !Unit.isBitcode())
      continue;
    Input In{Unit.Source, InputKind::IR, Unit.Contents->getBuffer().str()};
    bool IsFromArchive = Unit.IsFromArchive;
    if (Error E = compileForLink(In))
      return E;
    Units.back().IsFromArchive = IsFromArchive;
    Units[Index] = std::move(Units.back());
    Units.pop_back();
  }
  return Error::success();
}

/// Leaves in Paths exactly the code that was checked.
Error Builder::settleUnits() {
  if (Error E = addArchiveMembers(Units, R))
    return E;
  if (Units.empty())
    return createStringError("nothing to link: no input needs a member of an "
                             "archive; -Wl,--whole-archive takes them all");
  if (Error E = lowerForeignUnits())
    return E;
  if (Error E = reconcile(Units, R))
    return E;
  if (Error E = checkResolved(Units, R, Tools))
    return E;

  Paths.clear();
  for (const LinkUnit &Unit : Units) {
    // The linker's messages show this name.
    StringRef Name = sys::path::filename(Unit.Source).take_back(128);
    if (Error E = Work.save(Name + ".o", Unit.Contents->getBuffer())
                      .moveInto(Paths.emplace_back()))
      return E;
  }
  return Error::success();
}

Error Builder::compileAndLink() {
  for (const Input &In : R.Inputs) {
    if (In.Kind == InputKind::Archive)
      Paths.push_back(In.Path);
    else if (Error E = In.isCompiled() ? addUnit(In.Path, In.Path)
                                       : compileForLink(In))
      return E;
  }
  if (!R.IsDryRun)
    if (Error E = settleUnits())
      return E;
  return R.isForNVPTX() ? emitPTX() : linkCodeObject();
}

Error Builder::linkCodeObject() {
  bool HasBitcode = R.IsDryRun ? R.AsksForLTO || R.Inputs.size() > 1
                               : any_of(Units, [](const LinkUnit &Unit) {
                                   return Unit.isBitcode();
                                 });
  Arguments Clang = linkCommand(R, Tools, HasBitcode);
  append_range(Clang, Paths);
  return Work.run(Clang, {"-o", R.Output});
}

Error Builder::emitPTX() {
  Arguments Clang = ptxCommand(R, Tools);
  std::string IR = Paths.front();
  if (R.Inputs.size() > 1 || Paths.size() > 1) {
    if (Error E = Work.newPath("linked.bc").moveInto(IR))
      return E;
    if (Error E = Work.run({Tools.LLVMLink, "-o", IR}, Paths))
      return E;
  } else {
    Clang.insert(Clang.end(), {"-Xclang", "-disable-llvm-passes"});
  }
  return Work.run(Clang, {IR, "-o", R.Output});
}

Error wavelower::cc::build(const Request &R, const Toolchain &Tools,
                           const Host &Caller) {
  assert(!R.Inputs.empty() && !R.Chip.empty() && "the request is incomplete");
  assert((R.Wanted != Goal::Link || !R.Output.empty()) && "a link has a name");
  Builder Steps(R, Tools, Caller);
  Error Result =
      R.Wanted == Goal::Link ? Steps.compileAndLink() : Steps.compileEach();
  // An earlier build's output must not pass for this one's.
  if (Result && !R.IsDryRun && R.Output != "-" &&
      sys::fs::get_file_type(R.Output, /*Follow=*/false) ==
          sys::fs::file_type::regular_file)
    return joinErrors(std::move(Result),
                      errorCodeToError(sys::fs::remove(R.Output)));
  return Result;
}
