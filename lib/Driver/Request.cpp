//===- Request.cpp - What the command line asks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Request.h"
#include "Driver/ClangOptions.h"
#include "Driver/CodeFlags.h"
#include "Driver/LinkerFlags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::opt;
using namespace wavelower::cc;

/// \p Name is a file's extension or the value of -x.
static std::optional<InputKind> kindNamed(StringRef Name) {
  return StringSwitch<std::optional<InputKind>>(Name)
      .CaseLower("cl", InputKind::OpenCL)
      .CaseLower("clcpp", InputKind::OpenCLCxx)
      .CaseLower("ir", InputKind::IR)
      .CaseLower("ll", InputKind::IR)
      .CaseLower("bc", InputKind::IR)
      .CaseLower("spv", InputKind::SPIRV)
      .CaseLower("o", InputKind::Object)
      .CaseLower("a", InputKind::Archive)
      .Default(std::nullopt);
}

namespace {
/// Sorts the arguments into inputs, our own flags and clang's.
class ArgumentSorter {
public:
  explicit ArgumentSorter(Request &R) : R(R) {}

  /// \p Words are the ones that spell \p A.
  Error take(const Arg &A, ArrayRef<const char *> Words);

  Error finish();

private:
  Error addInput(StringRef Path);
  Error setLanguage(StringRef Name);
  Error setOffloadChip(StringRef Chip);

  Request &R;
  /// In their order, as --whole-archive acts on the archives after it.
  Arguments LinkerWords;
  std::optional<InputKind> Language;
  std::string OffloadChip;
};
} // namespace

Error ArgumentSorter::addInput(StringRef Path) {
  std::optional<InputKind> Kind =
      Language ? Language : kindNamed(sys::path::extension(Path).substr(1));
  // A response file that exists has been expanded.
  if (Path.starts_with("@") && !sys::fs::exists(Path))
    return createFileError(
        Path.drop_front(),
        std::make_error_code(std::errc::no_such_file_or_directory));
  if (!Kind)
    return createStringError("cannot tell what '" + Path +
                             "' is: expected .cl, .clcpp, .ll, .bc, .spv, .o "
                             "or .a, or -x before it");
  if (Path != "-")
    if (std::error_code EC = sys::fs::access(Path, sys::fs::AccessMode::Exist))
      return createFileError(Path, EC);

  bool LooksLikeFlag = Path.size() > 1 && Path.starts_with("-");
  Input In{(LooksLikeFlag ? "./" : "") + Path.str(), *Kind};
  if (In.Kind == InputKind::Archive && R.Wanted == Goal::Link)
    LinkerWords.push_back(In.Path);
  else
    R.Inputs.push_back(In);
  return Error::success();
}

Error ArgumentSorter::finish() {
  return R.Wanted == Goal::Link ? readLinkerFlags(LinkerWords, R)
                                : Error::success();
}

Error ArgumentSorter::setLanguage(StringRef Name) {
  Language = kindNamed(Name);
  if (Language || Name == "none")
    return Error::success();
  return createStringError("unsupported language '" + Name +
                           "': use cl, clcpp, ir or spv");
}

Error ArgumentSorter::setOffloadChip(StringRef Chip) {
  if (Chip.contains(',') || (!OffloadChip.empty() && OffloadChip != Chip))
    return createStringError(
        "--offload-arch names several chips, but an output is for one");
  R.Chip = OffloadChip = Chip;
  return Error::success();
}

