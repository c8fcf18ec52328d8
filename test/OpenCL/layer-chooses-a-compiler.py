# The layer takes a program only if it gains, and the log says why.
# RUN: %fresh && %opencl --simulate=gfx90a -- %python %s
import os
import struct
import unittest
from array import array
from ctypes import CFUNCTYPE, c_void_p
from unittest import mock

from Inputs.kernels import CL2, COLLECTIVE, PLAIN, TREE, group_sums
from opencl import CL, Case, Local, call, create, number, status, text


class Choice(Case):
    def test_a_collective_is_taken(self):
        self.assertEqual(self.results(self.kernel(COLLECTIVE, CL2), 128, 64), group_sums(128, 64))
        self.assertRegex(self.log(), "built by WaveLower for .*improves work_group_reduce_add")

    def test_a_hand_written_tree_is_taken(self):
        got = self.results(self.kernel(TREE), 512, 256, Local(1024), struct.pack("i", 7))
        self.assertEqual(got, group_sums(512, 256, 7))
        self.assertIn("it improves local-memory network", self.log())

    def test_plain_code_is_left(self):
        self.assertEqual(self.results(self.kernel(PLAIN), 4, 2), [0, 2, 4, 6])
        self.assertIn("left to the vendor's compiler: it would gain nothing", self.log())

    def test_a_barrier_alone_is_no_gain(self):
        kernel = self.kernel("""kernel void k(global int *p) {
          local int row[256];
          row[get_local_id(0)] = p[get_local_id(0)];
          barrier(CLK_LOCAL_MEM_FENCE);
          p[get_local_id(0)] = row[255 - get_local_id(0)]; }""")
        self.assertEqual(self.results(kernel, 256, 256), list(range(255, -1, -1)))
        self.assertIn("it would gain nothing", self.log())

    def test_math_from_libclc_is_left(self):
        self.build(TREE.replace("sums[0]", "(int)pown((float)sums[0], extra)"))
        self.assertIn("left to the vendor's compiler: it calls pown", self.log())

    def test_what_we_lack_is_left(self):
        for change, reason in [(("p[get", 'printf("%d", *p); p[get', 1), "it uses printf"),
                               (("*p", "*p, sampler_t s"), "it uses images")]:
            self.try_build(self.source(COLLECTIVE.replace(*change)), CL2)
            self.assertIn(reason, self.log())

    def test_debugging_is_left(self):
        kernel = self.kernel(COLLECTIVE, CL2 + " -g -cl-opt-disable")
        self.assertEqual(self.results(kernel, 8, 4), group_sums(8, 4))
        self.assertIn("left to the vendor's compiler: it is built with -cl-opt-disable", self.log())

    def test_settings_for_the_vendors_compiler_are_respected(self):
        with mock.patch.dict(os.environ, GPU_ENABLE_WAVE32_MODE="0"):
            self.build(COLLECTIVE, CL2)
        self.assertIn("left to the vendor's compiler: GPU_ENABLE_WAVE32_MODE is set", self.log())

    def test_other_options_never_reach_clang(self):
        for option in ["-fplugin=x.so", "-o out", "@file", "-D@file", "other.cl", "-D"]:
            self.assertNotEqual(self.try_build(self.source(COLLECTIVE), f"{CL2} {option}"), 0)
            self.assertRegex(self.log(), "not one of OpenCL's options|needs a value")

    def test_options_are_text(self):
        kernel = self.kernel("""#define TEXT(x) #x
          #define LENGTH(x) (sizeof TEXT(x) - 1)
          kernel void k(global int *p) { *p = work_group_reduce_add((int)LENGTH(WORDS)); }""",
                             f"{CL2} -D 'WORDS=$(touch a); `touch b`'")
        self.assertEqual(self.results(kernel, 1, 1), [len("$(touch a); `touch b`")])
        self.assertFalse(os.path.exists("a") or os.path.exists("b"))

    def test_ordinary_variants_of_a_source(self):
        for code in [b"\xef\xbb\xbf" + COLLECTIVE.encode(), COLLECTIVE.replace("\n", "\r\n"),
                     b"// caf\xe9\n" + COLLECTIVE.encode()]:
            self.assertEqual(self.results(self.kernel(code, CL2), 4), group_sums(4, 4))
            self.assertIn("built by WaveLower", self.log())

    def test_the_program_sees_the_macros_of_the_device(self):
        kernel = self.kernel("""kernel void k(global int *p) {
          #if defined(cl_khr_fp64) && defined(cl_khr_subgroup_ballot) && __OPENCL_C_VERSION__ == 200
          #if !defined(cl_amd_media_ops) && !defined(cl_khr_mipmap_image)
            *p = work_group_reduce_add(__OPENCL_VERSION__);
          #endif
          #endif
          }""", CL2)
        self.assertEqual(self.results(kernel, 1, 1), [300])


