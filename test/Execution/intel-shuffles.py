# REQUIRES: simulator
# RUN: %python %s
"""The shuffles of cl_intel_subgroups. Up and down run off the end of one operand into another, at
get_max_sub_group_size, which is less than a wave in a small group."""
from harness.configurations import deal
from harness.shapes import RAGGED
from reference.moves import INTEL_SHUFFLES
from tables.collectives import CollectiveKernel, Operands
from tables.run import check_kernels

for configuration, share in deal(INTEL_SHUFFLES, optimised_copies=1):
    check_kernels([CollectiveKernel(share[0::3], RAGGED),
                   CollectiveKernel(share[1::3], RAGGED, guarded=True),
                   CollectiveKernel(share[2::3], RAGGED, Operands.CONSTANT_LANES)],
                  configuration)
