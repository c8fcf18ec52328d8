//===- Entry.cpp - The lock, and the table of calls -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"
#include "llvm/ADT/StringSwitch.h"
#include <condition_variable>
#include <mutex>

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

cl_icd_dispatch device::Dispatch;

namespace {
struct Shared {
  std::mutex Lock;
  std::condition_variable_any CallEnded;
  std::vector<unique_function<void()>> Callbacks;
};
} // namespace

static Shared &shared() {
  static auto *Only = new Shared;
  return *Only;
}

Session::Session() { shared().Lock.lock(); }

Session::~Session() {
  auto Due = std::exchange(shared().Callbacks, {});
  shared().CallEnded.notify_all();
  shared().Lock.unlock();
  for (unique_function<void()> &Callback : Due)
    Callback();
}

void device::callLater(unique_function<void()> Callback) {
  shared().Callbacks.push_back(std::move(Callback));
}

void device::runUnlocked(function_ref<void()> Work) {
  shared().Lock.unlock();
  Work();
  shared().Lock.lock();
}

void device::waitUntil(function_ref<bool()> IsDone) {
  shared().CallEnded.wait(shared().Lock, IsDone);
}

template <cl_int Code, typename Result, typename... Parameters>
static void refuseOne(Result (*&Slot)(Parameters...)) {
  Slot = [](Parameters... Given) -> Result {
    using Last =
        std::tuple_element_t<sizeof...(Given) - 1, std::tuple<Parameters...>>;
    if constexpr (std::is_same_v<Last, cl_int *>)
      setStatus(std::get<sizeof...(Given) - 1>(std::tie(Given...)), Code);
    if constexpr (std::is_same_v<Result, cl_int>)
      return Code;
    else
      return Result();
  };
}

template <cl_int Code, typename... Slots> static void refuse(Slots &...Each) {
  (refuseOne<Code>(Each), ...);
}

/// With the codes that the specification has for a device without the feature.
static void addRefusals(cl_icd_dispatch &T) {
  refuse<CL_INVALID_OPERATION>(
      T.clCreateImage, T.clCreateImage2D, T.clCreateImage3D,
      T.clCreateImageWithProperties, T.clEnqueueReadImage,
      T.clEnqueueWriteImage, T.clEnqueueCopyImage, T.clEnqueueCopyImageToBuffer,
      T.clEnqueueCopyBufferToImage, T.clEnqueueMapImage, T.clEnqueueFillImage,
      T.clCreateSampler, T.clCreateSamplerWithProperties, T.clSVMAlloc,
      T.clSVMFree, T.clEnqueueSVMFree, T.clEnqueueSVMMemcpy,
      T.clEnqueueSVMMemFill, T.clEnqueueSVMMap, T.clEnqueueSVMUnmap,
      T.clEnqueueSVMMigrateMem, T.clSetKernelArgSVMPointer,
      T.clSetKernelExecInfo, T.clEnqueueNativeKernel,
      T.clSetDefaultDeviceCommandQueue, T.clSetProgramReleaseCallback,
      T.clGetDeviceAndHostTimer, T.clGetHostTimer, T.clSetCommandQueueProperty);
  refuse<CL_INVALID_MEM_OBJECT>(T.clGetImageInfo);
  refuse<CL_INVALID_SAMPLER>(T.clRetainSampler, T.clReleaseSampler,
                             T.clGetSamplerInfo);
  refuse<CL_INVALID_VALUE>(T.clCreateSubDevices, T.clCreateSubDevicesEXT,
                           T.clCreateProgramWithBuiltInKernels);
  // The loader exports these extensions whether a device has them or not.
  refuse<CL_INVALID_CONTEXT>(
      T.clCreateFromGLBuffer, T.clCreateFromGLTexture,
      T.clCreateFromGLTexture2D, T.clCreateFromGLTexture3D,
      T.clCreateFromGLRenderbuffer, T.clEnqueueAcquireGLObjects,
      T.clEnqueueReleaseGLObjects, T.clCreateEventFromGLsyncKHR,
      T.clCreateFromEGLImageKHR, T.clEnqueueAcquireEGLObjectsKHR,
      T.clEnqueueReleaseEGLObjectsKHR, T.clCreateEventFromEGLSyncKHR);
  refuse<CL_INVALID_GL_OBJECT>(T.clGetGLObjectInfo, T.clGetGLTextureInfo);
  refuse<CL_INVALID_OPERATION>(T.clGetGLContextInfoKHR);
}

static void *findExtensionFunction(const char *Name) {
  auto Address = [](auto *Function) {
    return reinterpret_cast<void *>(Function);
  };
  return StringSwitch<void *>(Name ? Name : "")
      .Case("clIcdGetPlatformIDsKHR", Address(Entry<getPlatforms>::call))
      .Case("clGetPlatformInfo", Address(Dispatch.clGetPlatformInfo))
      .Case("clGetKernelSubGroupInfoKHR",
            Address(Dispatch.clGetKernelSubGroupInfo))
      .Case("clCreateProgramWithILKHR", Address(Dispatch.clCreateProgramWithIL))
      .Default(nullptr);
}

static void fillTable() {
  for (auto Add :
       {addBufferCalls, addCommandCalls, addKernelCalls, addLaunchCalls,
        addPlatformCalls, addProgramCalls, addTransferCalls, addRefusals})
    Add(Dispatch);
  Dispatch.clGetExtensionFunctionAddress = findExtensionFunction;
  Dispatch.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id,
                                                         const char *Name) {
    return findExtensionFunction(Name);
  };
}

/// The loader starts here.
// NOLINTNEXTLINE(readability-identifier-naming): the header names the
// parameter.
void *clGetExtensionFunctionAddress(const char *Name) {
  static std::once_flag Filled;
  std::call_once(Filled, fillTable);
  return findExtensionFunction(Name);
}
