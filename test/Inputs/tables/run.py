"""Compiles a list of kernels as one file and checks each.

A kernel has `generate(name, configuration, rng)`, which returns its source, and `check(program)`.
"""
from harness.configurations import seeded
from harness.programs import compiled
from harness.shapes import SLOT_SOURCE


def source_of(kernels, configuration):
    rng = seeded("source", configuration)
    source = SLOT_SOURCE if configuration.language != "CL1.2" else ""
    return source + "".join(kernel.generate(f"kernel{index}", configuration, rng)
                            for index, kernel in enumerate(kernels))


def check_kernels(kernels, configuration):
    for program in compiled(source_of(kernels, configuration), configuration):
        for kernel in kernels:
            kernel.check(program)
