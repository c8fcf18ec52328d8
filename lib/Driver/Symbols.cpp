//===- Symbols.cpp - Finds and explains what nothing defines --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Symbols.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace wavelower::cc;

Expected<Symbols> Symbols::read(StringRef Path, StringRef Source) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Source, Buffer.getError());
  LLVMContext Context;
  auto File = object::SymbolicFile::createSymbolicFile(
      **Buffer, file_magic::unknown, &Context);
  if (!File)
    return createFileError(Source, File.takeError());

  Symbols Found{Source.str()};
  for (const object::BasicSymbolRef &Symbol : (*File)->symbols()) {
    using Ref = object::BasicSymbolRef;
    std::string Name;
    raw_string_ostream OS(Name);
    uint32_t Flags = 0;
    if (Error E =
            joinErrors(Symbol.getFlags().moveInto(Flags), Symbol.printName(OS)))
      return createFileError(Source, std::move(E));
    if (!(Flags & Ref::SF_Global) || (Flags & Ref::SF_FormatSpecific))
      continue;
    if (!(Flags & Ref::SF_Undefined))
      Found.Defined.insert(Name);
    else if (!(Flags & Ref::SF_Weak))
      Found.Undefined.insert(Name);
  }
  return Found;
}

/// Builtins that clang turns into calls with other names.
constexpr std::pair<StringLiteral, StringLiteral> Renamed[] = {
    {"^__(printf)_alloc$", "\\1"},
    {"^__(enqueue_kernel)_.*", "\\1"},
    {"^__(get_kernel_.*)_impl$", "\\1"},
    {"^__translate_sampler_initializer$", "sampler_t"},
    {"^__((read|write)_pipe)_[0-9_]+$", "\\1"},
    {"^__(get_pipe_.*)_[rw]o$", "\\1"},
    {"^__(.*_pipe|to_global|to_local|to_private)$", "\\1"},
    {"^__clang_ocl_kern_imp_(.*)", "\\1"}};

static std::string sourceName(StringRef Symbol) {
  // LLVM's demangler fails on some of OpenCL's types, but a builtin's own name
  // simply follows its length.
  StringRef Rest = Symbol;
  size_t Length = 0;
  if (Rest.consume_front("_Z") && !Rest.consumeInteger(10, Length))
    return Rest.take_front(Length).str();
  for (auto [Pattern, Name] : Renamed)
    if (Regex(Pattern).match(Symbol))
      return Regex(Pattern).sub(Name, Symbol);
  return demangle(Symbol);
}

static std::string adviceFor(StringRef Name, const Request &R,
                             const Toolchain &Tools) {
  Regex OnlyInROCm("^(printf|sampler_t|(read|write|get)_image.*|enqueue_.*|"
                   "get_kernel_.*|get_default_queue|ndrange_.D|"
                   "(retain|release|create_user|is_valid)_event|"
                   "set_user_event_status|capture_event_profiling_info)$");
  if (R.UsesROCm)
    return "";
  if (OnlyInROCm.match(Name))
    return R.isForNVPTX()
               ? "; images, printf and device enqueue are not available on "
                 "NVPTX"
               : "; images, printf and device enqueue need ROCm's device "
                 "libraries: add --rocm-device-lib-path=DIR";
  if (Name.starts_with("__nv_"))
    return "; libclc takes it from CUDA's libdevice: add --cuda-path=DIR";
  if (!Tools.LibclcProblem.empty())
    return "; libclc was not linked (" + Tools.LibclcProblem +
           "): name another with --libclc=DIR";
  return "";
}

Error wavelower::cc::checkResolved(ArrayRef<Symbols> Files, const Request &R,
                                   const Toolchain &Tools) {
  Error All = Error::success();
  for (const Symbols &File : Files) {
    std::set<std::string> Missing;
    for (const std::string &Symbol : File.Undefined)
      // NVPTX's back end answers __nvvm_reflect itself.
      if (Symbol != "__nvvm_reflect" && none_of(Files, [&](const Symbols &Any) {
            return Any.Defined.count(Symbol);
          }))
        Missing.insert(sourceName(Symbol));
    for (const std::string &Name : Missing)
      All =
          joinErrors(std::move(All),
                     createStringError(File.Source + ": nothing defines '" +
                                       Name + "'" + adviceFor(Name, R, Tools)));
  }
  return All;
}
