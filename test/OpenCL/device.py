# The simulated device's memory, queues and events, and its answers to bad calls.
# RUN: %fresh && %opencl --simulate=gfx1100 --no-layer -- %python %s 2> errors || cat errors
# RUN: FileCheck %s < errors
# CHECK-DAG: wavelower-opencl: error: kernel k: LDS race
# CHECK-DAG: wavelower-opencl: error: kernel k: out-of-bounds
# CHECK: {{^OK$}}
import ctypes
import re
import threading
import unittest
from array import array
from ctypes import CFUNCTYPE, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path

from Inputs.kernels import CL2, PLAIN
from opencl import CL, Case, Local, call, create, number, output, status, try_create


def caught_signals():
    mask = re.search(r"SigCgt:\s*(\w+)", Path("/proc/self/status").read_text())[1]
    return int(mask, 16) % 2**31  # The C library takes the next two for its threads.


CAUGHT_AT_START = caught_signals()


class Memory(Case):
    def part(self, whole, origin, size, flags=0):
        return try_create("CreateSubBuffer", whole, flags, CL.BUFFER_CREATE_TYPE_REGION,
                          [origin, size])

    def test_a_sub_buffer_keeps_and_shares_its_parent(self):
        whole = self.buffer(range(40))
        part, _ = self.part(whole, 128, 8)
        self.launch(self.kernel(PLAIN), [2], None, part)
        self.assertEqual(self.read(whole)[31:35], [31, 64, 66, 34])
        call("ReleaseMemObject", whole)
        self.assertEqual(self.read(part), [64, 66])

    def test_maps_and_host_memory(self):
        host = array("i", [1, 2, 3])
        data = create("CreateBuffer", self.context, CL.MEM_USE_HOST_PTR, 12, host)
        mapped = create("EnqueueMapBuffer", self.queue, data, 1, CL.MAP_WRITE, 4, 4, 0, None, None)
        c_int.from_address(mapped).value = 10
        for code in [0, CL.INVALID_VALUE]:
            self.assertEqual(
                status("EnqueueUnmapMemObject", self.queue, data, mapped, 0, None, None), code)
        self.launch(self.kernel(PLAIN), [3], None, data)
        self.assertEqual(self.read(data), [2, 20, 6])

    def test_fills_and_boxes(self):
        data = self.buffer(range(12), "B")
        call("EnqueueFillBuffer", self.queue, data, b"\x63\x62", 2, 8, 2, 0, None, None)
        for column, code in [(1, CL.MEM_COPY_OVERLAP), (2, 0)]:
            self.assertEqual(status("EnqueueCopyBufferRect", self.queue, data, data, [0, 1, 0],
                                    [column, 0, 0], [2, 2, 1], 4, 0, 4, 0, 0, None, None), code)
        self.assertEqual(self.read(data, "B"), [0, 1, 4, 5, 4, 5, 99, 98, 99, 98, 10, 11])

    def test_a_pipe_lasts_between_kernels(self):
        program = self.build("""
          kernel void put(write_only pipe int to) { int x = get_global_id(0); write_pipe(to, &x); }
          kernel void k(global int *p, read_only pipe int in) {
            int x = -1; read_pipe(in, &x); p[get_global_id(0)] = x; }""", CL2)
        pipe = create("CreatePipe", self.context, 0, 4, 6, None)
        self.assertEqual(number("Pipe", pipe, CL.PIPE_MAX_PACKETS), 6)
        self.launch(self.kernel(program, name="put"), [4], None, pipe)
        self.assertEqual(sorted(self.results(self.kernel(program), 5, 5, pipe)), [-1, 0, 1, 2, 3])

    def test_bad_creations(self):
        data, context = self.buffer(range(64), flags=CL.MEM_READ_ONLY), self.context
        for made, code in [
                (try_create("CreateBuffer", context, 0, 0, None), CL.INVALID_BUFFER_SIZE),
                (try_create("CreateBuffer", context, 0, 1 << 40, None), CL.INVALID_BUFFER_SIZE),
                (try_create("CreateBuffer", context, 0, 4, b"1234"), CL.INVALID_HOST_PTR),
                (try_create("CreateBuffer", context, 3, 4, None), CL.INVALID_VALUE),
                (try_create("CreateBuffer", data, 0, 4, None), CL.INVALID_CONTEXT),
                (self.part(data, 4, 4), CL.MISALIGNED_SUB_BUFFER_OFFSET),
                (self.part(data, 128, 2**64 - 64), CL.INVALID_VALUE),
                (self.part(data, 0, 4, CL.MEM_READ_WRITE), CL.INVALID_VALUE),
                (try_create("CreatePipe", context, 0, 4, 0, None), CL.INVALID_PIPE_SIZE),
                (try_create("CreatePipe", context, CL.MEM_READ_ONLY, 4, 4, None), CL.INVALID_VALUE),
                (try_create("CreateSampler", context, 0, 0, 0), CL.INVALID_OPERATION),
                (try_create("CreateCommandQueue", context, self.device, 1),
                 CL.INVALID_QUEUE_PROPERTIES)]:
            self.assertEqual(made, (None, code))

    def test_bad_reads(self):
        data, hidden = self.buffer([1]), self.buffer([1], flags=CL.MEM_HOST_NO_ACCESS)
        other = create("CreateContext", None, 1, [self.device], None, None)
        foreign = create("CreateBuffer", other, 0, 4, None)
        for buffer, offset, waits, code in [
                (data, 1, None, CL.INVALID_VALUE), (data, 2**64 - 2, None, CL.INVALID_VALUE),
                (hidden, 0, None, CL.INVALID_OPERATION), (foreign, 0, None, CL.INVALID_CONTEXT),
                (self.queue, 0, None, CL.INVALID_MEM_OBJECT),
                (data, 0, [data], CL.INVALID_EVENT_WAIT_LIST)]:
            self.assertEqual(status("EnqueueReadBuffer", self.queue, buffer, 1, offset, 4,
                                    array("i", [0]), len(waits or []), waits, None), code)


