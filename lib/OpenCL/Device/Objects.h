//===- Objects.h - The objects behind the device's handles ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_DEVICE_OBJECTS_H
#define WAVELOWER_LIB_OPENCL_DEVICE_OBJECTS_H

#include "OpenCL/Binary.h"
#include "OpenCL/Features.h"
#include "Sim/Device.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FunctionExtras.h"
#include <deque>

namespace wavelower::opencl::device {

// Every call holds one lock, which guards all of these objects.

extern cl_icd_dispatch Dispatch;

/// Runs \p Callback once the lock is released, so that it may call OpenCL.
void callLater(llvm::unique_function<void()> Callback);
/// Lets other threads make calls meanwhile.
void runUnlocked(llvm::function_ref<void()> Work);
void waitUntil(llvm::function_ref<bool()> IsDone);

/// The loader expects this at the address that a handle holds.
struct Dispatched {
  const cl_icd_dispatch *Table = &Dispatch;
};

/// Lives while the application has a reference or another object has one.
/// Handles are looked up, so a stale or wrong one gets the error \p Code.
template <typename T, typename HandleType, cl_int Code>
class Object : public Dispatched {
public:
  using Handle = HandleType;
  static constexpr cl_int Invalid = Code;

  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;
  ~Object() {
    live().erase(handle());
    for (llvm::unique_function<void()> &Callback : llvm::reverse(AtDestruction))
      callLater(std::move(Callback));
  }

  /// The application has no reference until retain().
  static std::shared_ptr<T> create() {
    auto New = std::make_shared<T>();
    live()[New->handle()] = New;
    return New;
  }
  static T *find(Handle H) { return live().lookup(H).lock().get(); }

  Handle handle() {
    return reinterpret_cast<Handle>(static_cast<Dispatched *>(this));
  }
  std::shared_ptr<T> share() { return live().lookup(handle()).lock(); }
  cl_uint referenceCount() { return Held.size(); }

  Handle retain() {
    Held.push_back(share());
    return handle();
  }
  cl_int release() {
    if (Held.empty())
      return Invalid;
    std::shared_ptr<T> PerhapsLast = Held.pop_back_val();
    return CL_SUCCESS;
  }

  std::vector<llvm::unique_function<void()>> AtDestruction;

private:
  friend T;
  Object() = default;

  /// Never destroyed: applications call OpenCL from their own destructors.
  static auto &live() {
    static auto *All = new llvm::DenseMap<Handle, std::weak_ptr<T>>;
    return *All;
  }

  /// The application's references.
  llvm::SmallVector<std::shared_ptr<T>, 1> Held;
};

struct Platform : Object<Platform, cl_platform_id, CL_INVALID_PLATFORM> {
  Platform() = default;
  static Platform &get();
};

struct GPU : Object<GPU, cl_device_id, CL_INVALID_DEVICE> {
  GPU() = default;
  /// Null if the environment names no chip that can be simulated.
  static GPU *get();

  /// As ROCm has them.
  static constexpr size_t MaxGroupSize = 256, LocalBytes = 64 << 10;
  static constexpr size_t MaxBufferBytes = 1 << 30, BufferAlignment = 128;
  static constexpr size_t PrintfBytes = 1 << 20;

  Target For;
  unsigned WaveSize = 64;
  sim::Device Simulator;
  sim::Options Options;
};

struct Context : Object<Context, cl_context, CL_INVALID_CONTEXT> {
  Context() = default;
  using Callback = void(CL_CALLBACK *)(const char *, const void *, size_t,
                                       void *);

  /// Tells the user, and the application if it asked to be told.
  void complain(const llvm::Twine &Text);

  std::vector<cl_context_properties> Properties;
  Callback Notify = nullptr;
  void *NotifyData = nullptr;
};

/// Or a pipe, or part of another buffer.
struct Buffer : Object<Buffer, cl_mem, CL_INVALID_MEM_OBJECT> {
  Buffer() = default;
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer();

