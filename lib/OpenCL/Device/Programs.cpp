//===- Programs.cpp - Builds programs and loads their code ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/BuildOptions.h"
#include "OpenCL/Device/Entry.h"
#include "OpenCL/Device/SPIRV.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

void Program::unload() {
  if (Code)
    GPU::get()->Simulator.unload(*std::exchange(Code, nullptr));
}

static std::shared_ptr<Program> createIn(Context &C) {
  std::shared_ptr<Program> P = Program::create();
  P->Owner = C.share();
  return P;
}

static cl_program createFrom(Context &C, Job::Kind Is, std::string Source) {
  std::shared_ptr<Program> P = createIn(C);
  P->Source = Job{Is, GPU::get()->For};
  P->Source->Source = std::move(Source);
  return P->retain();
}

static Created<cl_program> createWithSource(Context &C, cl_uint Count,
                                            const char **Pieces,
                                            const size_t *Lengths) {
  if (!Count || !Pieces || is_contained(ArrayRef(Pieces, Count), nullptr))
    return CL_INVALID_VALUE;
  return createFrom(C, Job::Kind::CompileSource,
                    joinSource(Count, Pieces, Lengths));
}

static Created<cl_program> createWithIL(Context &C, const void *IL,
                                        size_t Bytes) {
  StringRef Module(static_cast<const char *>(IL), IL ? Bytes : 0);
  if (!findSpecializationConstants(Module))
    return CL_INVALID_VALUE;
  cl_program Handle = createFrom(C, Job::Kind::CompileSPIRV, Module.str());
  Program::find(Handle)->GivenIL = Module;
  return Handle;
}

static cl_int setConstant(Program &P, cl_uint Id, size_t Bytes,
                          const void *Value) {
  if (P.GivenIL.empty())
    return CL_INVALID_PROGRAM;
  SpecializationConstants All = *findSpecializationConstants(P.GivenIL);
  for (auto [Unused, Constant] : make_range(All.equal_range(Id))) {
    if (!Value || Bytes != Constant.Bytes)
      return CL_INVALID_VALUE;
    Constant.set(P.Source->Source, Value);
  }
  return All.count(Id) ? CL_SUCCESS : CL_INVALID_SPEC_ID;
}

/// A bare code object will do too. Nothing if it is not for our chip.
static std::optional<Binary> readBinary(StringRef Bytes) {
  const Target &For = GPU::get()->For;
  if (std::optional<Binary> Ours = Binary::read(Bytes))
    return Ours->For.Chip == For.Chip ? Ours : std::nullopt;
  std::optional<sim::CodeObject> Bare =
      expectedToOptional(sim::CodeObject::load({Bytes, "binary"}));
  if (!Bare || Bare->Chip != For.Chip)
    return std::nullopt;
  return Binary{CL_PROGRAM_BINARY_TYPE_EXECUTABLE, For, {}, {Bytes.str()}};
}

static Created<cl_program> createWithBinary(Context &C, cl_uint Count,
                                            const cl_device_id *List,
                                            const size_t *Lengths,
                                            const unsigned char **Binaries,
                                            cl_int *EachStatus) {
  if (cl_int Problem = checkDevices(Count, List))
    return Problem;
  if (!Count || !Lengths || !Binaries)
    return CL_INVALID_VALUE;
  std::optional<Binary> Read;
  if (*Lengths && *Binaries)
    Read = readBinary(toStringRef(ArrayRef(*Binaries, *Lengths)));
  cl_int Status = Read                    ? CL_SUCCESS
                  : *Lengths && *Binaries ? CL_INVALID_BINARY
                                          : CL_INVALID_VALUE;
  std::fill_n(EachStatus, EachStatus ? Count : 0, Status);
  if (!Read)
    return Status;
  std::shared_ptr<Program> P = createIn(C);
  P->State.Result = P->Loaded = std::make_shared<Binary>(std::move(*Read));
  return P->retain();
}

namespace {
/// One call that builds, compiles or links a program.
class Build {
public:
  Build(Program &P, const char *Options) : P(P.share()) {
    P.unload();
    P.State = {CL_BUILD_IN_PROGRESS, Options ? Options : ""};
  }

  /// Each of these adds its errors to the log.
  bool parse(Expected<Strings> (*Parser)(StringRef));
  bool compile(std::vector<NamedText> Headers = {});
  bool link();
  bool load();

  cl_int finish(cl_int Status, ProgramCallback Notify = nullptr,
                void *Data = nullptr);

