//===- Builds.cpp - Decides who builds a program --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/BuildOptions.h"
#include "OpenCL/Layer/Programs.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

namespace {
/// Our part in one call that builds, compiles or links a program.
class Attempt {
public:
  /// Forgets the program's last build. The caller holds its lock.
  Attempt(Program &P, ArrayRef<cl_device_id> Listed, const char *Options);

  // These find the units to link, unless we have given up.
  void compile(std::vector<NamedText> Headers = {});
  void takeUnitsOf(Program &Input);
  void giveUp(const Twine &Why);

  /// Takes our build if it is better, or else the vendor's, or else ours if
  /// the program may need what we add to the device.
  cl_int link(function_ref<cl_int()> Vendor, cl_int Failure);
  /// Keeps the units for a later link, whatever the vendor makes of them.
  cl_int keep(cl_program_binary_type Type, function_ref<cl_int()> Vendor,
              cl_int Failure);
  /// For an executable that came from us.
  cl_int reload();

private:
  bool tryLink(Job::Kind How);
  bool mayStandIn(cl_int VendorStatus, cl_int Failure) const;
  cl_int askVendor(function_ref<cl_int()> Vendor, cl_int Failure);
  void succeed(cl_program_binary_type Type, Executable Linked);
  cl_int fail(cl_int Status);

  Program &P;
  const Device *For = nullptr;
  std::vector<Unit> Units;
  /// Whether the units are all there.
  bool CanLink = true;
  bool VendorHasInputs = true;
  std::string Reason, Messages;
};
} // namespace

/// These change ROCm's code, and its wave size shows in a kernel's results.
static const char *findCompilerVariable() {
  for (const char *Name :
       {"AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
        "AMD_OCL_LINK_OPTIONS", "AMD_OCL_LINK_OPTIONS_APPEND",
        "GPU_ENABLE_WAVE32_MODE", "GPU_ENABLE_WGP_MODE"})
    if (getenv(Name))
      return Name;
  return nullptr;
}

Attempt::Attempt(Program &P, ArrayRef<cl_device_id> Listed, const char *Options)
    : P(P), VendorHasInputs(!P.IsStandIn) {
  P.IsOurs = false;
  P.State = {CL_BUILD_NONE, Options ? Options : ""};
  P.Code.reset();
  P.Variants.clear();

  Expected<const Device &> Common = commonDevice(P.Devices);
  if (!Common)
    giveUp(toString(Common.takeError()));
  else if (!Listed.empty() &&
           !std::is_permutation(Listed.begin(), Listed.end(), P.Devices.begin(),
                                P.Devices.end()))
    giveUp("it is built for only some of its devices");
  else if (const char *Name = findCompilerVariable();
           Name && !Common->For.isNVIDIA())
    giveUp(Twine(Name) + " is set for ROCm's compiler");
  else
    For = &*Common;
}

void Attempt::giveUp(const Twine &Why) {
  if (std::exchange(CanLink, false))
    Reason = Why.str();
}

void Attempt::compile(std::vector<NamedText> Headers) {
  if (!CanLink)
    return;
  if (P.Loaded) {
    Units = P.Loaded->Units;
    return;
  }
  if (!P.Source || P.HasConstants)
    return giveUp("it is the vendor's binary, or has specialisation constants");
  Job J = *P.Source;
  J.For = For->For;
  J.Headers = std::move(Headers);
  if (Error E = parseBuildOptions(P.State.Options).moveInto(J.Options))
    return giveUp(toString(std::move(E)));
  VendorHasInputs &= !is_contained(J.Options, StreamingPipes);
  Reply R = run(std::move(J));
  Messages = R.Messages;
  if (!R.Succeeded)
    return giveUp("we cannot compile it: " + R.Summary);
  Units = {std::move(R.Compiled)};
}

void Attempt::takeUnitsOf(Program &Input) {
  std::lock_guard Guard(Input.Lock);
  const Binary *Ours = Input.State.Result.get();
  if (!Ours || Ours->isExecutable() || !For || Ours->For.Chip != For->For.Chip)
    return giveUp("we did not compile program " + Twine(Input.Number));
  VendorHasInputs &= !Input.IsOurs;
  append_range(Units, Ours->Units);
}

void Attempt::succeed(cl_program_binary_type Type, Executable Linked) {
  P.State.Status = CL_BUILD_SUCCESS;
  P.State.Log = P.IsOurs ? Messages : "";
  P.State.Result = std::make_shared<Binary>(
      Binary{Type, For->For, std::move(Units), std::move(Linked)});
}

bool Attempt::tryLink(Job::Kind How) {
  if (!CanLink)
    return false;
  Job J;
  J.Is = How;
  J.For = For->For;
  J.Units = Units;
  Reply R = run(std::move(J));
  Expected<OwnedProgram> Code =
      R.Succeeded ? P.load(R.Linked.Code) : createStringError(R.Summary);
  bool IsRequired = How == Job::Kind::Link;
  if (Code || IsRequired)
    Messages += R.Messages;
  if (!Code) {
    Reason = toString(Code.takeError());
    return false;
  }
  P.report("built by WaveLower for " + For->For.Chip +
           (R.IsFromCache ? " (cached)" : "") + ": " +
           (IsRequired ? "the vendor's compiler cannot build it" : R.Summary) +
           (R.Linked.HasVariables
                ? "; it has program-scope variables, so is never specialised"
                : ""));
  P.IsOurs = true;
  P.Code = std::move(*Code);
  succeed(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, std::move(R.Linked));
  return true;
}

