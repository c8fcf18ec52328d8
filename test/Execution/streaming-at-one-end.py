# REQUIRES: simulator
# RUN: %python %s
"""While the other end stands still, a streaming pipe does what a default one does: also where
lanes differ in their pipes, hold several reservations, or call code that they share."""
from harness.configurations import STREAMING, deal
from tables.pipes import ENDS, Packet, PipeKernel, Step
from tables.run import check_kernels

SINGLE, ITEM = Step("single"), Step("item")
CASES = [
    dict(steps=[SINGLE], packet=Packet("uchar", 1, 7)),
    dict(steps=[SINGLE], pipes=3, staging="global"),
    dict(steps=[ITEM], pipes=2),
    dict(steps=[Step("item", 2, guarded=False), SINGLE], rounds=2),
    dict(steps=[ITEM, ITEM], hold_ids=True, linkage="__attribute__((noinline))"),
    dict(steps=[Step("sub_group"), Step("work_group")], packet=Packet("ulong", 8, 70),
         staging="global"),
]

for configuration, cases in deal([dict(case, end=end) for case in CASES for end in ENDS],
                                 optimised_copies=1):
    check_kernels([PipeKernel(**case) for case in cases], configuration.with_option(STREAMING))
