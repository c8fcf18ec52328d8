# REQUIRES: simulator
# RUN: %python %s
"""Independent work-group collectives with nothing between them may share a barrier. Each must
still have scratch memory of its own, whatever its type and kind."""
from harness.configurations import configurations, seeded
from harness.shapes import LARGE, RAGGED, SEVERAL_WAVES
from reference.moves import WORK_GROUP_BROADCASTS
from reference.reductions import WORK_GROUP_FOLDS, WORK_GROUP_VOTES
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

BROADCASTS = [each for each in WORK_GROUP_BROADCASTS if each.dimensions == 3]
POOL = WORK_GROUP_FOLDS + (WORK_GROUP_VOTES + BROADCASTS) * 8

for configuration in configurations():
    rng = seeded(configuration)
    check_kernels([CollectiveKernel(rng.sample(POOL, count), shape, adjacent=True)
                   for count, shape in ((2, rng.choice(SEVERAL_WAVES)), (4, RAGGED), (12, LARGE))],
                  configuration)
