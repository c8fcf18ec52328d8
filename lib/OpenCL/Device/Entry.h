//===- Entry.h - Makes C++ functions into OpenCL's calls ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_DEVICE_ENTRY_H
#define WAVELOWER_LIB_OPENCL_DEVICE_ENTRY_H

#include "OpenCL/Device/Objects.h"

namespace wavelower::opencl::device {

/// Holds the lock for one call, and then runs the callbacks that are due.
struct Session {
  Session();
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;
  ~Session();
};

/// What a call returns that reports its status through a last argument.
template <typename Handle> struct Created {
  Created(cl_int Problem) : Status(Problem) {}
  Created(Handle Value, cl_int Status = CL_SUCCESS)
      : Value(Value), Status(Status) {}
  Handle Value = nullptr;
  cl_int Status;
};

template <typename T> struct Passed {
  using As = T;
  static cl_int check(T) { return CL_SUCCESS; }
  static T convert(T Value) { return Value; }
};

template <typename T> struct Passed<T &> {
  using As = typename T::Handle;
  static cl_int check(As H) { return T::find(H) ? CL_SUCCESS : T::Invalid; }
  static T &convert(As H) { return *T::find(H); }
};

/// Entry<F>::call takes the lock and calls F. Where F takes a reference to an
/// object, that takes its handle, and refuses one that is not valid.
template <auto F> struct Entry;

template <typename Result, typename... Parameters, Result (*F)(Parameters...)>
struct Entry<F> {
  static Result call(typename Passed<Parameters>::As... Given) {
    Session Locked;
    for (cl_int Problem : {Passed<Parameters>::check(Given)...})
      if (Problem)
        return Problem;
    return F(Passed<Parameters>::convert(Given)...);
  }

  static auto create(typename Passed<Parameters>::As... Given, cl_int *Status) {
    Result Made = call(Given...);
    setStatus(Status, Made.Status);
    return Made.Value;
  }
};

/// The same for F(Object &, Name, Answer), as a clGet...Info call.
template <auto F> struct Query;

template <typename T, cl_int (*F)(T &, cl_uint, Answer)> struct Query<F> {
  static cl_int call(typename T::Handle H, cl_uint Name, size_t Room,
                     void *Value, size_t *Size) {
    return Entry<F>::call(H, Name, {Room, Value, Size});
  }
};

template <typename T> cl_int retainObject(T &Object) {
  Object.retain();
  return CL_SUCCESS;
}

template <typename T> cl_int releaseObject(T &Object) {
  return Object.release();
}

template <typename T>
cl_int callAtDestruction(T &Object,
                         void(CL_CALLBACK *Callback)(typename T::Handle,
                                                     void *),
                         void *Data) {
  if (!Callback)
    return CL_INVALID_VALUE;
  Object.AtDestruction.emplace_back(
      [=, Handle = Object.handle()] { Callback(Handle, Data); });
  return CL_SUCCESS;
}

/// Checks a list of devices, which may be absent.
cl_int checkDevices(cl_uint Count, const cl_device_id *List);

cl_int getPlatforms(cl_uint Room, cl_platform_id *Platforms, cl_uint *Count);

// Each puts its calls into the table.
void addBufferCalls(cl_icd_dispatch &Table);
void addCommandCalls(cl_icd_dispatch &Table);
void addKernelCalls(cl_icd_dispatch &Table);
void addLaunchCalls(cl_icd_dispatch &Table);
void addPlatformCalls(cl_icd_dispatch &Table);
void addProgramCalls(cl_icd_dispatch &Table);
void addTransferCalls(cl_icd_dispatch &Table);

} // namespace wavelower::opencl::device

#endif
