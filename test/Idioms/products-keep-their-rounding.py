# A branch or an unrolled loop must not make or break an FMA.
# REQUIRES: simulator, hip
# RUN: %python %s
import array

from harness.checks import require_equal
from harness.configurations import Configuration, seeded
from hip.builds import build_relocatable, built_both_ways
from reference.grid import Grid

DOWN = "for (int d = warpSize / 2; d; d /= 2) x += __shfl_down(x, d);"
TO_BLOCK = "for (int d = blockDim.x / 2; d; d /= 2)"
BODIES = [
    f"x = a * b; {DOWN}",
    f"x = __fdividef(a, b); {DOWN}",
    f"x = __logf(a * a); {DOWN}",
    f"float p = a * b; cells[i + 256] = p; x = p; {DOWN}",
    f"float p = a * b; x = a; {DOWN} cells[i + 256] = p + __shfl(b, 3);",
    f"float p = a * b; cells[i + 256] = p; x = a; {DOWN} cells[i + 512] = p + b;",
    # The back end sinks an instruction to the block that uses it, before it fuses any.
    f"float p = a * b, s = p + b; cells[i + 256] = p; x = a; {DOWN} cells[i + 512] = s;",
    "float p = a * b; if (b > 1) cells[i + 256] = a; x = a + __shfl_down(b, 16); x += p;"
    "for (int d = 8; d; d /= 2) x += __shfl_down(x, d);",
    "x = a; float p; for (int d = 16; d; d /= 2) { x += __shfl_down(x, d); if (d == 4) p = a * b; }"
    "if (b > 1) cells[i + 256] = a; if (b < 1) cells[i + 512] = p + b; __syncthreads();",
    "x = a; for (int d = warpSize / 2; d; d /= 2) x = (x + __shfl_down(x, d)) * b;",
    f"x = a * b; {TO_BLOCK} x += __shfl_down(x, d);",
    f"x = a; {TO_BLOCK} x = (x + __shfl_xor(x, d)) * b;",
    f"x = a; float w = 0.1f; {TO_BLOCK} {{ x += __shfl_xor(x, d) * w; w = w * 0.7f + 0.3f; }}",
    # Where there are no infinities, (x + 1) * b is an FMA too.
    "x = a; float s = __shfl_xor(a, 1) + 1; if (i % 2) cells[i + 256] = s * b;",
]
SOURCE = "#include <hip/hip_runtime.h>\n" + "".join(f"""
extern "C" __global__ void k{number}(float *cells) {{
  int i = threadIdx.y * blockDim.x + threadIdx.x;
  float a = cells[i], b = cells[i + 768], x;
  {body}
  if (threadIdx.x % warpSize == 0) cells[i] = x;
}}""" for number, body in enumerate(BODIES))

for chip, wave_size, flags, *how in (("gfx90a", 64, ()), ("gfx1100", 32, ()),
                                     ("gfx90a", 64, ("-ffinite-math-only",)),
                                     ("gfx90a", 64, (), build_relocatable)):
    rng = seeded(chip)
    configuration = Configuration(chip, wave_size, "-O3", flags=flags)
    for builds in built_both_ways(SOURCE, configuration, *how):
        require_equal("some moves are rewritten", builds[1].count("_dpp") > 20, True)
        for number, body in enumerate(BODIES):
            for shape in ((wave_size, 256 // wave_size), (48, 5)):
                inputs = array.array("f", (rng.uniform(-2, 2) for _ in range(1024)))
                results = [bytearray(inputs) for _ in builds]
                for build, cells in zip(builds, results):
                    build.program.launch(f"k{number}", Grid(shape, shape), cells)
                require_equal(f"{body} in blocks of {shape}",
                              *(memoryview(cells).cast("I").tolist() for cells in results))