cl_int Attempt::askVendor(function_ref<cl_int()> Vendor, cl_int Failure) {
  return VendorHasInputs ? Vendor() : Failure;
}

/// Elsewhere the vendor's errors are the program's own.
bool Attempt::mayStandIn(cl_int VendorStatus, cl_int Failure) const {
  return VendorStatus == Failure && For &&
         (For->IsExtended || !VendorHasInputs);
}

cl_int Attempt::fail(cl_int Status) {
  P.report("failed with error " + Twine(Status) + "; for WaveLower, " + Reason);
  P.IsOurs = !VendorHasInputs;
  P.State.Status = CL_BUILD_ERROR;
  if (!For || !(For->IsExtended || P.IsOurs))
    return Status;
  P.State.Log =
      "\nWaveLower cannot build this either: " + Reason + "\n" + Messages;
  if (For->IsExtended)
    P.State.Log +=
        "note: WaveLower adds pipes, sub-groups and more to this device's "
        "features. If that led the application to this code, run it with "
        "wavelower-opencl --no-extra-features.\n";
  return Status;
}

cl_int Attempt::link(function_ref<cl_int()> Vendor, cl_int Failure) {
  if (VendorHasInputs && tryLink(Job::Kind::LinkIfBetter))
    return CL_SUCCESS;
  cl_int Status = askVendor(Vendor, Failure);
  if (Status == CL_SUCCESS) {
    P.report("left to the vendor's compiler: " + Reason);
    return Status;
  }
  return mayStandIn(Status, Failure) && tryLink(Job::Kind::Link) ? CL_SUCCESS
                                                                 : fail(Status);
}

static std::string vendorBinaryOf(cl_program Handle) {
  std::vector<size_t> Sizes =
      askArray<size_t>(Next.clGetProgramInfo, Handle, CL_PROGRAM_BINARY_SIZES);
  if (Sizes.empty())
    return "";
  // The devices are all alike, so the first binary will do.
  std::string First(Sizes.front(), '\0');
  std::vector<char *> Places(Sizes.size());
  Places.front() = First.data();
  Next.clGetProgramInfo(Handle, CL_PROGRAM_BINARIES,
                        Places.size() * sizeof(char *),
                        static_cast<void *>(Places.data()), nullptr);
  return First;
}

cl_int Attempt::keep(cl_program_binary_type Type, function_ref<cl_int()> Vendor,
                     cl_int Failure) {
  cl_int Status = askVendor(Vendor, Failure);
  if (Status != CL_SUCCESS && !(CanLink && mayStandIn(Status, Failure)))
    return fail(Status);
  if (!CanLink) {
    P.report("left to the vendor's compiler: " + Reason);
    return Status;
  }
  P.IsOurs = Status != CL_SUCCESS;
  P.report(P.IsOurs ? "compiled by WaveLower: the vendor's compiler cannot"
                    : "compiled by both; the link will choose");
  succeed(Type, {P.IsOurs ? "" : vendorBinaryOf(P.Handle)});
  return CL_SUCCESS;
}

cl_int Attempt::reload() {
  P.State.Result = P.Loaded;
  if (cl_int Status =
          Next.clBuildProgram(P.Handle, 0, nullptr, "", nullptr, nullptr))
    return Status;
  P.report("loaded from a binary that WaveLower built");
  Next.clRetainProgram(P.Handle);
  P.Code.reset(P.Handle);
  P.IsOurs = true;
  P.State.Status = CL_BUILD_SUCCESS;
  return CL_SUCCESS;
}

/// The errors that leave a program as it was.
static cl_int checkBuildCall(const Program &P, cl_uint Count,
                             const cl_device_id *List, ProgramCallback Notify,
                             void *Data) {
  if (!isList(Count, List) || (!Notify && Data))
    return CL_INVALID_VALUE;
  for (cl_device_id D : ArrayRef(List, Count))
    if (!is_contained(P.Devices, D))
      return CL_INVALID_DEVICE;
  return P.KernelCount ? CL_INVALID_OPERATION : CL_SUCCESS;
}

/// Builds are synchronous, as the vendor's result decides what we do next.
static cl_int notify(ProgramCallback Notify, cl_program Handle, void *Data,
                     cl_int Status, cl_int Failure) {
  if (Notify && Handle && (Status == CL_SUCCESS || Status == Failure))
    Notify(Handle, Data);
  return Status;
}

