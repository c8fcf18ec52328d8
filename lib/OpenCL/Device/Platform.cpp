//===- Platform.cpp - The platform, its device, and contexts --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/SPIRVInput.h"
#include "OpenCL/Device/Entry.h"
#include "OpenCL/Settings.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

constexpr StringLiteral Vendor = "WaveLower";
constexpr StringLiteral Version = "OpenCL 3.0 WaveLower " WAVELOWER_VERSION;
constexpr cl_version NumericVersion = CL_MAKE_VERSION(3, 0, 0);
constexpr size_t MaxVariableBytes = 1 << 24;

Platform &Platform::get() {
  static Platform *Only = find(create()->retain());
  return *Only;
}

static GPU *createGPU() {
  std::string Chip = sys::Process::GetEnv(variable::Chip).value_or("");
  std::optional<unsigned> Generation = sim::generationOf(Chip);
  if (!Generation)
    return nullptr;
  GPU *G = GPU::find(GPU::create()->retain());
  G->For.Chip = Chip;
  G->For.MaxVariableBytes = MaxVariableBytes;
  G->For.Features = {"cl_khr_byte_addressable_store",
                     "cl_khr_fp16",
                     "cl_khr_fp64",
                     "cl_khr_icd",
                     "__opencl_c_fp64",
                     "__opencl_c_int64",
                     "__opencl_c_program_scope_global_variables"};
  for (StringRef Name : loweredFeatures())
    G->For.Features.emplace_back(Name);
  G->WaveSize = *Generation >= 10 ? 32 : 64;
  G->Options.Seed = numberFromEnvironment(variable::Seed, 0);
  G->Options.MaxSteps =
      numberFromEnvironment(variable::MaxSteps, G->Options.MaxSteps);
  G->Options.CheckRaces = numberFromEnvironment(variable::RaceCheck, 1);
  // The application may need its own, as a Java runtime does.
  G->Options.MayHandleSignals = false;
  return G;
}

GPU *GPU::get() {
  static GPU *Only = createGPU();
  return Only;
}

template <typename Handle>
static cl_int listOne(Handle Only, cl_uint Room, Handle *List, cl_uint *Count) {
  if ((List && !Room) || (!List && !Count))
    return CL_INVALID_VALUE;
  if (List)
    *List = Only;
  if (Count)
    *Count = 1;
  return CL_SUCCESS;
}

cl_int device::getPlatforms(cl_uint Room, cl_platform_id *Platforms,
                            cl_uint *Count) {
  return listOne(Platform::get().handle(), Room, Platforms, Count);
}

static cl_int checkType(cl_device_type Type) {
  constexpr cl_device_type Ours = CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT;
  constexpr cl_device_type Others =
      CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  if (Type != CL_DEVICE_TYPE_ALL && (!Type || Type & ~(Ours | Others)))
    return CL_INVALID_DEVICE_TYPE;
  return Type & Ours && GPU::get() ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int getDevices(Platform &, cl_device_type Type, cl_uint Room,
                         cl_device_id *Devices, cl_uint *Count) {
  if (Count)
    *Count = 0;
  if (cl_int Problem = checkType(Type))
    return Problem;
  return listOne(GPU::get()->handle(), Room, Devices, Count);
}

cl_int device::checkDevices(cl_uint Count, const cl_device_id *List) {
  if (!isList(Count, List))
    return CL_INVALID_VALUE;
  return all_of(ArrayRef(List, Count), GPU::find) ? CL_SUCCESS
                                                  : CL_INVALID_DEVICE;
}

static cl_int getPlatformInfo(Platform &, cl_platform_info Name, Answer Out) {
  switch (Name) {
  case CL_PLATFORM_PROFILE:
    return Out.text("FULL_PROFILE");
  case CL_PLATFORM_VERSION:
    return Out.text(Version);
  case CL_PLATFORM_NUMERIC_VERSION:
    return Out.value<cl_version>(NumericVersion);
  case CL_PLATFORM_NAME:
    return Out.text("WaveLower simulator");
  case CL_PLATFORM_VENDOR:
  case CL_PLATFORM_ICD_SUFFIX_KHR:
    return Out.text(Vendor);
  case CL_PLATFORM_EXTENSIONS:
    return Out.text("cl_khr_icd");
  case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
    return Out.value<cl_name_version>(withVersion("cl_khr_icd"));
  case CL_PLATFORM_HOST_TIMER_RESOLUTION:
    return Out.value<cl_ulong>(0);
  default:
    return CL_INVALID_VALUE;
  }
}

template <typename T> using Facts = std::pair<cl_device_info, T>[];

constexpr cl_device_fp_config FullIEEE =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
    CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;

constexpr Facts<cl_uint> Words = {
    {CL_DEVICE_VENDOR_ID, 0x1002},
    {CL_DEVICE_NUMERIC_VERSION, NumericVersion},
    {CL_DEVICE_MAX_COMPUTE_UNITS, 4},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, 1},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3},
    {CL_DEVICE_ADDRESS_BITS, 64},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8 * GPU::BufferAlignment},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, GPU::BufferAlignment},
    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE},
    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 64},
    {CL_DEVICE_MAX_CONSTANT_ARGS, 8},
    {CL_DEVICE_LOCAL_MEM_TYPE, CL_LOCAL},
    {CL_DEVICE_REFERENCE_COUNT, 1},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, 4},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, 4},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, 2},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, 2}};

