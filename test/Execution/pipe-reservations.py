# REQUIRES: simulator
# RUN: %python %s
"""Reservations by work-items, sub-groups and work-groups, of mixed, zero and impossible sizes.
Each is all or nothing, and is refused only if it does not fit. Singles in the same kernel must
wait for a repair as reservations do."""
from harness.configurations import deal
from harness.shapes import required
from tables.pipes import ENDS, PipeKernel, Step
from tables.run import check_kernels

SINGLE, ITEM, SUB_GROUP, WORK_GROUP = map(Step, ("single", "item", "sub_group", "work_group"))
KERNELS = [
    dict(steps=[ITEM]),
    dict(steps=[Step("item", guarded=False)]),
    dict(steps=[Step("item", count=1), Step("item", count=3)]),
    dict(steps=[SUB_GROUP], rounds=3),
    dict(steps=[WORK_GROUP], rounds=3),
    dict(steps=[Step("work_group", count=40, guarded=False)], shape=required(32), rounds=2),
    dict(steps=[Step("leader"), Step("work_group", guarded=False)]),
    dict(steps=[SINGLE, ITEM], rounds=2),
    dict(steps=[SUB_GROUP, SINGLE, WORK_GROUP]),
    dict(steps=[ITEM, SUB_GROUP, WORK_GROUP], hold_ids=True, rounds=2),
]

for configuration, share in deal([(end, each) for end in ENDS for each in KERNELS]):
    check_kernels([PipeKernel(end, **options) for end, options in share], configuration)
