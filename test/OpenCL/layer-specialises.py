# A launch runs a copy of its kernel for its group size, with the same arguments.
# RUN: %fresh && %opencl --simulate=gfx1100 --variants=3 -- %python %s
import struct
import unittest
from concurrent.futures import ThreadPoolExecutor

from Inputs.kernels import CL2, COLLECTIVE, TREE, group_sums
from opencl import CL, Case, Local, call, create, number


class Variants(Case):
    def test_they_are_bounded_and_reused(self):
        program = self.build(TREE)
        for kernel in [self.kernel(program), self.kernel(program)]:
            for extra, group in enumerate([32, 64, 32, 256, 128, 16, 64]):
                got = self.results(kernel, 256, group, Local(4 * group), struct.pack("i", extra))
                self.assertEqual(got, group_sums(256, group, extra))
        log = self.log()
        self.assertEqual(log.count("kernel k specialised"), 3)
        self.assertRegex(log, "(?s)32x1x1.*64x1x1.*256x1x1.*not be specialised to further sizes")

    def test_a_short_group_has_its_own(self):
        kernel = self.kernel(COLLECTIVE, CL2)
        for count in [128, 100, 128]:
            self.assertEqual(self.results(kernel, count, 64), group_sums(count, 64))
        self.assertRegex(self.log(), "(?s)64x1x1\n.*64x1x1, some short")

    def test_a_required_size_gains_only_from_an_even_grid(self):
        kernel = self.kernel("__attribute__((reqd_work_group_size(48, 1, 1)))" + COLLECTIVE, CL2)
        self.assertEqual(self.results(kernel, 100, 48), group_sums(100, 48))
        self.assertNotIn("specialised", self.log())
        self.assertEqual(self.results(kernel, 96, 48), group_sums(96, 48))
        self.assertIn("specialised to groups of 48x1x1", self.log())
        self.set_arguments(kernel, self.buffer([0] * 96))
        self.assertEqual(self.try_launch(kernel, [96], [32]), CL.INVALID_WORK_GROUP_SIZE)

    def test_dimensions_and_offsets(self):
        kernel = self.kernel("""kernel void k(global int *p) {
          p[get_global_linear_id()] = work_group_reduce_max((int)get_global_id(1)); }""", CL2)
        data = self.buffer([0] * 32)
        self.launch(kernel, [4, 8], [2, 4], data, offset=[3, 10])
        self.assertEqual(self.read(data), [13] * 16 + [17] * 16)
        self.assertIn("specialised to groups of 2x4x1", self.log())

    def test_none_without_a_local_size(self):
        self.results(self.kernel(COLLECTIVE, CL2), 64)
        self.assertNotIn("specialised", self.log())

    def test_none_with_program_scope_variables(self):
        kernel = self.kernel("""kernel void k(global int *p) {
          static global atomic_int launches;
          int before = get_local_id(0) ? 0 : atomic_fetch_add(&launches, 1);
          p[get_global_id(0)] = work_group_reduce_add(before); }""", CL2)
        self.assertEqual([self.results(kernel, n, n)[0] for n in [8, 16, 8]], [0, 1, 2])
        self.assertRegex(self.log(), "never specialised\n$")

    def test_only_for_the_kernels_that_gain(self):
        program = self.build("""
          __attribute__((noinline)) int total(int x) { return work_group_reduce_add(x); }
          kernel void k(global int *p) { p[get_global_id(0)] = total(p[get_global_id(0)]); }
          kernel void plain(global int *p) { p[get_global_id(0)] = 1; }""", CL2)
        self.assertEqual(self.results(self.kernel(program, name="plain"), 8, 4), [1] * 8)
        self.assertNotIn("specialised", self.log())
        self.assertEqual(self.results(self.kernel(program), 8, 4), group_sums(8, 4))
        self.assertIn("kernel k specialised", self.log())

    def test_a_wrong_launch_still_fails(self):
        kernel = self.kernel(TREE)
        self.assertEqual(self.try_launch(kernel, [64], [64]), CL.INVALID_KERNEL_ARGS)
        self.set_arguments(kernel, self.buffer([0] * 512), Local(2048), bytes(4))
        for size, group in [(100, 64), (512, 512), (64, 0)]:
            self.assertEqual(self.try_launch(kernel, [size], [group]), CL.INVALID_WORK_GROUP_SIZE)

    def test_queries_are_of_the_general_kernel(self):
        kernel = self.kernel(COLLECTIVE, CL2)
        self.results(kernel, 8, 8)
        self.assertEqual(
            number("KernelWorkGroup", kernel, None, CL.KERNEL_COMPILE_WORK_GROUP_SIZE), 0)

    def test_a_clone_has_the_arguments_and_then_its_own(self):
        kernel = self.kernel(TREE)
        self.results(kernel, 64, 64, Local(256), struct.pack("i", 5))
        clone = create("CloneKernel", kernel)
        call("SetKernelArg", kernel, 2, 4, struct.pack("i", 9))
        self.assertEqual(self.results(clone, 64, 64), group_sums(64, 64, 5))
        self.assertEqual(self.results(kernel, 64, 64), group_sums(64, 64, 9))

    def test_threads_share_a_program_and_build_others(self):
        shared = self.build(COLLECTIVE, CL2)

        def work(index):
            kernel = self.kernel(shared if index % 2 else self.build(COLLECTIVE, CL2))
            return all(self.results(kernel, 64, group) == group_sums(64, group)
                       for group in [16, 32, 64, 8] * 5)

        with ThreadPoolExecutor(6) as pool:
            self.assertEqual(list(pool.map(work, range(6))), [True] * 6)


unittest.main()
