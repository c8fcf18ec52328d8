# REQUIRES: simulator
# RUN: %python %s
"""The non-uniform and clustered arithmetic under arbitrary sets of active lanes. An inactive lane
holds junk, and cannot pass a partial result along."""
from harness.configurations import deal
from harness.shapes import RAGGED
from reference.reductions import ALL_EQUAL, CLUSTERED_FOLDS, NON_UNIFORM_FOLDS, SUB_GROUP_VOTES
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

for configuration, share in deal(NON_UNIFORM_FOLDS + CLUSTERED_FOLDS * 2 + ALL_EQUAL,
                                 optimised_copies=1):
    check_kernels([CollectiveKernel(share[10:] + SUB_GROUP_VOTES, RAGGED, guarded=True),
                   CollectiveKernel(share[:10], RAGGED, guarded=True, in_helper=True)],
                  configuration)
