# REQUIRES: simulator, hip
# RUN: %python %s
"""Random shuffle networks give the same bits with the plugin as without it, in every thread that
stores a result, for any block and under divergence.

WAVELOWER_TEST_FILES is the number of files to generate, or a range such as 57:58.
"""
import math
import struct

from harness.checks import Failure, require
from harness.configurations import seeded
from hip.builds import built_both_ways, numbered_files
from hip.launches import random_grids, random_inputs
from hip.networks import RESULT_SIZE, RESULTS, file_of, random_kernel
from hip.toolchain import default_wave_size

KERNELS_IN_A_FILE, LAUNCHES = 40, 3


def difference(rng, kernel, grid, builds):
    """Describes the first word that differs, if one does."""
    threads, bound = math.prod(grid.size), rng.choice((1, 5, 16, 32, 32, 64))
    inputs, words = random_inputs(rng, threads), []
    for build in builds:
        results = bytearray(b"\xa5" * (threads * RESULTS * RESULT_SIZE))
        try:
            build.program.launch(kernel.name, grid, inputs, results, struct.pack("<i", bound))
        except Failure as failure:
            return f"{build.folder.path}: {failure}"
        words.append(memoryview(results).cast("I"))
    if words[0] == words[1]:
        return None
    wrong = [index for index, (plain, rewritten) in enumerate(zip(*words)) if plain != rewritten]
    slot, result = divmod(wrong[0] * 4 // RESULT_SIZE, RESULTS)
    return (f"blocks of {grid.local}, bound {bound}: {len(wrong)} words differ. Result {result} of "
            f"thread {slot} has {words[1][wrong[0]]:#x}, not {words[0][wrong[0]]:#x}")


for number, configuration in numbered_files(5):
    print("file", number)
    rng = seeded(number)
    kernels = [random_kernel(rng, f"k{index}", configuration.wave_size)
               for index in range(KERNELS_IN_A_FILE)]
    for builds in built_both_ways(file_of(kernels), configuration):
        faults = [f"{kernel.name}, {found}\n{kernel.source}" for kernel in kernels
                  for grid in random_grids(rng, kernel.most_threads, LAUNCHES)
                  if (found := difference(rng, kernel, grid, builds))]
        require(not faults, "\n".join(faults))
        # The shuffles themselves may stay, in a copy for blocks of other shapes.
        before, after = (build.count(r"_dpp\b|v_permlane|ds_swizzle") for build in builds)
        print(f"{after} cheaper moves, and {before} without the plugin")
        if configuration.wave_size == default_wave_size(configuration.chip):
            require(after > before + KERNELS_IN_A_FILE, "the plugin rewrote few shuffles")