class Kernels(Case):
    def test_bad_arguments(self):
        kernel = self.kernel("kernel void k(global int *p, local int *l, short s) {}")
        for index, size, value, code in [
                (3, 8, None, CL.INVALID_ARG_INDEX), (0, 4, bytes(4), CL.INVALID_ARG_SIZE),
                (0, 8, [1234], CL.INVALID_MEM_OBJECT), (1, 4, bytes(4), CL.INVALID_ARG_VALUE),
                (1, 0, None, CL.INVALID_ARG_SIZE), (2, 4, bytes(4), CL.INVALID_ARG_SIZE),
                (2, 2, None, CL.INVALID_ARG_VALUE)]:
            self.assertEqual(status("SetKernelArg", kernel, index, size, value), code)
        self.set_arguments(kernel, 0, Local(1 << 33), bytes(2))
        self.assertEqual(self.try_launch(kernel, [1]), CL.OUT_OF_RESOURCES)
        self.assertEqual(self.try_launch(kernel, [1] * 4), CL.INVALID_WORK_DIMENSION)

    def test_a_fault_fails_its_event_and_says_why(self):
        told = []
        notify = CFUNCTYPE(None, c_char_p, c_void_p, c_size_t, c_void_p)(
            lambda message, *rest: told.append(message))
        self.context = create("CreateContext", None, 1, [self.device], notify, None)
        self.queue = create("CreateCommandQueue", self.context, self.device, 0)
        racy = "kernel void k(global int *p, local int *l) { l[get_local_id(0)] = *p; *p = l[*p]; }"
        self.assertLess(self.launch(self.kernel(racy), [64], [64], self.buffer([0]), Local(256)), 0)
        self.assertLess(self.launch(self.kernel(PLAIN), [2], None, self.buffer([0])), 0)
        self.assertRegex(b"|".join(told), b"(?s)LDS race.*\\|.*out-of-bounds")
        self.assertEqual(self.results(self.kernel(PLAIN), 2), [0, 2])

    def test_the_application_keeps_its_signals(self):
        self.assertEqual(self.results(self.kernel(PLAIN), 2), [0, 2])
        self.assertEqual(caught_signals(), CAUGHT_AT_START)

    def test_the_host_rounding_mode_does_not_reach_a_kernel(self):
        upward, libm = 0x800, ctypes.CDLL("libm.so.6")
        kernel, data = self.kernel("kernel void k(global float *p) { p[0] += p[1]; }"), \
            self.buffer([1, 2**-30], "f")
        libm.fesetround(upward)
        self.launch(kernel, [1], None, data)
        self.assertEqual(libm.fegetround(), upward)
        libm.fesetround(0)
        self.assertEqual(self.read(data, "f")[0], 1)


class Events(Case):
    def held_launch(self):
        gate, data = create("CreateUserEvent", self.context), self.buffer([21])
        kernel = self.kernel(PLAIN)
        self.set_arguments(kernel, data)
        done = output("EnqueueNDRangeKernel", self.queue, kernel, 1, None, [1], None, 1, [gate])
        self.set_arguments(kernel, 0)
        call("ReleaseKernel", kernel)
        return gate, done, data

    def test_a_user_event_holds_the_queue(self):
        gate, done, data = self.held_launch()
        seen = []
        callback = CFUNCTYPE(None, c_void_p, c_int, c_void_p)(lambda event, told, _: seen.append(
            (told, number("Event", event, CL.EVENT_COMMAND_TYPE))))
        call("SetEventCallback", done, CL.COMPLETE, callback, None)
        self.assertEqual(number("Event", done, CL.EVENT_COMMAND_EXECUTION_STATUS), CL.QUEUED)
        call("ReleaseEvent", done)
        opener = threading.Timer(0.05, call, ["SetUserEventStatus", gate, CL.COMPLETE])
        opener.start()
        self.assertEqual(self.read(data), [42])
        opener.join()
        self.assertEqual(seen, [(CL.COMPLETE, CL.COMMAND_NDRANGE_KERNEL)])
        self.assertEqual(status("SetUserEventStatus", gate, CL.COMPLETE), CL.INVALID_OPERATION)

    def test_a_failed_event_fails_what_waits_for_it(self):
        gate, done, data = self.held_launch()
        call("SetUserEventStatus", gate, -1)
        self.assertEqual(status("WaitForEvents", 1, [done]),
                         CL.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        self.assertEqual(self.read(data), [21])

    def test_profiling(self):
        queue = create("CreateCommandQueueWithProperties", self.context, self.device,
                       [CL.QUEUE_PROPERTIES, CL.QUEUE_PROFILING_ENABLE, 0])
        timed, untimed = (output("EnqueueMarkerWithWaitList", q, 0, None)
                          for q in [queue, self.queue])
        times = [number("EventProfiling", timed, CL.PROFILING_COMMAND_QUEUED + i) for i in range(5)]
        self.assertEqual(sorted(filter(None, times)), times)
        self.assertEqual(status("GetEventProfilingInfo", untimed, CL.PROFILING_COMMAND_END,
                                0, None, None), CL.PROFILING_INFO_NOT_AVAILABLE)


unittest.main()
