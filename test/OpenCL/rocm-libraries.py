# With ROCm's libraries the layer takes a program with math, and the device has printf.
# REQUIRES: rocm
# RUN: %fresh && %opencl --simulate=gfx90a --rocm-device-lib-path=%rocm_libs -- %python %s \
# RUN:   | FileCheck %s --match-full-lines --strict-whitespace
# CHECK:item 0: -3|  2.50|ff|text|1,2,3|0.5,-1.0|x|-1099511627776|100%
# CHECK-NEXT:done
import struct
import unittest

from Inputs.kernels import TREE, group_sums
from opencl import Case, Local


class ROCm(Case):
    def test_math(self):
        kernel = self.kernel(TREE.replace("+ extra", "+ (int)rint(exp10((float)extra))"))
        got = self.results(kernel, 64, 64, Local(256), struct.pack("i", 2))
        self.assertEqual(got, group_sums(64, 64, 100))
        self.assertIn("built by WaveLower", self.log())

    def test_printf(self):
        self.results(self.kernel(r"""kernel void k(global int *p) {
          printf("item %u: %d|%6.2f|%hhx|%s|%v3hd|%.1v2hlf|%c|%ld|100%%\n", *p, *p - 3, *p + 2.5f,
                 (char)(*p - 1), "text", (short3)(1, 2, 3), (float2)(.5f, -1), 'x', -1L << 40);
          printf("done\n"); }"""), 1)


unittest.main()
