//===- Programs.cpp - Creates programs, and answers for them --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Layer/Programs.h"
#include "OpenCL/Settings.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

static std::atomic<unsigned> ProgramsSoFar;

Program::Program(cl_context Context, std::vector<cl_device_id> Devices)
    : Context(Context), Devices(std::move(Devices)), Number(++ProgramsSoFar) {}

cl_program Program::attach(std::shared_ptr<Program> Record,
                           cl_program NewHandle) {
  Record->Handle = NewHandle;
  if (NewHandle)
    Programs::add(NewHandle, std::move(Record));
  return NewHandle;
}

void Program::report(const Twine &Event) const {
  log("program " + Twine(Number) + ": " + Event);
}

static cl_program createFromCode(cl_context Context,
                                 ArrayRef<cl_device_id> Devices,
                                 const std::string &Code, cl_int *EachStatus,
                                 cl_int *Status) {
  std::vector<size_t> Lengths(Devices.size(), Code.size());
  std::vector Copies(Devices.size(),
                     reinterpret_cast<const unsigned char *>(Code.c_str()));
  return Next.clCreateProgramWithBinary(Context, Devices.size(), Devices.data(),
                                        Lengths.data(), Copies.data(),
                                        EachStatus, Status);
}

Expected<OwnedProgram> layer::loadCode(cl_context Context,
                                       ArrayRef<cl_device_id> Devices,
                                       StringRef Bytes) {
  cl_int Status;
  OwnedProgram Result(
      createFromCode(Context, Devices, Bytes.str(), nullptr, &Status));
  std::string Log;
  if (Result) {
    Status =
        Next.clBuildProgram(Result.get(), 0, nullptr, "", nullptr, nullptr);
    if (Status == CL_SUCCESS)
      return Result;
    Log = askText(Next.clGetProgramBuildInfo, Result.get(), Devices.front(),
                  CL_PROGRAM_BUILD_LOG);
  }
  return createStringError("the vendor's runtime refused our code with error " +
                           Twine(Status) + (Log.empty() ? "" : ": ") +
                           StringRef(Log).trim().split('\n').first);
}

cl_program layer::createStandIn(cl_context Context, cl_int *Status) {
  const char *Nothing = "\n";
  return Next.clCreateProgramWithSource(Context, 1, &Nothing, nullptr, Status);
}

static cl_program remember(cl_program Handle, cl_context Context, Job::Kind Is,
                           std::string Source) {
  auto P = std::make_shared<Program>(
      Context, askArray<cl_device_id>(Next.clGetProgramInfo, Handle,
                                      CL_PROGRAM_DEVICES));
  P->Source.emplace().Is = Is;
  P->Source->Source = std::move(Source);
  return Program::attach(P, Handle);
}

static cl_program createWithSource(cl_context Context, cl_uint Count,
                                   const char **Pieces, const size_t *Lengths,
                                   cl_int *Status) {
  cl_program Handle =
      Next.clCreateProgramWithSource(Context, Count, Pieces, Lengths, Status);
  return Handle ? remember(Handle, Context, Job::Kind::CompileSource,
                           joinSource(Count, Pieces, Lengths))
                : nullptr;
}

static cl_program createWithIL(cl_context Context, const void *IL, size_t Bytes,
                               cl_int *Status) {
  cl_program Handle = Next.clCreateProgramWithIL(Context, IL, Bytes, Status);
  return Handle ? remember(Handle, Context, Job::Kind::CompileSPIRV,
                           {static_cast<const char *>(IL), Bytes})
                : nullptr;
}

/// The vendor alone then knows the module's constants.
static cl_int setSpecializationConstant(cl_program Handle, cl_uint Id,
                                        size_t Bytes, const void *Value) {
  cl_int Status =
      Next.clSetProgramSpecializationConstant(Handle, Id, Bytes, Value);
  if (std::shared_ptr<Program> P = Programs::find(Handle); P && !Status) {
    std::lock_guard Guard(P->Lock);
    P->HasConstants = true;
  }
  return Status;
}

/// Nothing unless every device is given the same binary of ours, for its chip.
static std::optional<Binary> readOurs(ArrayRef<cl_device_id> Devices,
                                      const size_t *Lengths,
                                      const unsigned char **Binaries) {
  auto Given = [&](size_t I) {
    return toStringRef(ArrayRef(Binaries[I], Lengths[I]));
  };
  for (size_t I = 0; I < Devices.size(); ++I)
    if (!Binaries[I] || Given(I) != Given(0))
      return std::nullopt;
  std::optional<Binary> Ours = Binary::read(Given(0));
  if (Ours && any_of(Devices, [&](cl_device_id D) {
        return describe(D).For.Chip != Ours->For.Chip;
      }))
    return std::nullopt;
  return Ours;
}