  Strings Flags;
  Binary Result{CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, GPU::get()->For};

private:
  bool check(Error E);
  Reply runJob(const Job &J);

  std::shared_ptr<Program> P;
};
} // namespace

bool Build::check(Error E) {
  if (!E)
    return true;
  P->State.Log += "error: " + toString(std::move(E)) + "\n";
  return false;
}

bool Build::parse(Expected<Strings> (*Parser)(StringRef)) {
  return check(Parser(P->State.Options).moveInto(Flags));
}

Reply Build::runJob(const Job &J) {
  Reply R;
  runUnlocked([&] { R = run(J); });
  P->State.Log += R.Messages;
  return R;
}

bool Build::compile(std::vector<NamedText> Headers) {
  if (P->Loaded) {
    Result = *P->Loaded;
    return true;
  }
  Job J = *P->Source;
  J.Options = Flags;
  J.Headers = std::move(Headers);
  Reply R = runJob(J);
  Result.Units = {std::move(R.Compiled)};
  return R.Succeeded;
}

bool Build::link() {
  if (Result.isExecutable())
    return true;
  Job J{Job::Kind::Link, Result.For};
  J.Units = Result.Units;
  Reply R = runJob(J);
  Result.Type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  Result.Linked = std::move(R.Linked);
  return R.Succeeded;
}

bool Build::load() {
  // The simulator refuses a code object with no kernel.
  if (!Result.Units.empty() && Result.Linked.Kernels.empty())
    return true;
  Expected<const sim::CodeObject &> Code =
      GPU::get()->Simulator.load({Result.Linked.Code, "program"});
  if (Code)
    P->Code = &*Code;
  return check(Code.takeError());
}

cl_int Build::finish(cl_int Status, ProgramCallback Notify, void *Data) {
  P->State.Status = Status ? CL_BUILD_ERROR : CL_BUILD_SUCCESS;
  P->State.Result =
      Status ? P->Loaded : std::make_shared<Binary>(std::move(Result));
  if (Notify)
    callLater([=, Handle = P->handle()] { Notify(Handle, Data); });
  return Status;
}

static cl_int checkCall(cl_uint Count, const cl_device_id *List,
                        ProgramCallback Notify, void *Data) {
  return !Notify && Data ? CL_INVALID_VALUE : checkDevices(Count, List);
}

static bool isInUse(const Program &P) {
  return P.KernelCount || P.State.Status == CL_BUILD_IN_PROGRESS;
}

static cl_int buildProgram(Program &P, cl_uint Count, const cl_device_id *List,
                           const char *Options, ProgramCallback Notify,
                           void *Data) {
  if (cl_int Problem = checkCall(Count, List, Notify, Data))
    return Problem;
  if (isInUse(P) || (!P.Source && !P.Loaded))
    return CL_INVALID_OPERATION;
  Build B(P, Options);
  if (!B.parse(parseBuildOptions))
    return B.finish(CL_INVALID_BUILD_OPTIONS);
  bool Succeeded = B.compile() && B.link() && B.load();
  return B.finish(Succeeded ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE, Notify,
                  Data);
}

static cl_int compileProgram(Program &P, cl_uint Count,
                             const cl_device_id *List, const char *Options,
                             cl_uint HeaderCount, const cl_program *Headers,
                             const char **Names, ProgramCallback Notify,
                             void *Data) {
  if (cl_int Problem = checkCall(Count, List, Notify, Data))
    return Problem;
  if (!isList(HeaderCount, Headers) || !isList(HeaderCount, Names) ||
      is_contained(ArrayRef(Names, HeaderCount), nullptr))
    return CL_INVALID_VALUE;
  if (isInUse(P) || !P.Source)
    return CL_INVALID_OPERATION;
  std::vector<NamedText> Texts;
  for (cl_uint I = 0; I < HeaderCount; ++I) {
    Program *Header = Program::find(Headers[I]);
    if (!Header || !Header->Source)
      return CL_INVALID_PROGRAM;
    Texts.push_back({Names[I], Header->Source->Source});
  }
  Build B(P, Options);
  if (!B.parse(parseBuildOptions))
    return B.finish(CL_INVALID_COMPILER_OPTIONS);
  return B.finish(B.compile(std::move(Texts)) ? CL_SUCCESS
                                              : CL_COMPILE_PROGRAM_FAILURE,
                  Notify, Data);
}

