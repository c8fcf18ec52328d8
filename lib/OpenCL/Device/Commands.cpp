//===- Commands.cpp - Queues and events -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/Entry.h"
#include <chrono>

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

using Events = std::vector<std::shared_ptr<Event>>;

void Event::setStatus(cl_int NewStatus) {
  Status = NewStatus;
  Times[std::max(Status, CL_COMPLETE)] =
      std::chrono::steady_clock::now().time_since_epoch() /
      std::chrono::nanoseconds(1);
  callDueCallbacks();
}

void Event::callDueCallbacks() {
  for (auto &[Awaited, Callback] : Callbacks)
    if (Status <= Awaited)
      // The event must outlast the callback, and be let go under the lock.
      callLater([Run = std::move(Callback), Self = share(),
                 Told = Status < 0 ? Status : Awaited]() mutable {
        Run(Told);
        Session Locked;
        Self.reset();
      });
  erase_if(Callbacks, [&](auto &Waiting) { return Status <= Waiting.first; });
}

static bool haveEnded(const Events &All) {
  return all_of(All, [](auto &E) { return E->hasEnded(); });
}

static cl_int statusAfter(const Events &All) {
  return any_of(All, [](auto &E) { return E->Status < 0; })
             ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
             : CL_SUCCESS;
}

/// The queues that have commands.
static std::vector<std::shared_ptr<Queue>> &busyQueues() {
  static auto *Busy = new std::vector<std::shared_ptr<Queue>>;
  return *Busy;
}

static void runReadyCommands() {
  for (std::vector<std::shared_ptr<Queue>> &Busy = busyQueues();;) {
    auto Ready = find_if(
        Busy, [](auto &Q) { return haveEnded(Q->Pending.front().After); });
    if (Ready == Busy.end())
      return;
    Queue::Command Next = std::move((*Ready)->Pending.front());
    (*Ready)->Pending.pop_front();
    if ((*Ready)->Pending.empty())
      Busy.erase(Ready);

    cl_int Status = statusAfter(Next.After);
    if (Status == CL_SUCCESS) {
      Next.Done->setStatus(CL_SUBMITTED);
      Next.Done->setStatus(CL_RUNNING);
      Status = Next.Action ? Next.Action() : CL_COMPLETE;
    }
    Next.Done->setStatus(Status);
  }
}

/// \p Invalid is the error for a handle that is no event.
static cl_int collect(ArrayRef<cl_event> Handles, const Context *Owner,
                      cl_int Invalid, Events &Found) {
  for (cl_event Handle : Handles) {
    Event *E = Event::find(Handle);
    if (!E)
      return Invalid;
    if (!Owner)
      Owner = E->Owner.get();
    if (E->Owner.get() != Owner)
      return CL_INVALID_CONTEXT;
    Found.push_back(E->share());
  }
  return CL_SUCCESS;
}

cl_int Queue::enqueue(cl_command_type Type, Ordering Order, Work Action,
                      bool Blocks) {
  if (!isList(Order.WaitCount, Order.WaitList))
    return CL_INVALID_EVENT_WAIT_LIST;
  Events After;
  if (cl_int Problem = collect({Order.WaitList, Order.WaitCount}, Owner.get(),
                               CL_INVALID_EVENT_WAIT_LIST, After))
    return Problem;

  std::shared_ptr<Event> Done = Event::create();
  Done->Owner = Owner;
  Done->In = share();
  Done->Type = Type;
  Done->setStatus(CL_QUEUED);
  if (Pending.empty())
    busyQueues().push_back(share());
  Pending.push_back({Done, std::move(After), std::move(Action)});
  runReadyCommands();
  if (Blocks)
    waitUntil([&] { return Done->hasEnded(); });
  if (Blocks && Done->Status < 0)
    return Done->Status;
  if (Order.Result)
    *Order.Result = Done->retain();
  return CL_SUCCESS;
}