Error ArgumentSorter::take(const Arg &A, ArrayRef<const char *> Words) {
  StringRef Value = A.getNumValues() ? A.getValue() : "";
  switch (A.getOption().getID()) {
  case OPT_INPUT:
  case OPT__DASH_DASH:
    for (const char *Path : A.getValues())
      if (Error E = addInput(Path))
        return E;
    break;
  case OPT_x:
    return setLanguage(Value);
  case OPT_offload_arch_EQ:
    return setOffloadChip(Value);
  case OPT_mcpu_EQ:
  case OPT_march_EQ:
    R.Chip = Value;
    break;
  case OPT_target:
    R.Triple = Value;
    break;
  case OPT_o:
    R.Output = Value;
    break;
  case OPT_cuda_path_EQ:
    R.CudaFolder = Value;
    break;
  case OPT_mllvm:
    (Value.ltrim('-').starts_with("wave-lower") ? R.PassOptions
                                                : R.BackEndOptions)
        .emplace_back(Value);
    break;
  case OPT_gpu_max_threads_per_block_EQ:
    R.PassOptions.push_back("-wave-lower-max-group-size=" + Value.str());
    break;
  case OPT_L:
  case OPT_l:
  case OPT_u:
    LinkerWords.insert(LinkerWords.end(),
                       {"-" + A.getOption().getName().str(), Value.str()});
    break;
  case OPT_Wl_COMMA:
  case OPT_Xlinker:
    append_range(LinkerWords, A.getValues());
    break;
  case OPT_MJ:
  case OPT__serialize_diags:
    // The step that writes PTX would overwrite their files.
    append_range(R.CompileFlags, Words);
    break;
  case OPT_flto_EQ:
    // ThinLTO keeps the modules apart, and local memory cannot cross them.
    R.Flags.push_back(Value == "thin" ? "-flto" : "-flto=" + Value.str());
    break;
  case OPT_cl_opt_disable:
    // Clang would let our default of -O3 win.
    R.Flags.insert(R.Flags.end(), {"-cl-opt-disable", "-O0"});
    break;
  case OPT_help:
    R.ShowsHelp = true;
    break;
  case OPT__version:
    R.ShowsVersion = true;
    break;
  case OPT__HASH_HASH_HASH:
    R.IsDryRun = true;
    break;
  default:
    if (StringRef Word = Words.front(); Word.consume_front("--libclc="))
      R.LibclcFolder = Word;
    else if (Word == "-h")
      R.ShowsHelp = true;
    else
      append_range(R.Flags, Words);
  }
  return Error::success();
}

static Goal goalOf(const ArgList &Args, bool AsksForLTO) {
  if (Args.hasArg(OPT_S, OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only, OPT_emit_ast,
                  OPT__analyze))
    return Goal::Other;
  if (!Args.hasArg(OPT_c))
    return Goal::Link;
  return AsksForLTO || Args.hasArg(OPT_emit_llvm) ? Goal::Other
                                                  : Goal::NativeObject;
}

/// A link compiles to a temporary object, and clang would name these files
/// after that. This gives them the names that they have when clang links.
static void nameSideFiles(const ArgList &Args, Request &R) {
  auto &Unnamed = R.SideFiles;
  Unnamed.FollowOutput = Args.hasArg(OPT_o);
  bool InPreprocessorFlag =
      any_of(Args.filtered(OPT_Wp_COMMA), [](const Arg *A) {
        return A->containsValue("-MD") || A->containsValue("-MMD");
      });
  bool Dependencies = Args.hasArg(OPT_MD, OPT_MMD);
  Unnamed.Dependencies = Dependencies && !Args.hasArg(OPT_MF);
  Unnamed.DependencyTarget =
      (Dependencies || InPreprocessorFlag) && !Args.hasArg(OPT_MT, OPT_MQ);

  const Arg *Record = Args.getLastArg(
      OPT_fsave_optimization_record, OPT_fsave_optimization_record_EQ,
      OPT_foptimization_record_passes_EQ, OPT_fno_save_optimization_record);
  if (Record && !Args.hasArg(OPT_foptimization_record_file_EQ) &&
      !Record->getOption().matches(OPT_fno_save_optimization_record))
    Unnamed.RecordFormat =
        Args.getLastArgValue(OPT_fsave_optimization_record_EQ, "yaml");

  if (!Args.hasArg(OPT_dumpdir))
    R.CompileFlags.insert(
        R.CompileFlags.end(),
        {"-dumpdir", Args.getLastArgValue(OPT_o, "a").str() + "-"});
}