static Created<cl_program> linkProgram(Context &C, cl_uint Count,
                                       const cl_device_id *List,
                                       const char *Options, cl_uint InputCount,
                                       const cl_program *Inputs,
                                       ProgramCallback Notify, void *Data) {
  if (cl_int Problem = checkCall(Count, List, Notify, Data))
    return Problem;
  if (!InputCount || !Inputs)
    return CL_INVALID_VALUE;
  std::shared_ptr<Program> P = createIn(C);
  Build B(*P, Options);
  for (cl_program Handle : ArrayRef(Inputs, InputCount)) {
    Program *Input = Program::find(Handle);
    if (!Input)
      return CL_INVALID_PROGRAM;
    if (!Input->State.Result || Input->State.Result->isExecutable())
      return CL_INVALID_OPERATION;
    append_range(B.Result.Units, Input->State.Result->Units);
  }
  if (!B.parse(parseLinkOptions))
    return CL_INVALID_LINKER_OPTIONS;
  B.Result.Type = CL_PROGRAM_BINARY_TYPE_LIBRARY;
  bool Succeeded =
      is_contained(B.Flags, CreateLibrary) || (B.link() && B.load());
  return {
      P->retain(),
      B.finish(Succeeded ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE, Notify, Data)};
}

static cl_int answerAboutCode(Program &P, cl_program_info Name, Answer Out) {
  if (!P.isBuilt())
    return CL_INVALID_PROGRAM_EXECUTABLE;
  Strings Names;
  for (const sim::Kernel &K : P.kernels())
    Names.push_back(K.Name);
  return Name == CL_PROGRAM_NUM_KERNELS    ? Out.value<size_t>(Names.size())
         : Name == CL_PROGRAM_KERNEL_NAMES ? Out.text(join(Names, ";"))
                                           : Out.value<cl_bool>(CL_FALSE);
}

static cl_int getProgramInfo(Program &P, cl_program_info Name, Answer Out) {
  auto Written = [&] { return P.State.Result ? P.State.Result->write() : ""; };
  switch (Name) {
  case CL_PROGRAM_REFERENCE_COUNT:
    return Out.value<cl_uint>(P.referenceCount());
  case CL_PROGRAM_CONTEXT:
    return Out.value<cl_context>(P.Owner->handle());
  case CL_PROGRAM_NUM_DEVICES:
    return Out.value<cl_uint>(1);
  case CL_PROGRAM_DEVICES:
    return Out.value<cl_device_id>(GPU::get()->handle());
  case CL_PROGRAM_SOURCE:
    return Out.text(P.Source && P.GivenIL.empty() ? P.Source->Source : "");
  case CL_PROGRAM_IL:
    return Out.bytes(P.GivenIL);
  case CL_PROGRAM_BINARY_SIZES:
    return Out.value<size_t>(Written().size());
  case CL_PROGRAM_BINARIES:
    return Out.binaries(1, Written());
  case CL_PROGRAM_NUM_KERNELS:
  case CL_PROGRAM_KERNEL_NAMES:
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
    return answerAboutCode(P, Name, Out);
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int getBuildInfo(Program &P, GPU &, cl_program_build_info Name,
                           size_t Room, void *Value, size_t *Size) {
  Answer Out(Room, Value, Size);
  if (Name != CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE)
    return answerBuildQuery(P.State, Name, Out);
  size_t Total = 0;
  if (P.Code)
    for (const auto &Variable : P.Code->Variables)
      if (Variable.second.Offset >= P.Code->WritableBegin)
        Total += Variable.second.Bytes;
  return Out.value<size_t>(Total);
}

void device::addProgramCalls(cl_icd_dispatch &T) {
  T.clCreateProgramWithSource = Entry<createWithSource>::create;
  T.clCreateProgramWithIL = Entry<createWithIL>::create;
  T.clCreateProgramWithBinary = Entry<createWithBinary>::create;
  T.clSetProgramSpecializationConstant = Entry<setConstant>::call;
  T.clBuildProgram = Entry<buildProgram>::call;
  T.clCompileProgram = Entry<compileProgram>::call;
  T.clLinkProgram = Entry<linkProgram>::create;
  T.clGetProgramInfo = Query<getProgramInfo>::call;
  T.clGetProgramBuildInfo = Entry<getBuildInfo>::call;
  T.clRetainProgram = Entry<retainObject<Program>>::call;
  T.clReleaseProgram = Entry<releaseObject<Program>>::call;
}