constexpr Facts<cl_ulong> LongWords = {
    {CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, GPU::MaxGroupSize},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, GPU::MaxBufferBytes},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, GPU::MaxBufferBytes},
    {CL_DEVICE_GLOBAL_MEM_SIZE, 4 * GPU::MaxBufferBytes},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 16 << 10},
    {CL_DEVICE_LOCAL_MEM_SIZE, GPU::LocalBytes},
    {CL_DEVICE_MAX_PARAMETER_SIZE, 1024},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, MaxVariableBytes},
    {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, MaxVariableBytes},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, GPU::PrintfBytes},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, 1},
    {CL_DEVICE_HALF_FP_CONFIG, FullIEEE},
    {CL_DEVICE_SINGLE_FP_CONFIG,
     FullIEEE | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
    {CL_DEVICE_DOUBLE_FP_CONFIG, FullIEEE},
    {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL},
    {CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_PROFILING_ENABLE}};
static_assert(sizeof(size_t) == sizeof(cl_ulong), "sizes are among those");

constexpr cl_device_info WordsOfOne[] = {
    CL_DEVICE_AVAILABLE,
    CL_DEVICE_COMPILER_AVAILABLE,
    CL_DEVICE_LINKER_AVAILABLE,
    CL_DEVICE_ENDIAN_LITTLE,
    CL_DEVICE_PREFERRED_INTEROP_USER_SYNC,
    CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
    CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE};

constexpr cl_device_info WordsOfZero[] = {
    CL_DEVICE_IMAGE_SUPPORT,
    CL_DEVICE_MAX_READ_IMAGE_ARGS,
    CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
    CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
    CL_DEVICE_MAX_SAMPLERS,
    CL_DEVICE_IMAGE_PITCH_ALIGNMENT,
    CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT,
    CL_DEVICE_ERROR_CORRECTION_SUPPORT,
    CL_DEVICE_HOST_UNIFIED_MEMORY,
    CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
    CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
    CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE,
    CL_DEVICE_MAX_ON_DEVICE_QUEUES,
    CL_DEVICE_MAX_ON_DEVICE_EVENTS,
    CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
    CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
    CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT};

constexpr cl_device_info LongWordsOfZero[] = {
    CL_DEVICE_IMAGE2D_MAX_WIDTH,          CL_DEVICE_IMAGE2D_MAX_HEIGHT,
    CL_DEVICE_IMAGE3D_MAX_WIDTH,          CL_DEVICE_IMAGE3D_MAX_HEIGHT,
    CL_DEVICE_IMAGE3D_MAX_DEPTH,          CL_DEVICE_IMAGE_MAX_BUFFER_SIZE,
    CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,       CL_DEVICE_PARENT_DEVICE,
    CL_DEVICE_PARTITION_PROPERTIES,       CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
    CL_DEVICE_SVM_CAPABILITIES,           CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES,
    CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES};

