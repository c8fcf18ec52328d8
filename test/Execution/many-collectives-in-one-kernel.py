# REQUIRES: simulator
# RUN: %python %s
"""200 collectives in one kernel have to reuse their scratch memory, and none may take over a slot
that a slower wave has yet to read."""
from harness.configurations import EXHAUSTIVE, configurations, seeded
from harness.shapes import unstated
from reference.grid import Grid
from reference.moves import WORK_GROUP_BROADCASTS
from reference.reductions import WORK_GROUP_FOLDS, WORK_GROUP_VOTES
from tables.collectives import CollectiveKernel
from tables.run import check_kernels

POOL = WORK_GROUP_FOLDS + (WORK_GROUP_BROADCASTS + WORK_GROUP_VOTES * 5) * 8
SHAPE = unstated(Grid((200,), (200,)))

for index, configuration in enumerate(configurations()[::1 if EXHAUSTIVE else 5]):
    calls = seeded(configuration).sample(POOL, 200)
    check_kernels([CollectiveKernel(calls, SHAPE, adjacent=index % 2 == 1)], configuration)