class Errors(Case):
    def test_they_reach_the_build_log(self):
        program = self.source(COLLECTIVE.replace("= work", "= missing + work"))
        self.assertEqual(self.try_build(program, CL2), CL.BUILD_PROGRAM_FAILURE)
        self.assertRegex(self.build_log(program), ":3.*missing")
        self.assertEqual(number("ProgramBuild", program, self.device, CL.PROGRAM_BUILD_STATUS),
                         CL.BUILD_ERROR)
        self.assertEqual(status("CreateKernelsInProgram", program, 0, None, None),
                         CL.INVALID_PROGRAM_EXECUTABLE)

    def test_so_do_warnings(self):
        program = self.build("#warning take care" + COLLECTIVE, CL2)
        self.assertIn("program.cl:1:2: warning: take care", self.build_log(program))


class Handles(Case):
    def test_the_application_sees_its_own_program(self):
        program = self.build(TREE, "-DA=1")
        kernel = self.kernel(program)
        self.assertEqual(text("Program", program, CL.PROGRAM_KERNEL_NAMES), "k")
        self.assertEqual(text("ProgramBuild", program, self.device, CL.PROGRAM_BUILD_OPTIONS),
                         "-DA=1")
        call("ReleaseProgram", program)
        self.assertEqual(number("Kernel", kernel, CL.KERNEL_PROGRAM), program)
        self.assertEqual(text("Program", program, CL.PROGRAM_SOURCE), TREE)
        self.assertEqual([text("KernelArg", kernel, i, CL.KERNEL_ARG_NAME) for i in range(3)],
                         ["p", "sums", "extra"])
        self.assertEqual(number("KernelArg", kernel, 1, CL.KERNEL_ARG_ADDRESS_QUALIFIER),
                         CL.KERNEL_ARG_ADDRESS_LOCAL)

    def test_a_rebuild_may_change_hands(self):
        program = self.source(f"#ifdef SUM\n{COLLECTIVE}\n#else\n{PLAIN}\n#endif")
        for options, expected in [("-DSUM", [6] * 4), ("", [0, 2, 4, 6]), ("-DSUM", [6] * 4)]:
            kernel = self.kernel(self.build(program, f"{CL2} {options}"))
            self.assertEqual(self.results(kernel, 4, 4), expected)
            self.assertEqual(self.try_build(program), CL.INVALID_OPERATION)
            call("ReleaseKernel", kernel)

    def test_the_callback_sees_a_finished_build(self):
        seen = []

        @CFUNCTYPE(None, c_void_p, c_void_p)
        def built(handle, data):
            seen.append((handle, data, number("Program", handle, CL.PROGRAM_NUM_KERNELS)))

        program = self.source(COLLECTIVE)
        call("BuildProgram", program, 1, [self.device], CL2, built, 5)
        self.assertEqual(seen, [(program, 5, 1)])

    def test_everything_is_released(self):
        gone = []
        callback = CFUNCTYPE(None, c_void_p, c_void_p)(lambda handle, data: gone.append(handle))
        context = create("CreateContext", None, 1, [self.device], None, None)
        call("SetContextDestructorCallback", context, callback, None)
        queue = create("CreateCommandQueue", context, self.device, 0)
        program = self.build(create("CreateProgramWithSource", context, 1, [COLLECTIVE], None), CL2)
        kernel, data = array("Q", [0]), create("CreateBuffer", context, 0, 16, None)
        call("CreateKernelsInProgram", program, 1, kernel, None)
        self.set_arguments(kernel[0], data)
        call("EnqueueNDRangeKernel", queue, kernel[0], 1, None, [4], [4], 0, None, None)
        call("Finish", queue)
        for kind, handle in [("Context", context), ("CommandQueue", queue), ("Program", program),
                             ("MemObject", data), ("Kernel", kernel[0])]:
            self.assertEqual(gone, [])
            call("Release" + kind, handle)
        self.assertEqual(gone, [context])


unittest.main()
