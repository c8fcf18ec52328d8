# REQUIRES: simulator
# RUN: %python %s
"""Ballots, lane masks and elections. Only the bits below get_max_sub_group_size count, and that
is less than a wave in a small group."""
from harness.configurations import configurations
from harness.shapes import RAGGED
from reference.ballots import BALLOT, ELECT, LANE_MASKS, MASK_READERS
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

for configuration in configurations():
    check_kernels([CollectiveKernel([BALLOT, ELECT] + LANE_MASKS + MASK_READERS, RAGGED,
                                    guarded=True)], configuration)
