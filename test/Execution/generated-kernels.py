# REQUIRES: simulator
# RUN: %python %s
"""Random kernels that mix collectives, pipes and atomics with loops, branches, helpers, barriers
and local memory. They reach combinations that no one would think of writing down.

WAVELOWER_TEST_FILES is the number of files to generate, or a range such as 57:58.
"""
import os

from generator.kernels import check_file
from generator.random_kernels import RandomFile
from harness.configurations import configurations, seeded, with_required_sizes

for number in range(*map(int, os.environ.get("WAVELOWER_TEST_FILES", "20").split(":"))):
    print("file", number)
    lap, position = divmod(number, len(configurations()))
    choices = with_required_sizes if number % 4 == 3 else configurations
    configuration, rng = choices(variant=lap)[position], seeded(number)
    if rng.random() < 0.4:
        configuration = configuration.with_option("group-claim")
    form = seeded(number, "form").choice(("auto", "auto", "direct", "raking"))
    configuration = configuration.with_option(f"group-fold={form}")
    file = RandomFile(rng, configuration.wave_size)
    check_file(file.helpers, file.kernels, configuration)
