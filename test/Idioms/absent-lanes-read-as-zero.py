# REQUIRES: simulator, hip
# RUN: %python %s
"""A move stays where its source lane is absent, even if what it moves was computed before."""
import array

from harness.checks import require_equal
from harness.configurations import Configuration
from hip.builds import build_relocatable, built_both_ways
from reference.grid import Grid

MASKS = (1, 4, 8, 16, 19)
SOURCE = "#include <hip/hip_runtime.h>\n" + "".join(f"""
extern "C" __global__ void in_loop{mask}(int *cells) {{
  int own = cells[threadIdx.x], sum = 0;
#pragma nounroll
  for (int lap = 0; lap < own; ++lap)
    sum = sum * 8 + __shfl_xor(own, {mask}) + __shfl_xor(blockIdx.x + 1, {mask});
  cells[threadIdx.x] = sum;
}}
extern "C" __global__ void in_branch{mask}(int *cells) {{
  int own = cells[threadIdx.x], sum = __shfl_xor(own, {mask});
  if (own > 1)
    sum = sum * 8 + __shfl_xor(own, {mask});
  cells[threadIdx.x] = sum;
}}""" for mask in MASKS)
INPUTS = [item * item // 7 % 4 for item in range(64)]


def in_loop(own, other):
    total = 0
    for lap in range(own):
        total = total * 8 + (other + 1 if lap < other else 0)
    return total


def in_branch(own, other):
    return other * 8 + (other if other > 1 else 0) if own > 1 else other


for chip, wave_size in (("gfx90a", 64), ("gfx1030", 32), ("gfx1200", 32)):
    for _, rewritten in built_both_ways(SOURCE, Configuration(chip, wave_size, "-O3")):
        for expected in (in_loop, in_branch):
            for mask in MASKS:
                name, cells = f"{expected.__name__}{mask}", bytearray(array.array("i", INPUTS))
                rewritten.program.launch(name, Grid((64,), (64,)), cells)
                require_equal(name, memoryview(cells).cast("i").tolist(),
                              [expected(own, INPUTS[item ^ mask])
                               for item, own in enumerate(INPUTS)])

# Unrolled, the first round moves a constant, which the linker's optimiser must not see.
COUNTING = """#include <hip/hip_runtime.h>
extern "C" __global__ void count(int *cells) {
  int count = 1;
  if (cells[threadIdx.x]) {
    for (int mask = blockDim.x / 2; mask; mask /= 2)
      count += __shfl_xor(count, mask);
    cells[threadIdx.x] = count;
  }
}"""
for _, rewritten in built_both_ways(COUNTING, Configuration("gfx90a", 64), build_relocatable):
    cells = bytearray(array.array("i", [1] * 40 + [0] * 24))
    rewritten.program.launch("count", Grid((64,), (64,)), cells)
    require_equal("count", memoryview(cells).cast("i").tolist(), [40] * 32 + [16] * 8 + [0] * 24)