  std::shared_ptr<Context> Owner;
  std::shared_ptr<Buffer> Parent;
  std::optional<PipeShape> Pipe;
  cl_mem_flags Flags = 0;
  bool WasGivenProperties = false;

  /// The host and the simulator share these.
  llvm::MutableArrayRef<uint8_t> Bytes;
  uint64_t Address = 0;
  std::unique_ptr<void, decltype(&free)> Storage{nullptr, free};
  std::vector<void *> Mappings;
};

struct Queue;

struct Event : Object<Event, cl_event, CL_INVALID_EVENT> {
  Event() = default;
  bool hasEnded() const { return Status <= CL_COMPLETE; }
  void setStatus(cl_int NewStatus);
  void callDueCallbacks();

  std::shared_ptr<Context> Owner;
  /// Null for a user event.
  std::shared_ptr<Queue> In;
  cl_command_type Type = CL_COMMAND_USER;
  cl_int Status = CL_SUBMITTED;
  /// When it reached each status.
  std::array<cl_ulong, CL_QUEUED + 1> Times = {};
  /// Each with the status that it waits for.
  std::vector<std::pair<cl_int, llvm::unique_function<void(cl_int)>>> Callbacks;
};

/// The last three arguments of a clEnqueue call.
struct Ordering {
  cl_uint WaitCount;
  const cl_event *WaitList;
  cl_event *Result;
};

/// A command runs inside the call that enqueues it, unless it waits for a user
/// event. Then it runs inside the call that sets that event.
struct Queue : Object<Queue, cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  Queue() = default;
  /// It returns the status for its event.
  using Work = llvm::unique_function<cl_int()>;

  cl_int enqueue(cl_command_type Type, Ordering Order, Work Action = nullptr,
                 bool Blocks = false);

  struct Command {
    std::shared_ptr<Event> Done;
    std::vector<std::shared_ptr<Event>> After;
    Work Action;
  };

  std::shared_ptr<Context> Owner;
  cl_command_queue_properties Properties = 0;
  std::vector<cl_queue_properties> PropertyList;
  std::deque<Command> Pending;
};

struct Program : Object<Program, cl_program, CL_INVALID_PROGRAM> {
  Program() = default;
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;
  ~Program() { unload(); }
  void unload();

  bool isBuilt() const {
    return State.Status == CL_BUILD_SUCCESS && State.Result->isExecutable();
  }
  llvm::ArrayRef<sim::Kernel> kernels() const {
    return Code ? llvm::ArrayRef(Code->Kernels) : llvm::ArrayRef<sim::Kernel>();
  }

  std::shared_ptr<Context> Owner;
  /// What it was created from: a job that lacks the options, or a binary.
  std::optional<Job> Source;
  std::shared_ptr<const Binary> Loaded;
  /// SPIR-V as it was before its specialisation constants were set.
  std::string GivenIL;

  BuildState State;
  /// Null until it is built, and if it has no kernel.
  const sim::CodeObject *Code = nullptr;
  unsigned KernelCount = 0;
};

struct Kernel : Object<Kernel, cl_kernel, CL_INVALID_KERNEL> {
  Kernel() = default;
  Kernel(const Kernel &) = delete;
  Kernel &operator=(const Kernel &) = delete;
  ~Kernel() { --From->KernelCount; }

  /// With the arguments that are set.
  uint64_t localBytes() const;

  struct Argument {
    const sim::Parameter *Wanted;
    std::optional<sim::Argument> Value;
    /// An argument does not keep its buffer alive.
    std::weak_ptr<Buffer> Memory;
  };

  std::shared_ptr<Program> From;
  const sim::Kernel *Code = nullptr;
  /// Null if the program came as a bare code object.
  const KernelInfo *Info = nullptr;
  std::vector<Argument> Arguments;
};

} // namespace wavelower::opencl::device

#endif