static Created<cl_command_queue>
createQueue(Context &C, GPU &, cl_command_queue_properties Properties) {
  constexpr cl_command_queue_properties Unsupported =
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE |
      CL_QUEUE_ON_DEVICE_DEFAULT;
  if (Properties & ~(Unsupported | CL_QUEUE_PROFILING_ENABLE))
    return CL_INVALID_VALUE;
  if (Properties & Unsupported)
    return CL_INVALID_QUEUE_PROPERTIES;
  std::shared_ptr<Queue> Q = Queue::create();
  Q->Owner = C.share();
  Q->Properties = Properties;
  return Q->retain();
}

static Created<cl_command_queue>
createQueueFromList(Context &C, GPU &G, const cl_queue_properties *List) {
  cl_command_queue_properties Properties = 0;
  const cl_queue_properties *End = List;
  for (; End && *End; End += 2)
    if (End[0] == CL_QUEUE_PROPERTIES)
      Properties = End[1];
    else
      return End[0] == CL_QUEUE_SIZE ? CL_INVALID_QUEUE_PROPERTIES
                                     : CL_INVALID_VALUE;
  Created<cl_command_queue> Made = createQueue(C, G, Properties);
  if (Made.Value && List)
    Queue::find(Made.Value)->PropertyList.assign(List, End + 1);
  return Made;
}

