//===- Compile.cpp - Source and SPIR-V to unoptimised IR ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/SPIRVInput.h"
#include "OpenCL/BuildOptions.h"
#include "OpenCL/Features.h"
#include "OpenCL/Worker/Worker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

/// Programs choose their code by these macros, so they must be those that the
/// device reports: no fewer, and none that only our headers define.
static std::string prelude(const Target &For) {
  std::string Text = "#pragma clang system_header\n";
  raw_string_ostream OS(Text);
  // Before OpenCL C 3.0 the language's version implies its features.
  for (StringRef Name : loweredFeatures())
    if (!is_contained(For.Features, Name))
      OS << "#if __OPENCL_C_VERSION__ >= "
         << (isLanguageFeature(Name) ? 300 : 0) << "\n#undef " << Name
         << "\n#endif\n";
  for (StringRef Name : For.Features)
    if (!isLanguageFeature(Name) && !is_contained(loweredFeatures(), Name))
      OS << "#undef " << Name << "\n#define " << Name << " 1\n";
  // A program that saw these would take the device for Intel's.
  for (StringRef Name :
       {"required_subgroup_size", "subgroups", "subgroups_char",
        "subgroups_short", "subgroups_long", "subgroup_local_block_io"})
    if (!is_contained(For.Features, ("cl_intel_" + Name).str()))
      OS << "#undef cl_intel_" << Name << '\n';
  // No vendor has these in OpenCL C 1.2.
  for (StringRef Name : loweredFeatures())
    if (Name.starts_with("cl_khr_subgroup"))
      OS << "#if __OPENCL_C_VERSION__ == 120\n#undef " << Name << "\n#endif\n";
  OS << "#undef __IMAGE_SUPPORT__\n";
  if (For.HasImages)
    OS << "#define __IMAGE_SUPPORT__ 1\n";
  OS << "#define __OPENCL_VERSION__ " << For.Version << '\n';
  OS << "#define CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE " << For.MaxVariableBytes
     << '\n';
  return Text;
}

static Error saveHeader(StringRef Folder, const NamedText &Header) {
  SmallString<128> Path(Header.Name);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  if (Path.empty() || sys::path::is_absolute(Path) ||
      *sys::path::begin(Path) == "..")
    return createStringError("the header name '" + Header.Name +
                             "' leaves its folder");
  Path = (Folder + "/" + Path).str();
  // Of two headers with one name, the first counts.
  if (sys::fs::exists(Path))
    return Error::success();
  if (std::error_code EC =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Header.Name, EC);
  return cc::writeFile(Path, Header.Text);
}

Expected<Strings> Worker::sourceFlags() {
  Expected<std::string> Prelude = Files.save("device.h", prelude(J.For));
  if (!Prelude)
    return Prelude.takeError();
  Expected<std::string> Headers = Files.newPath("headers");
  if (!Headers)
    return Headers.takeError();
  for (const NamedText &Header : J.Headers)
    if (Error E = saveHeader(*Headers, Header))
      return std::move(E);
  // NVIDIA's compiler fuses across statements, and ROCm's does not.
  return Strings{"-cl-std=CL1.2",
                 J.For.isNVIDIA() ? "-ffp-contract=fast-honor-pragmas"
                                  : "-ffp-contract=on",
                 "-Xclang",
                 "-cl-ext=-all,+" + join(J.For.Features, ",+"),
                 "-include",
                 *Prelude,
                 "-I" + *Headers,
                 KernelArgumentInfo.str()};
}

/// Such a source can change its meaning although no file that it read has.
static bool isFickle(StringRef Source) {
  return Source.contains("__has_include") || Source.contains("__DATE__") ||
         Source.contains("__TIME");
}

/// \p Rules is clang's list of the files that it read, for make.
void Worker::noteIncludes(StringRef Rules) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::tokenizeConfigFile(Rules.split(':').second, Saver, Words);

  IsRepeatable =
      !isFickle(J.Source) && none_of(J.Options, isFickle) &&
      none_of(J.Headers, [](const NamedText &H) { return isFickle(H.Text); });
  StringSet<> Folders = {""}, Included;
  for (StringRef Option : J.Options)
    if (Option.consume_front("-I"))
      Folders.insert(sys::path::remove_leading_dotslash(Option));
  for (StringRef Path : Words) {
    if (Files.contains(Path) || Path.starts_with(Root + "/include/"))
      continue;
    auto File = MemoryBuffer::getFile(Path);
    // Make's quoting is not quite a command line's, so a path may be misread.
    IsRepeatable &= File && !isFickle((*File)->getBuffer());
    // Clang may have read it before it changed.
    sys::fs::file_status Status;
    IsRepeatable &= !sys::fs::status(Path, Status) &&
                    Status.getLastModificationTime() < Started;
    Included.insert(Path);
    Folders.insert(sys::path::parent_path(Path));
  }

  // A new file of the same name in another folder may be found first.
  StringSet<> Names, Paths = Included;
  for (StringRef Folder : Folders.keys())
    for (StringRef Path : Included.keys())
      if (Path.consume_front(Folder) && (!Folder.empty() || Path[0] != '/'))
        Names.insert(Path.ltrim('/'));
  for (StringRef Folder : Folders.keys())
    for (StringRef Name : Names.keys())
      Paths.insert(Folder.empty() ? Name.str() : (Folder + "/" + Name).str());
  for (StringRef Path : Paths.keys())
    Read.push_back(Dependency::of(Path, /*IsTool=*/false));
}

Error Worker::compile() {
  bool IsSource = J.Is == Job::Kind::CompileSource;
  // The messages and __FILE__ must not name a temporary file.
  StringRef Source = J.Source;
  Expected<std::string> Input =
      IsSource
          ? Files.save(
                "program.cl",
                "#line 1 \"program.cl\"\n" +
                    Source.substr(Source.starts_with("\xEF\xBB\xBF") ? 3 : 0)
                        .str())
          : Files.save("program.spv", Source);
  if (!Input)
    return Input.takeError();
  std::string Rules = *Input + ".d";

  Strings Flags;
  if (IsSource) {
    if (Error E = sourceFlags().moveInto(Flags))
      return E;
    append_range(Flags, J.Options);
    Flags.insert(Flags.end(), {"-I.", "-MD", "-MT", "unit", "-MF", Rules});
  } else {
    copy_if(J.Options, std::back_inserter(Flags), [](StringRef Flag) {
      return isCodeOption(Flag) || Flag == "-cl-uniform-work-group-size";
    });
    if (auto Tool = expectedToOptional(cc::Translator::find()))
      noteTool(Tool->Path);
  }
  erase(Flags, StreamingPipes);
  Flags.insert(Flags.end(), {"-nogpulib", "-c", "-emit-llvm", "-Xclang",
                             "-disable-llvm-passes", *Input});

  Error Failure = drive(Flags).moveInto(Result.Compiled.Bitcode);
  copy_if(J.Options, std::back_inserter(Result.Compiled.CodeOptions),
          isCodeOption);
  IsRepeatable = !IsSource && !Result.Compiled.Bitcode.empty();
  // Clang leaves no list if it crashes or misses a file.
  if (auto List = MemoryBuffer::getFile(Rules))
    noteIncludes((*List)->getBuffer());
  return Failure;
}
