//===- Build.cpp - The steps from the inputs to the output ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Build.h"
#include "Driver/ChipCheck.h"
#include "Driver/Commands.h"
#include "Driver/Symbols.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace wavelower::cc;

namespace {
class Builder {
public:
  Builder(const Request &R, const Toolchain &Tools, StringRef Scratch)
      : R(R), Tools(Tools), Scratch(Scratch) {}

  /// -c, -S and the like.
  Error compileEach() {
    for (const Input &In : R.Inputs) {
      Expected<Arguments> Clang = prepare(In);
      if (!Clang)
        return Clang.takeError();
      if (Error E = run(*Clang, R.Output.empty() ? Arguments()
                                                 : Arguments{"-o", R.Output}))
        return E;
    }
    return Error::success();
  }

  Error compileAndLink() {
    for (const Input &In : R.Inputs)
      if (Error E = In.isCompiled() ? addObject(In.Path, In) : compile(In))
        return E;
    if (!R.LinksArchives)
      if (Error E = checkResolved(ObjectSymbols, R, Tools))
        return E;
    return R.isForNVPTX() ? emitPTX() : linkCodeObject();
  }

private:
  /// Local memory cannot cross AMDGPU object files, and PTX has no linker here.
  bool needsLTO() const { return R.Inputs.size() > 1; }

  std::string temporary(const Twine &Name) const {
    std::string Path = (Scratch + "/" + Name).str();
    sys::RemoveFileOnSignal(Path);
    return Path;
  }

  Error run(Arguments Command, const Arguments &More = {}) const {
    append_range(Command, More);
    if (R.IsDryRun) {
      for (const std::string &Word : Command)
        sys::printArg(errs() << ' ', Word, /*Quote=*/true);
      errs() << '\n';
      return Error::success();
    }
    std::string Problem;
    SmallVector<StringRef> Words(Command.begin(), Command.end());
    int Status = sys::ExecuteAndWait(Words.front(), Words, std::nullopt, {}, 0,
                                     0, &Problem);
    if (Status == 0)
      return Error::success();
    return createStringError(sys::path::filename(Words.front()) + " failed" +
                             (Problem.empty() ? "" : ": " + Problem));
  }

  Error translateSPIRV(const Input &In, const std::string &IR) const {
    Expected<std::string> Translator = findLLVMSPIRV();
    if (!Translator)
      return Translator.takeError();
    // With OpenCL's names for the builtins, which the libraries define.
    return run(
        {*Translator, "-r", "--spirv-target-env=CL2.0", In.Path, "-o", IR});
  }

  /// The command that compiles \p In, after any steps that must come first.
  Expected<Arguments> prepare(const Input &In) const {
    if (In.Kind != InputKind::IR && In.Kind != InputKind::SPIRV)
      return loweringClang(R, Tools, In);

    std::string IR = In.Path;
    if (In.Kind == InputKind::SPIRV) {
      IR = temporary("translated.spir");
      if (Error E = translateSPIRV(In, IR))
        return std::move(E);
    }
    // Clang names its output after this file.
    std::string Targeted = temporary(sys::path::stem(In.Path) + ".bc");
    if (Error E = run(targetingOpt(R, Tools), {IR, "-o", Targeted}))
      return std::move(E);
    if (!R.IsDryRun)
      if (Error E = checkChip(Targeted, In.Path, R.processor()))
        return std::move(E);
    return loweringClang(R, Tools, {Targeted, InputKind::IR});
  }

  Error addObject(StringRef Path, const Input &Source) {
    Objects.emplace_back(Path);
    if (R.IsDryRun || Source.Kind == InputKind::Archive)
      return Error::success();
    if (Source.isCompiled())
      if (Error E = checkChip(Path, Source.Path, R.processor()))
        return E;
    return Symbols::read(Path, Source.Path)
        .moveInto(ObjectSymbols.emplace_back());
  }

  Error compile(const Input &In) {
    Expected<Arguments> Clang = prepare(In);
    if (!Clang)
      return Clang.takeError();
    std::string Object = temporary(Twine(Objects.size()) + "-" +
                                   sys::path::stem(In.Path) + ".o");
    Clang->insert(Clang->end(), {"-c", "-o", Object});
    if (needsLTO())
      Clang->emplace_back("-flto");
    if (R.isForNVPTX())
      Clang->emplace_back("-emit-llvm");
    if (Error E = run(*Clang))
      return E;
    if (Error E = addObject(Object, In))
      return E;

    // printf becomes this call only after clang has taken what it needs from
    // ROCm's libraries. Linking them last works, but inlines none of them.
    if (!R.UsesROCm || R.IsDryRun ||
        !ObjectSymbols.back().Undefined.erase("__printf_alloc"))
      return Error::success();
    return run(*Clang, {"-w", "-Xclang", "-mlink-builtin-bitcode-postopt"});
  }

  Error linkCodeObject() const {
    Arguments Clang = plainClang(R, Tools);
    // It also passes the chip on, which any bitcode among the objects needs.
    Clang.emplace_back("-flto");
    append_range(Clang, Objects);
    return run(Clang, {"-o", R.Output.empty() ? "a.hsaco" : R.Output});
  }

  Error emitPTX() const {
    Arguments Clang = plainClang(R, Tools);
    std::string IR = Objects.front();
    if (needsLTO()) {
      IR = temporary("linked.bc");
      if (Error E = run({Tools.LLVMLink, "-o", IR}, Objects))
        return E;
    } else {
      Clang.insert(Clang.end(), {"-Xclang", "-disable-llvm-passes"});
    }
    return run(Clang, {"-fno-lto", "-S", "-x", "ir", IR, "-o",
                       R.Output.empty() ? "a.ptx" : R.Output});
  }

  const Request &R;
  const Toolchain &Tools;
  StringRef Scratch;
  Arguments Objects;
  std::vector<Symbols> ObjectSymbols;
};
} // namespace

Error wavelower::cc::build(const Request &R, const Toolchain &Tools) {
  SmallString<128> Scratch;
  if (std::error_code EC =
          sys::fs::createUniqueDirectory("wavelower-cc", Scratch))
    return createStringError("cannot make a temporary folder: " + EC.message());
  Builder Steps(R, Tools, Scratch);
  Error Result =
      R.StopsBeforeLinking ? Steps.compileEach() : Steps.compileAndLink();
  return joinErrors(std::move(Result),
                    errorCodeToError(sys::fs::remove_directories(Scratch)));
}
