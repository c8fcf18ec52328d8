# REQUIRES: simulator, hip
# RUN: %python %s
"""The test of a block's shape is left out only where an id is sure to follow the lanes."""
import array
import itertools
import math

from harness.checks import require_equal
from harness.configurations import Configuration
from hip.builds import built_both_ways
from reference.grid import Grid

# The threads that store, in words that C++ and Python share. Only the first has the true rank.
READERS = ["((z * Y + y) * X + x) % 16 == 0", "((z * X + y) * Y + x) % 16 == 0",
           "((y * Y + z) * X + x) % 16 == 0", "((z * Z + y) * X + x) % 16 == 0",
           "X == 24 and x % 16 == 0", "Y == 16 and x % 16 == 0", "X != 16 and x % 16 == 0",
           "X == 16 and x % 16 == 0"]
SOURCE = "#include <hip/hip_runtime.h>\n" + "".join(f"""
extern "C" __global__ void k{number}(float *cells) {{
  unsigned x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
  unsigned X = blockDim.x, Y = blockDim.y, Z = blockDim.z;
  float &own = cells[(z * Y + y) * X + x], sum = own;
  if ({reader.rpartition(" and ")[0] or "true"}) {{
    for (int offset = 8; offset; offset /= 2)
      sum += __shfl_down(sum, offset, 16);
    if ({reader})
      own = sum;
  }}
}}""" for number, reader in enumerate(READERS))


def tree(values):
    for offset in (8, 4, 2, 1):
        padded = values + [0] * 16
        values = [own + padded[item + offset if item % 16 + offset < 16 else item]
                  for item, own in enumerate(values)]
    return values


for chip, wave_size in (("gfx90a", 64), ("gfx1100", 32)):
    for _, rewritten in built_both_ways(SOURCE, Configuration(chip, wave_size, "-O3")):
        for number, reader in enumerate(READERS):
            for shape in ((24, 3, 2), (5, 16, 3), (16, 3, 3)):
                inputs = [item * item % 61 for item in range(math.prod(shape))]
                cells = bytearray(array.array("f", inputs))
                rewritten.program.launch(f"k{number}", Grid(shape, shape), cells)
                stores = [eval(reader, dict(zip("zyxXYZ", ids + shape)))
                          for ids in itertools.product(*map(range, reversed(shape)))]
                require_equal(f"{reader} in blocks of {shape}", list(memoryview(cells).cast("f")),
                              [total if does else own
                               for own, total, does in zip(inputs, tree(inputs), stores)])
