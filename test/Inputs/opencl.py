"""OpenCL's C interface through the real loader, with nothing that hides an error code."""

import ctypes
import os
import re
import struct
import unittest
from array import array
from pathlib import Path

library = ctypes.CDLL("libOpenCL.so.1")


class Constants:
    """CL.SUCCESS and the like, from the installed header."""

    def __init__(self):
        header = Path(os.environ["WAVELOWER_OPENCL_HEADERS"], "CL/cl.h").read_text()
        for name, value, shift in re.findall(
                r"#define CL_(\w+) +\(?(-?\d\w*)(?: << (\d+))?", header):
            setattr(self, name, int(value, 0) << int(shift or 0))


CL = Constants()


class Error(Exception):
    pass


def word(value):
    """A list is an array of sizes or handles, or else of strings."""
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, array):
        return ctypes.c_void_p(value.buffer_info()[0])
    if isinstance(value, (list, tuple)):
        kind = ctypes.c_uint64 if isinstance(value[0], int) else ctypes.c_char_p
        return (kind * len(value))(*(v.encode() if isinstance(v, str) else v for v in value))
    return ctypes.c_uint64(value) if isinstance(value, int) else value


def status(name, *arguments):
    return getattr(library, "cl" + name)(*map(word, arguments))


def call(name, *arguments):
    if code := status(name, *arguments):
        raise Error(code, name)


def try_create(name, *arguments):
    function = library["cl" + name]
    function.restype = ctypes.c_void_p
    code = ctypes.c_int(1)
    return function(*map(word, arguments), ctypes.byref(code)), code.value


def create(name, *arguments):
    handle, code = try_create(name, *arguments)
    if code:
        raise Error(code, name)
    return handle


def output(name, *arguments):
    """For a call whose last argument receives a handle."""
    handle = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(handle))
    return handle.value


def info(kind, *keys):
    size = output(f"Get{kind}Info", *keys, 0, None) or 0
    value = ctypes.create_string_buffer(size)
    call(f"Get{kind}Info", *keys, size, value, None)
    return value.raw


def number(kind, *keys):
    return int.from_bytes(info(kind, *keys), "little", signed=True)


def text(kind, *keys):
    return info(kind, *keys).rstrip(b"\0").decode()


class Local(int):
    """A kernel argument of so many bytes of local memory."""


class Case(unittest.TestCase):
    """Has a context and a queue on the first device of the first platform."""

    @classmethod
    def setUpClass(cls):
        found = array("Q", [0])
        call("GetPlatformIDs", 1, found, None)
        cls.platform = found[0]
        call("GetDeviceIDs", cls.platform, CL.DEVICE_TYPE_ALL, 1, found, None)
        cls.device = found[0]
        cls.context = create("CreateContext", None, 1, [cls.device], None, None)
        cls.queue = create("CreateCommandQueue", cls.context, cls.device, 0)

    def setUp(self):
        self.logged = 0
        self.log()

    def log(self):
        """What the layer has logged since the last look."""
        path = Path(os.environ.get("WAVELOWER_OPENCL_LOG", os.devnull))
        whole = path.read_text()
        new, self.logged = whole[self.logged:], len(whole)
        return new

    def source(self, code):
        return create("CreateProgramWithSource", self.context, 1, [code], None)

    def try_build(self, program, options=""):
        return status("BuildProgram", program, 0, None, options, None, None)

    def build_log(self, program):
        return text("ProgramBuild", program, self.device, CL.PROGRAM_BUILD_LOG)

    def build(self, program, options=""):
        program = self.source(program) if isinstance(program, (str, bytes)) else program
        self.assertEqual(self.try_build(program, options), 0, self.build_log(program))
        return program

    def kernel(self, program, options="", name="k"):
        if isinstance(program, (str, bytes)):
            program = self.build(program, options)
        return create("CreateKernel", program, name)

    def binary_of(self, program):
        binary = array("B", bytes(number("Program", program, CL.PROGRAM_BINARY_SIZES)))
        call("GetProgramInfo", program, CL.PROGRAM_BINARIES, 8, [binary.buffer_info()[0]], None)
        return binary.tobytes()

    def from_binary(self, binary):
        return create("CreateProgramWithBinary", self.context, 1, [self.device], [len(binary)],
                      [binary], None)

    def buffer(self, values, kind="i", flags=0):
        data = array(kind, values)
        return create("CreateBuffer", self.context, flags | CL.MEM_COPY_HOST_PTR,
                      len(data) * data.itemsize, data)

    def read(self, buffer, kind="i"):
        data = array(kind, bytes(number("MemObject", buffer, CL.MEM_SIZE)))
        call("EnqueueReadBuffer", self.queue, buffer, 1, 0, len(data) * data.itemsize, data,
             0, None, None)
        return data.tolist()

    def set_arguments(self, kernel, *arguments):
        """An integer is a handle, and bytes are a value."""
        for index, given in enumerate(arguments):
            if isinstance(given, Local):
                call("SetKernelArg", kernel, index, given, None)
            else:
                value = struct.pack("Q", given) if isinstance(given, int) else given
                call("SetKernelArg", kernel, index, len(value), value)

    def try_launch(self, kernel, size, group=None, offset=None, event=None):
        return status("EnqueueNDRangeKernel", self.queue, kernel, len(size), offset, size, group,
                      0, None, event)

    def launch(self, kernel, size, group, *arguments, offset=None):
        """Returns the status of the launch's event."""
        self.set_arguments(kernel, *arguments)
        event = array("Q", [0])
        self.assertEqual(self.try_launch(kernel, size, group, offset, event), 0)
        status("WaitForEvents", 1, event)
        ended = number("Event", event[0], CL.EVENT_COMMAND_EXECUTION_STATUS)
        call("ReleaseEvent", event[0])
        return ended

    def results(self, kernel, count, group=None, *arguments):
        """Runs a kernel whose first argument holds 0, 1, 2 and so on."""
        data = self.buffer(range(count))
        self.assertEqual(self.launch(kernel, [count], group and [group], data, *arguments), 0)
        values = self.read(data)
        call("ReleaseMemObject", data)
        return values
