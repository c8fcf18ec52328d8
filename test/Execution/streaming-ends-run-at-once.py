# REQUIRES: simulator
# RUN: %python %s
"""Every form of writing against every form of reading, through a pipe that is far too small.
Each packet must arrive once, whole and in its writer's order."""
import itertools

from harness.configurations import STREAMING, deal, with_required_sizes
from harness.programs import compiled
from harness.targets import TARGET
from tables.run import source_of
from tables.streams import FORMS, StreamKernel


def check(cases, configuration):
    configuration = configuration.with_option(STREAMING)
    kernels = [StreamKernel(*case) for case in cases]
    for program in compiled(source_of(kernels, configuration), configuration):
        for kernel in kernels:
            kernel.check(program, TARGET.runs_kernels_together and program.rng.random() < 0.5)


PAIRS = [(*forms, words) for forms, words in
         zip(itertools.product(FORMS, FORMS), itertools.cycle((1, 4, 19)))]
for configuration, cases in deal(PAIRS, optimised_copies=1):
    check(cases, configuration)

# The sub-groups of one wave may be refused at different times.
for configuration, cases in deal([("sub_group", "sub_group"), ("item", "sub_group")],
                                 optimised_copies=1, among=with_required_sizes):
    check(cases, configuration)