static cl_int buildProgram(cl_program Handle, cl_uint Count,
                           const cl_device_id *List, const char *Options,
                           ProgramCallback Notify, void *Data) {
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P)
    return Next.clBuildProgram(Handle, Count, List, Options, Notify, Data);
  std::unique_lock Guard(P->Lock);
  if (cl_int Problem = checkBuildCall(*P, Count, List, Notify, Data))
    return Problem;
  // It came from clLinkProgram.
  if (P->State.Result && !P->Source && !P->Loaded)
    return CL_INVALID_OPERATION;

  Attempt Ours(*P, {List, Count}, Options);
  Ours.compile();
  cl_int Status =
      P->Loaded && P->Loaded->isExecutable()
          ? Ours.reload()
          : Ours.link(
                [&] {
                  return Next.clBuildProgram(Handle, Count, List, Options,
                                             nullptr, nullptr);
                },
                CL_BUILD_PROGRAM_FAILURE);
  Guard.unlock();
  return notify(Notify, Handle, Data, Status, CL_BUILD_PROGRAM_FAILURE);
}

static cl_int compileProgram(cl_program Handle, cl_uint Count,
                             const cl_device_id *List, const char *Options,
                             cl_uint HeaderCount, const cl_program *Headers,
                             const char **Names, ProgramCallback Notify,
                             void *Data) {
  auto Vendor = [&](ProgramCallback Callback = nullptr,
                    void *Passed = nullptr) {
    return Next.clCompileProgram(Handle, Count, List, Options, HeaderCount,
                                 Headers, Names, Callback, Passed);
  };
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P || !isList(HeaderCount, Headers) || !isList(HeaderCount, Names) ||
      is_contained(ArrayRef(Names, HeaderCount), nullptr))
    return Vendor(Notify, Data);
  std::vector<NamedText> Texts(HeaderCount);
  for (cl_uint I = 0; I < HeaderCount; ++I)
    Texts[I] = {Names[I],
                askText(Next.clGetProgramInfo, Headers[I], CL_PROGRAM_SOURCE)};

  std::unique_lock Guard(P->Lock);
  if (cl_int Problem = checkBuildCall(*P, Count, List, Notify, Data))
    return Problem;
  if (P->State.Result && !P->Source)
    return CL_INVALID_OPERATION;
  Attempt Ours(*P, {List, Count}, Options);
  Ours.compile(std::move(Texts));
  cl_int Status = Ours.keep(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, Vendor,
                            CL_COMPILE_PROGRAM_FAILURE);
  Guard.unlock();
  return notify(Notify, Handle, Data, Status, CL_COMPILE_PROGRAM_FAILURE);
}

/// If the result is ours, the vendor's program gives way to another handle.
static cl_int settleHandle(Program &P, cl_int Status) {
  if (!P.IsOurs)
    return Status;
  if (P.Handle)
    Next.clReleaseProgram(P.Handle);
  P.IsStandIn = !P.Code;
  P.Handle = P.IsStandIn ? createStandIn(P.Context, nullptr) : P.Code.get();
  if (P.Code)
    Next.clRetainProgram(P.Handle);
  return P.Handle ? Status : CL_OUT_OF_RESOURCES;
}

static cl_program linkProgram(cl_context Context, cl_uint Count,
                              const cl_device_id *List, const char *Options,
                              cl_uint InputCount, const cl_program *Inputs,
                              ProgramCallback Notify, void *Data,
                              cl_int *Result) {
  if (!isList(Count, List) || !InputCount || !Inputs || (!Notify && Data) ||
      !all_of(ArrayRef(Inputs, InputCount), Programs::find))
    return Next.clLinkProgram(Context, Count, List, Options, InputCount, Inputs,
                              Notify, Data, Result);

  auto P = std::make_shared<Program>(
      Context, Count ? ArrayRef(List, Count).vec()
                     : askArray<cl_device_id>(Next.clGetContextInfo, Context,
                                              CL_CONTEXT_DEVICES));
  Attempt Ours(*P, {}, Options);
  Strings Flags;
  if (Error E = parseLinkOptions(P->State.Options).moveInto(Flags))
    Ours.giveUp(toString(std::move(E)));
  for (cl_program Input : ArrayRef(Inputs, InputCount))
    Ours.takeUnitsOf(*Programs::find(Input));

  auto Vendor = [&] {
    cl_int Status;
    P->Handle = Next.clLinkProgram(Context, Count, List, Options, InputCount,
                                   Inputs, nullptr, nullptr, &Status);
    return Status;
  };
  cl_int Status =
      settleHandle(*P, is_contained(Flags, CreateLibrary)
                           ? Ours.keep(CL_PROGRAM_BINARY_TYPE_LIBRARY, Vendor,
                                       CL_LINK_PROGRAM_FAILURE)
                           : Ours.link(Vendor, CL_LINK_PROGRAM_FAILURE));
  cl_program Handle = Program::attach(P, P->Handle);
  setStatus(Result,
            notify(Notify, Handle, Data, Status, CL_LINK_PROGRAM_FAILURE));
  return Handle;
}

void layer::interceptBuilds(cl_icd_dispatch &Table) {
  Table.clBuildProgram = buildProgram;
  Table.clCompileProgram = compileProgram;
  Table.clLinkProgram = linkProgram;
}
