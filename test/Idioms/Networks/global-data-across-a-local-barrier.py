# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""Programs pass global data across barrier(CLK_LOCAL_MEM_FENCE), because ROCm's allows it. The
simulator stops a kernel that does so without waiting for its stores."""
from harness.checks import require_equal
from harness.configurations import Configuration
from harness.programs import compiled
from reference.grid import Grid
from reference.types import INT

SOURCE = """
kernel void reverse(global int *passed, global int *out) {
  uint me = get_local_id(0);
  passed[me] = 3 * me;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = passed[127 - me];
}
"""

for program in compiled(SOURCE, Configuration("gfx1100", 32)):
    passed, out = INT.buffer([0] * 128), INT.buffer([0] * 128)
    program.launch("reverse", Grid((128,), (128,)), passed, out)
    require_equal("out", INT.unpack(out), list(range(381, -1, -3)))
