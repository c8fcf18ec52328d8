# REQUIRES: simulator, hip
# RUN: %python %s
"""A ladder of fmaxf or fminf skips NaNs, even signalling ones, though its fast form assumes that
there are none."""
import array
import math
import struct

from harness.checks import require, require_equal
from harness.configurations import Configuration, seeded
from hip.builds import build_relocatable, built_both_ways
from reference.grid import Grid

MASKS = (8, 4, 2, 1)
# Each step's function. The value before the last step is stored too.
LADDERS = {"largest": (max,) * 4, "smallest": (min,) * 4, "mixed": (max, min, min, max)}


def source_of(steps):
    return "".join(f"before = x; x = f{step.__name__}f(x, __shfl_xor(x, {mask}));"
                   for step, mask in zip(steps, MASKS))


SOURCE = "#include <hip/hip_runtime.h>\n" + "".join(f"""
extern "C" __global__ void {name}(float *cells) {{
  float x = cells[threadIdx.x], before;
  {source_of(steps)}
  cells[threadIdx.x] = x;
  cells[threadIdx.x + blockDim.x] = before;
}}""" for name, steps in LADDERS.items())
QUIET, SIGNALLING = 0x7FC00000, 0x7F800001


def floats_of(words):
    return [None if math.isnan(value) else value
            for value in memoryview(bytes(words)).cast("f")]


def expected(steps, values):
    """None stands for a NaN. An absent lane gives 0."""
    for step, mask in zip(steps, MASKS):
        before, padded = values, values + [0.0] * 16
        values = [step((each for each in (own, padded[item ^ mask]) if each is not None),
                       default=None) for item, own in enumerate(values)]
    return values + before


for chip, wave_size, *how in (("gfx90a", 64), ("gfx1100", 32), ("gfx1200", 32),
                              ("gfx1030", 32, build_relocatable)):
    rng = seeded(chip)
    for builds in built_both_ways(SOURCE, Configuration(chip, wave_size, "-O3"), *how):
        require(builds[1].count("v_cmp_u_f32") == len(LADDERS), "a ladder has no test for NaNs")
        for name, steps in LADDERS.items():
            for nan, share in ((QUIET, 0), (QUIET, 0.9), (SIGNALLING, 0.02), (SIGNALLING, 0.5)):
                words = array.array("I", (
                    nan if rng.random() < share
                    else struct.unpack("I", struct.pack("f", rng.uniform(-2, 2)))[0]
                    for _ in range(100)))
                results = [bytearray(words) * 2 for _ in builds]
                for build, cells in zip(builds, results):
                    build.program.launch(name, Grid((100,), (100,)), cells)
                require_equal(name, floats_of(results[1]), expected(steps, floats_of(words)))
                require_equal(f"the bits of {name}", list(results[1]), list(results[0]))
