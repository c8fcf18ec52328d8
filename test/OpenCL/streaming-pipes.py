# A build option makes a program's pipes stream. Like ROCm, the simulated device leaves junk in a
# new pipe's spare bytes, which the layer has to clear.
# RUN: %fresh && %opencl --simulate=gfx90a --max-steps=10000000 -- %python %s
import unittest

from Inputs.kernels import CL2
from opencl import Case, create

SOURCE = """
kernel void k(global int *data, write_only pipe int to, read_only pipe int from) {
  global int *own = data + get_global_id(0);
  if (get_group_id(0) % 2)
    while (read_pipe(from, own)) {}
  else
    while (write_pipe(to, own)) {}
}"""


class Streaming(Case):
    def test_both_ends_run_in_one_kernel(self):
        pipe = create("CreatePipe", self.context, 0, 4, 10, None)
        for options in "", "-cl-opt-disable":
            kernel = self.kernel(SOURCE, f"{CL2} -Werror -wave-lower-pipes=streaming {options}")
            self.assertIn("built by WaveLower", self.log())
            self.assertEqual(sorted(self.results(kernel, 128, 64, pipe, pipe)[64:]),
                             list(range(64)))

    def test_the_build_log_names_the_option(self):
        self.assertIn("-wave-lower-pipes=streaming", self.build_log(self.build(SOURCE, CL2)))


unittest.main()