static cl_program createWithBinary(cl_context Context, cl_uint Count,
                                   const cl_device_id *List,
                                   const size_t *Lengths,
                                   const unsigned char **Binaries,
                                   cl_int *EachStatus, cl_int *Status) {
  if (!Count || !List || !Lengths || !Binaries)
    return Next.clCreateProgramWithBinary(Context, Count, List, Lengths,
                                          Binaries, EachStatus, Status);
  auto P = std::make_shared<Program>(Context, ArrayRef(List, Count));
  std::optional<Binary> Ours = readOurs(P->Devices, Lengths, Binaries);
  if (!Ours)
    return Program::attach(
        P, Next.clCreateProgramWithBinary(Context, Count, List, Lengths,
                                          Binaries, EachStatus, Status));

  P->State.Result = P->Loaded = std::make_shared<Binary>(std::move(*Ours));
  const std::string &Code = P->Loaded->Linked.Code;
  P->IsOurs = P->IsStandIn = Code.empty();
  if (!P->IsStandIn)
    return Program::attach(
        P, createFromCode(Context, P->Devices, Code, EachStatus, Status));
  std::fill_n(EachStatus, EachStatus ? Count : 0, CL_SUCCESS);
  return Program::attach(P, createStandIn(Context, Status));
}

static cl_int getProgramInfo(cl_program Handle, cl_program_info Name,
                             size_t Room, void *Value, size_t *Size) {
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P)
    return Next.clGetProgramInfo(Handle, Name, Room, Value, Size);

  std::lock_guard Guard(P->Lock);
  Answer Out(Room, Value, Size);
  const Binary *Ours = P->State.Result.get();
  switch (Name) {
  case CL_PROGRAM_NUM_KERNELS:
  case CL_PROGRAM_KERNEL_NAMES:
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
    if (P->IsOurs)
      return P->Code
                 ? Next.clGetProgramInfo(P->Code.get(), Name, Room, Value, Size)
                 : CL_INVALID_PROGRAM_EXECUTABLE;
    break;
  case CL_PROGRAM_BINARY_SIZES:
    if (Ours)
      return Out.array<size_t>(
          std::vector(P->Devices.size(), Ours->write().size()));
    break;
  case CL_PROGRAM_BINARIES:
    if (Ours)
      return Out.binaries(P->Devices.size(), Ours->write());
    break;
  case CL_PROGRAM_SOURCE:
    if (P->IsStandIn)
      return Out.text("");
    break;
  case CL_PROGRAM_NUM_DEVICES:
    return Out.value<cl_uint>(P->Devices.size());
  case CL_PROGRAM_DEVICES:
    return Out.array<cl_device_id>(P->Devices);
  default:
    break;
  }
  return Next.clGetProgramInfo(Handle, Name, Room, Value, Size);
}

static cl_int getBuildInfo(cl_program Handle, cl_device_id Device,
                           cl_program_build_info Name, size_t Room, void *Value,
                           size_t *Size) {
  std::shared_ptr<Program> P = Programs::find(Handle);
  if (!P || !is_contained(P->Devices, Device))
    return Next.clGetProgramBuildInfo(Handle, Device, Name, Room, Value, Size);

  std::lock_guard Guard(P->Lock);
  Answer Out(Room, Value, Size);
  if (P->IsOurs && Name != CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE)
    return answerBuildQuery(P->State, Name, Out);
  if (Name == CL_PROGRAM_BUILD_LOG && !P->State.Log.empty())
    return Out.text(askText(Next.clGetProgramBuildInfo, Handle, Device, Name) +
                    P->State.Log);
  return Next.clGetProgramBuildInfo(P->Code ? P->Code.get() : Handle, Device,
                                    Name, Room, Value, Size);
}

void layer::interceptPrograms(cl_icd_dispatch &Table) {
  Table.clCreateProgramWithSource = createWithSource;
  Table.clCreateProgramWithIL = createWithIL;
  Table.clCreateProgramWithBinary = createWithBinary;
  Table.clSetProgramSpecializationConstant = setSpecializationConstant;
  Table.clGetProgramInfo = getProgramInfo;
  Table.clGetProgramBuildInfo = getBuildInfo;
  Table.clRetainProgram = [](cl_program Handle) {
    Programs::retain(Handle);
    return Next.clRetainProgram(Handle);
  };
  Table.clReleaseProgram = [](cl_program Handle) {
    Programs::release(Handle);
    return Next.clReleaseProgram(Handle);
  };
}
