# REQUIRES: simulator
# RUN: %python %s
"""Every work-group reduction, scan and vote, for every type, in groups of a size that the
compiler does not know. A short last wave must still combine the results of all the others."""
from harness.configurations import deal
from harness.shapes import LARGE, UNSTATED
from reference.reductions import WORK_GROUP_FOLDS, WORK_GROUP_VOTES
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

for configuration, share in deal(WORK_GROUP_FOLDS):
    third = len(share) // 3
    check_kernels([CollectiveKernel(share[:third] + WORK_GROUP_VOTES * 2, UNSTATED),
                   CollectiveKernel(share[third:-third] + WORK_GROUP_VOTES, LARGE),
                   CollectiveKernel(share[-third:], UNSTATED, guarded=True)], configuration)