static Error validate(const Request &R) {
  Triple Target(Triple::normalize(R.Triple));
  if (Target.getArch() != Triple::nvptx64 &&
      (Target.getArch() != Triple::amdgcn || Target.getOS() != Triple::AMDHSA))
    return createStringError("unsupported target '" + R.Triple +
                             "': use amdgcn-amd-amdhsa or nvptx64-nvidia-cuda");
  if (R.Inputs.empty())
    return createStringError("no input files");
  if (R.Chip.empty())
    return createStringError(Twine("no chip given: add, for example, -mcpu=") +
                             (R.isForNVPTX() ? "sm_90" : "gfx1100"));
  if (R.UsesROCm && R.isForNVPTX())
    return createStringError("ROCm's libraries are for amdgcn only");
  if (R.Wanted != Goal::Link && R.Inputs.size() > 1 && !R.Output.empty())
    return createStringError("-o names one file, but each input gives its own");
  if (count_if(R.Inputs, [](const Input &In) { return In.Path == "-"; }) > 1)
    return createStringError("standard input can be read only once");
  for (const Input &In : R.Inputs) {
    if (R.Wanted != Goal::Link && In.isCompiled())
      return createStringError("'" + In.Path + "' can only be linked");
    if (sys::fs::equivalent(In.Path, R.Output))
      return createStringError("the output would overwrite '" + In.Path + "'");
  }
  return Error::success();
}

/// With ROCm's libraries a link may compile an input twice, and a pipe is empty
/// the second time.
static Error readStreams(Request &R) {
  if (!R.UsesROCm || R.Wanted != Goal::Link || R.IsDryRun)
    return Error::success();
  for (Input &In : R.Inputs) {
    if (In.isCompiled() ||
        (In.Path != "-" && sys::fs::is_regular_file(In.Path)))
      continue;
    auto Stream = MemoryBuffer::getFileOrSTDIN(In.Path);
    if (!Stream)
      return createFileError(In.Path, Stream.getError());
    In.Contents = (*Stream)->getBuffer().str();
  }
  return Error::success();
}

static Error sortArguments(const InputArgList &Args,
                           ArrayRef<const char *> Words, Request &R) {
  ArgumentSorter Sorter(R);
  SmallVector<const Arg *> All(Args.begin(), Args.end());
  for (auto [I, A] : enumerate(All)) {
    size_t End = I + 1 < All.size() ? All[I + 1]->getIndex() : Words.size();
    if (Error E =
            Sorter.take(*A, Words.take_front(End).drop_front(A->getIndex())))
      return E;
  }
  return Sorter.finish();
}

Expected<Request> wavelower::cc::parseRequest(ArrayRef<const char *> Typed) {
  SmallVector<const char *> Words(Typed);
  BumpPtrAllocator Text;
  if (Error E = cl::ExpansionContext(Text, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Words))
    return std::move(E);

  unsigned Incomplete = 0, MissingValues = 0;
  InputArgList Args = getDriverOptTable().ParseArgs(
      Words, Incomplete, MissingValues, Visibility(ClangOption));
  if (MissingValues)
    return createStringError(Twine(Words[Incomplete]) + " needs a value");

  Request R;
  R.AsksForLTO = Args.hasFlag(OPT_flto_EQ, OPT_fno_lto, false);
  R.Wanted = goalOf(Args, R.AsksForLTO);
  R.UsesNoLibrary = Args.hasArg(NoLibraryOption);
  R.UsesROCm = Args.hasArg(OPT_rocm_device_lib_path_EQ, OPT_rocm_path_EQ);
  if (Error E = sortArguments(Args, Words, R))
    return std::move(E);
  if (R.ShowsHelp || R.ShowsVersion)
    return R;

  if (R.Wanted == Goal::Link) {
    nameSideFiles(Args, R);
    if (R.Output.empty())
      R.Output = R.isForNVPTX() ? "a.ptx" : "a.hsaco";
  }
  if (Error E = validate(R))
    return std::move(E);
  if (Error E = readCodeFlags(Args, R))
    return std::move(E);
  if (Error E = readStreams(R))
    return std::move(E);
  return R;
}