constexpr Facts<StringLiteral> Texts = {
    {CL_DEVICE_VENDOR, Vendor},
    {CL_DEVICE_VERSION, Version},
    {CL_DRIVER_VERSION, WAVELOWER_VERSION},
    {CL_DEVICE_PROFILE, "FULL_PROFILE"},
    {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 "},
    {CL_DEVICE_BUILT_IN_KERNELS, ""},
    // What a device says that has not passed the conformance tests.
    {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"}};

static std::optional<cl_int> answerFromTables(cl_device_info Name, Answer Out) {
  for (auto [Key, Value] : Words)
    if (Key == Name)
      return Out.value<cl_uint>(Value);
  for (auto [Key, Value] : LongWords)
    if (Key == Name)
      return Out.value<cl_ulong>(Value);
  for (auto [Key, Value] : Texts)
    if (Key == Name)
      return Out.text(Value);
  if (is_contained(WordsOfOne, Name) || is_contained(WordsOfZero, Name))
    return Out.value<cl_uint>(is_contained(WordsOfOne, Name));
  if (is_contained(LongWordsOfZero, Name))
    return Out.value<cl_ulong>(0);
  return std::nullopt;
}

static cl_int getDeviceInfo(GPU &G, cl_device_info Name, Answer Out) {
  static const bool ReadsSPIRV =
      !errorToBool(cc::Translator::find().takeError());
  switch (Name) {
  case CL_DEVICE_NAME:
    return Out.text(G.For.Chip);
  case CL_DEVICE_PLATFORM:
    return Out.value<cl_platform_id>(Platform::get().handle());
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return Out.array<size_t>(std::vector(3, GPU::MaxGroupSize));
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return Out.value<size_t>(G.WaveSize);
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    return Out.array<cl_name_version>({{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                       {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                       {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                       {NumericVersion, "OpenCL C"}});
  case CL_DEVICE_IL_VERSION:
    return Out.text(ReadsSPIRV ? "SPIR-V_1.2" : "");
  case CL_DEVICE_ILS_WITH_VERSION:
    return ReadsSPIRV ? Out.value<cl_name_version>(
                            {CL_MAKE_VERSION(1, 2, 0), "SPIR-V"})
                      : Out.bytes("");
  case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
  case CL_DEVICE_PARTITION_TYPE:
    return Out.bytes("");
  default:
    if (std::optional<cl_int> Status = answerFromTables(Name, Out))
      return *Status;
    return answerFeatureQuery(map_to_vector<0>(G.For.Features, withVersion),
                              GPU::MaxGroupSize / G.WaveSize, Name, Out)
        .value_or(CL_INVALID_VALUE);
  }
}

void Context::complain(const Twine &Text) {
  fputs(("wavelower-opencl: error: " + Text + "\n").str().c_str(), stderr);
  if (Notify)
    callLater([Notify = Notify, Data = NotifyData, Text = Text.str()] {
      Notify(Text.c_str(), nullptr, 0, Data);
    });
}

static Created<cl_context>
createContextOfType(const cl_context_properties *Given, cl_device_type Type,
                    Context::Callback Notify, void *Data) {
  if (!Notify && Data)
    return CL_INVALID_VALUE;
  if (cl_int Problem = checkType(Type))
    return Problem;
  std::shared_ptr<Context> C = Context::create();
  SmallVector<cl_context_properties, 2> Unused = {CL_CONTEXT_PLATFORM,
                                                  CL_CONTEXT_INTEROP_USER_SYNC};
  for (; Given && *Given; Given += 2) {
    if (!is_contained(Unused, Given[0]) ||
        (Given[0] == CL_CONTEXT_INTEROP_USER_SYNC && Given[1] & ~CL_TRUE))
      return CL_INVALID_PROPERTY;
    erase(Unused, Given[0]);
    if (Given[0] == CL_CONTEXT_PLATFORM &&
        Given[1] !=
            reinterpret_cast<cl_context_properties>(Platform::get().handle()))
      return CL_INVALID_PLATFORM;
    append_range(C->Properties, ArrayRef(Given, 2));
  }
  if (Given)
    C->Properties.push_back(0);
  C->Notify = Notify;
  C->NotifyData = Data;
  return C->retain();
}

static Created<cl_context>
createContext(const cl_context_properties *Properties, cl_uint Count,
              const cl_device_id *Devices, Context::Callback Notify,
              void *Data) {
  if (cl_int Problem = Count ? checkDevices(Count, Devices) : CL_INVALID_VALUE)
    return Problem;
  return createContextOfType(Properties, CL_DEVICE_TYPE_GPU, Notify, Data);
}

static cl_int getContextInfo(Context &C, cl_context_info Name, Answer Out) {
  switch (Name) {
  case CL_CONTEXT_REFERENCE_COUNT:
    return Out.value<cl_uint>(C.referenceCount());
  case CL_CONTEXT_NUM_DEVICES:
    return Out.value<cl_uint>(1);
  case CL_CONTEXT_DEVICES:
    return Out.value<cl_device_id>(GPU::get()->handle());
  case CL_CONTEXT_PROPERTIES:
    return Out.array<cl_context_properties>(C.Properties);
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int getImageFormats(Context &, cl_mem_flags, cl_mem_object_type,
                              cl_uint Room, cl_image_format *Formats,
                              cl_uint *Count) {
  if (Count)
    *Count = 0;
  return Formats && !Room ? CL_INVALID_VALUE : CL_SUCCESS;
}

template <typename T> static cl_int doNothing(T &) { return CL_SUCCESS; }

void device::addPlatformCalls(cl_icd_dispatch &T) {
  T.clGetPlatformIDs = Entry<getPlatforms>::call;
  T.clGetPlatformInfo = Query<getPlatformInfo>::call;
  T.clUnloadPlatformCompiler = Entry<doNothing<Platform>>::call;
  T.clUnloadCompiler = [] { return CL_SUCCESS; };
  T.clGetDeviceIDs = Entry<getDevices>::call;
  T.clGetDeviceInfo = Query<getDeviceInfo>::call;
  T.clRetainDevice = T.clReleaseDevice = T.clRetainDeviceEXT =
      T.clReleaseDeviceEXT = Entry<doNothing<GPU>>::call;
  T.clCreateContext = Entry<createContext>::create;
  T.clCreateContextFromType = Entry<createContextOfType>::create;
  T.clGetContextInfo = Query<getContextInfo>::call;
  T.clRetainContext = Entry<retainObject<Context>>::call;
  T.clReleaseContext = Entry<releaseObject<Context>>::call;
  T.clSetContextDestructorCallback = Entry<callAtDestruction<Context>>::call;
  T.clGetSupportedImageFormats = Entry<getImageFormats>::call;
}
