# REQUIRES: simulator
# RUN: %python %s
"""Lanes of one wave claim on different pipes, also in helpers that are not inlined or are exported.
A wave must repair one pipe before it waits on the next, or two waves deadlock."""
from harness.configurations import deal
from tables.pipes import ENDS, PipeKernel, Step
from tables.run import check_kernels

NOT_INLINED = "__attribute__((noinline))"
KERNELS = [
    dict(steps=[Step("single")], rounds=2),
    dict(steps=[Step("item")], rounds=2),
    dict(steps=[Step("sub_group"), Step("work_group")], rounds=2),
    dict(steps=[Step("single")], linkage=NOT_INLINED),
    dict(steps=[Step("single"), Step("item")], linkage=f"static {NOT_INLINED}"),
    dict(steps=[Step("work_group"), Step("single"), Step("sub_group")], linkage=NOT_INLINED),
]

for configuration, share in deal([(end, each) for end in ENDS for each in KERNELS]):
    check_kernels([PipeKernel(end, pipes=3, **options) for end, options in share], configuration)