static cl_int getQueueInfo(Queue &Q, cl_command_queue_info Name, Answer Out) {
  switch (Name) {
  case CL_QUEUE_CONTEXT:
    return Out.value<cl_context>(Q.Owner->handle());
  case CL_QUEUE_DEVICE:
    return Out.value<cl_device_id>(GPU::get()->handle());
  case CL_QUEUE_REFERENCE_COUNT:
    return Out.value<cl_uint>(Q.referenceCount());
  case CL_QUEUE_PROPERTIES:
    return Out.value<cl_command_queue_properties>(Q.Properties);
  case CL_QUEUE_PROPERTIES_ARRAY:
    return Out.array<cl_queue_properties>(Q.PropertyList);
  case CL_QUEUE_DEVICE_DEFAULT:
    return Out.value<cl_command_queue>(nullptr);
  case CL_QUEUE_SIZE:
    return CL_INVALID_COMMAND_QUEUE;
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int flush(Queue &) { return CL_SUCCESS; }

static cl_int finish(Queue &Q) {
  return Q.enqueue(CL_COMMAND_MARKER, {}, nullptr, /*Blocks=*/true);
}

/// In a queue that keeps its order, a barrier is a marker.
template <cl_command_type Type>
static cl_int enqueueMarker(Queue &Q, cl_uint Count, const cl_event *List,
                            cl_event *Result) {
  return Q.enqueue(Type, {Count, List, Result});
}

static cl_int enqueueOldMarker(Queue &Q, cl_event *Result) {
  return Result ? Q.enqueue(CL_COMMAND_MARKER, {0, nullptr, Result})
                : CL_INVALID_VALUE;
}

static cl_int enqueueWait(Queue &Q, cl_uint Count, const cl_event *List) {
  if (!Count || !List)
    return CL_INVALID_VALUE;
  cl_int Status = Q.enqueue(CL_COMMAND_BARRIER, {Count, List, nullptr});
  return Status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : Status;
}

static cl_int waitForEvents(cl_uint Count, const cl_event *List) {
  if (!Count || !List)
    return CL_INVALID_VALUE;
  Events Awaited;
  if (cl_int Problem =
          collect({List, Count}, nullptr, CL_INVALID_EVENT, Awaited))
    return Problem;
  waitUntil([&] { return haveEnded(Awaited); });
  return statusAfter(Awaited);
}

static Created<cl_event> createUserEvent(Context &C) {
  std::shared_ptr<Event> E = Event::create();
  E->Owner = C.share();
  return E->retain();
}

static cl_int setUserEvent(Event &E, cl_int Status) {
  if (E.In)
    return CL_INVALID_EVENT;
  if (Status > CL_COMPLETE)
    return CL_INVALID_VALUE;
  if (E.hasEnded())
    return CL_INVALID_OPERATION;
  E.setStatus(Status);
  runReadyCommands();
  return CL_SUCCESS;
}

static cl_int addCallback(Event &E, cl_int Awaited,
                          void(CL_CALLBACK *Callback)(cl_event, cl_int, void *),
                          void *Data) {
  if (!Callback || Awaited < CL_COMPLETE || Awaited > CL_SUBMITTED)
    return CL_INVALID_VALUE;
  E.Callbacks.emplace_back(Awaited, [=, Handle = E.handle()](cl_int Told) {
    Callback(Handle, Told, Data);
  });
  E.callDueCallbacks();
  return CL_SUCCESS;
}

static cl_int getEventInfo(Event &E, cl_event_info Name, Answer Out) {
  switch (Name) {
  case CL_EVENT_COMMAND_QUEUE:
    return Out.value<cl_command_queue>(E.In ? E.In->handle() : nullptr);
  case CL_EVENT_CONTEXT:
    return Out.value<cl_context>(E.Owner->handle());
  case CL_EVENT_COMMAND_TYPE:
    return Out.value<cl_command_type>(E.Type);
  case CL_EVENT_COMMAND_EXECUTION_STATUS:
    return Out.value<cl_int>(E.Status);
  case CL_EVENT_REFERENCE_COUNT:
    return Out.value<cl_uint>(E.referenceCount());
  default:
    return CL_INVALID_VALUE;
  }
}

static cl_int getProfile(Event &E, cl_profiling_info Name, Answer Out) {
  if (!E.In || !(E.In->Properties & CL_QUEUE_PROFILING_ENABLE) ||
      E.Status != CL_COMPLETE)
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  for (auto [Moment, Status] : {std::pair<cl_profiling_info, cl_int>{
                                    CL_PROFILING_COMMAND_QUEUED, CL_QUEUED},
                                {CL_PROFILING_COMMAND_SUBMIT, CL_SUBMITTED},
                                {CL_PROFILING_COMMAND_START, CL_RUNNING},
                                {CL_PROFILING_COMMAND_END, CL_COMPLETE},
                                {CL_PROFILING_COMMAND_COMPLETE, CL_COMPLETE}})
    if (Name == Moment)
      return Out.value<cl_ulong>(E.Times[Status]);
  return CL_INVALID_VALUE;
}

void device::addCommandCalls(cl_icd_dispatch &T) {
  T.clCreateCommandQueue = Entry<createQueue>::create;
  T.clCreateCommandQueueWithProperties = Entry<createQueueFromList>::create;
  T.clGetCommandQueueInfo = Query<getQueueInfo>::call;
  T.clRetainCommandQueue = Entry<retainObject<Queue>>::call;
  T.clReleaseCommandQueue = Entry<releaseObject<Queue>>::call;
  T.clFlush = T.clEnqueueBarrier = Entry<flush>::call;
  T.clFinish = Entry<finish>::call;
  T.clEnqueueMarker = Entry<enqueueOldMarker>::call;
  T.clEnqueueWaitForEvents = Entry<enqueueWait>::call;
  T.clEnqueueMarkerWithWaitList = Entry<enqueueMarker<CL_COMMAND_MARKER>>::call;
  T.clEnqueueBarrierWithWaitList =
      Entry<enqueueMarker<CL_COMMAND_BARRIER>>::call;
  T.clWaitForEvents = Entry<waitForEvents>::call;
  T.clCreateUserEvent = Entry<createUserEvent>::create;
  T.clSetUserEventStatus = Entry<setUserEvent>::call;
  T.clSetEventCallback = Entry<addCallback>::call;
  T.clGetEventInfo = Query<getEventInfo>::call;
  T.clGetEventProfilingInfo = Query<getProfile>::call;
  T.clRetainEvent = Entry<retainObject<Event>>::call;
  T.clReleaseEvent = Entry<releaseObject<Event>>::call;
}
