# REQUIRES: simulator
# RUN: %python %s
"""The uniform sub-group reductions, scans and votes, for every type. The missing lanes of a short
wave must count as the identity."""
from harness.configurations import deal
from harness.shapes import UNSTATED, required
from reference.reductions import SUB_GROUP_FOLDS, SUB_GROUP_VOTES
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

for configuration, share in deal(SUB_GROUP_FOLDS):
    check_kernels([CollectiveKernel(share[0::3] + SUB_GROUP_VOTES, UNSTATED),
                   CollectiveKernel(share[1::3], UNSTATED, guarded=True, in_helper=True),
                   CollectiveKernel(share[2::3] + SUB_GROUP_VOTES, required(128))], configuration)
