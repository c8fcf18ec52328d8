# Binaries, separate compiles and SPIR-V behave alike with and without the layer.
# REQUIRES: llvm-spirv
# RUN: %fresh
# RUN: clang-14 -cl-std=CL2.0 -target spir64 -c -emit-llvm %S/Inputs/constant.cl -o constant.bc
# RUN: llvm-spirv-15 constant.bc -o constant.spv
# RUN: wavelower-cc -mcpu=gfx90a %root/examples/pipe.cl -o pipe.hsaco
# RUN: %opencl --simulate=gfx90a -- %python %s
# RUN: FileCheck %s < log
# RUN: %opencl --simulate=gfx90a --no-layer -- %python %s
# CHECK-DAG: loaded from a binary that WaveLower built
# CHECK-DAG: compiled by both; the link will choose
# CHECK-DAG: it improves work_group_reduce_add
# CHECK-DAG: it improves work_group_reduce_max
# CHECK-DAG: it is the vendor's binary, or has specialisation constants
import struct
import unittest
from pathlib import Path

from Inputs.kernels import CL2, COLLECTIVE, PLAIN, group_sums
from opencl import CL, Case, call, create, info, number, status, try_create

CALLER = """#include "parts/total.h"
kernel void k(global int *p) { p[get_global_id(0)] = total(p[get_global_id(0)]); }"""
CALLEE = "int total(int x) { return work_group_reduce_add(x); }"


class Binaries(Case):
    def test_they_load_again(self):
        for code, expected in [(COLLECTIVE, group_sums(4, 2)), (PLAIN, [0, 2, 4, 6])]:
            binary = self.binary_of(self.build(code, CL2))
            again = self.build(self.from_binary(binary))
            self.assertEqual(self.results(self.kernel(again), 4, 2), expected)
            self.assertEqual(self.binary_of(again), binary)

    def test_a_damaged_description_leaves_the_code(self):
        binary = self.binary_of(self.build(COLLECTIVE, CL2))
        kernel = self.kernel(self.build(self.from_binary(binary[:-100])))
        self.assertEqual(self.results(kernel, 4, 2), group_sums(4, 2))

    def test_other_bytes_are_refused(self):
        for binary in [b"\x7fELF", Path("pipe.hsaco").read_bytes()[:500]]:
            self.assertEqual(try_create("CreateProgramWithBinary", self.context, 1, [self.device],
                                        [len(binary)], [binary], None), (None, CL.INVALID_BINARY))

    def test_the_driver_output_loads(self):
        program = self.build(self.from_binary(Path("pipe.hsaco").read_bytes()))
        self.assertEqual(number("Program", program, CL.PROGRAM_NUM_KERNELS), 2)


class Links(Case):
    def compile(self, code):
        program, header = self.source(code), self.source("int total(int);")
        call("CompileProgram", program, 0, None, CL2, 1, [header], ["parts/total.h"], None, None)
        return program

    def link(self, *inputs, options=""):
        return try_create("LinkProgram", self.context, 0, None, options, len(inputs), inputs,
                          None, None)

    def type_of(self, program):
        return number("ProgramBuild", program, self.device, CL.PROGRAM_BINARY_TYPE)

    def test_objects_and_libraries_through_binaries(self):
        library, _ = self.link(self.compile(CALLEE), options="-create-library")
        parts = [self.compile(CALLER), library]
        for inputs in [parts, [self.from_binary(self.binary_of(part)) for part in parts]]:
            self.assertEqual(list(map(self.type_of, inputs)),
                             [CL.PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                              CL.PROGRAM_BINARY_TYPE_LIBRARY])
            program, code = self.link(*inputs)
            self.assertEqual((code, self.type_of(program)), (0, CL.PROGRAM_BINARY_TYPE_EXECUTABLE))
            self.assertEqual(self.results(self.kernel(program), 16, 8), group_sums(16, 8))

    def test_a_link_that_gains_nothing(self):
        program, _ = self.link(self.compile(CALLER), self.compile("int total(int x) {return -x;}"))
        self.assertEqual(self.results(self.kernel(program), 3), [0, -1, -2])

    def test_missing_and_repeated_functions(self):
        for codes in [[CALLER], [CALLER, CALLEE, CALLEE]]:
            program, code = self.link(*map(self.compile, codes))
            self.assertEqual(code, CL.LINK_PROGRAM_FAILURE)
            self.assertIn("total", self.build_log(program))

    def test_an_object_has_no_kernels(self):
        self.assertEqual(try_create("CreateKernel", self.compile(CALLER), "k"),
                         (None, CL.INVALID_PROGRAM_EXECUTABLE))

    def test_a_header_stays_in_its_folder(self):
        program = self.source(PLAIN)
        self.assertEqual(status("CompileProgram", program, 0, None, "", 1, [program],
                                ["a/../../up.h"], None, None), CL.COMPILE_PROGRAM_FAILURE)
        self.assertIn("leaves its folder", self.build_log(program))


class IL(Case):
    def module(self):
        spirv = Path("constant.spv").read_bytes()
        program = create("CreateProgramWithIL", self.context, spirv, len(spirv))
        self.assertEqual(info("Program", program, CL.PROGRAM_IL), spirv)
        return program

    def test_default_constants(self):
        kernel = self.kernel(self.build(self.module()))
        self.assertEqual(self.results(kernel, 4, 2), [11, 11, 13, 13])

    def test_given_constants(self):
        program = self.module()
        call("SetProgramSpecializationConstant", program, 7, 4, struct.pack("i", 100))
        call("SetProgramSpecializationConstant", program, 8, 1, b"\1")
        self.assertEqual(self.results(self.kernel(self.build(program)), 2, 2), [-101, -101])
        for key, size, code in [(7, 8, CL.INVALID_VALUE), (9, 4, CL.INVALID_SPEC_ID)]:
            self.assertEqual(
                status("SetProgramSpecializationConstant", program, key, size, bytes(8)), code)

    def test_constants_given_after_a_build(self):
        whole, part = self.build(self.module()), self.build(self.module())
        for program in [whole, part]:
            call("SetProgramSpecializationConstant", program, 7, 4, struct.pack("i", 100))
        call("CompileProgram", part, 0, None, "", 0, None, None, None, None)
        linked = create("LinkProgram", self.context, 0, None, "", 1, [part], None, None)
        for program in [self.build(whole), linked]:
            self.assertEqual(self.results(self.kernel(program), 2, 2), [101, 101])

    def test_other_bytes_are_refused(self):
        self.assertEqual(try_create("CreateProgramWithIL", self.context, bytes(40), 40),
                         (None, CL.INVALID_VALUE))


unittest.main()
