# A device that we do not build for, here PoCL's CPU, gets its programs untouched.
# REQUIRES: pocl
# UNSUPPORTED: sanitizers
# RUN: %fresh && env OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd %opencl -- %python %s
# RUN: not test -e cache/wavelower
import unittest

from Inputs.kernels import TREE, group_sums
from opencl import CL, Case, Local, number


class PoCL(Case):
    def test_a_tree(self):
        program = self.build(TREE)
        self.assertEqual(self.results(self.kernel(program), 16, 8, Local(32), bytes(4)),
                         group_sums(16, 8))
        self.assertRegex(self.log(), "left to the vendor's compiler: .* does not build for\n$")
        self.assertNotIn(b"WaveLower", self.binary_of(program))
        self.assertEqual(number("Device", self.device, CL.DEVICE_PIPE_SUPPORT), 0)


unittest.main()
