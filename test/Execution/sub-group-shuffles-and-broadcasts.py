# REQUIRES: simulator
# RUN: %python %s
"""Broadcasts, shuffles and rotations for every scalar and vector type, in whole and divergent
waves. Every bit must arrive, also between the halves of a wave64."""
from harness.configurations import deal
from harness.shapes import RAGGED
from reference import moves
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

CASES = (moves.SUB_GROUP_BROADCASTS + moves.NON_UNIFORM_BROADCASTS + moves.FIRST_BROADCASTS
         + moves.SHUFFLES)

for configuration, share in deal(CASES, optimised_copies=1):
    check_kernels([CollectiveKernel(share[0::2], RAGGED),
                   CollectiveKernel(share[1::2], RAGGED, guarded=True)], configuration)
