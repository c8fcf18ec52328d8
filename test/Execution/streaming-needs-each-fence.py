# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""Under weak memory, a streaming pipe goes wrong without any one of its three fences: the writer's
release, the reader's acquire or the reader's release."""
import re

from harness.checks import Failure, require
from harness.configurations import STREAMING, Configuration
from harness.programs import compiled
from tables.run import source_of
from tables.streams import StreamKernel

SYMPTOM = r"torn|lost or repeated|out of order"
# Most schedules hide a fault that needs a load to be late for a whole lap of the pipe.
LAUNCHES = 100
LAUNCH = dict(as_two_kernels=True, spare=(0,), options=("--schedule=starve", "--memory=weak"))
FENCES = [("producer", "release"), ("consumer", "acquire"), ("consumer", "release")]


def without(kernel, order):
    def edit(text):
        body = re.search(rf"^define [^\n]* @kernel0_{kernel}\(.*?\n}}\n", text,
                         re.MULTILINE | re.DOTALL)
        edited, count = re.subn(rf'.*fence syncscope\("agent"\) {order}.*\n', "", body[0])
        require(count, f"the {kernel} has no {order} fence")
        return text.replace(body[0], edited)
    return edit


def fails(kernel, program):
    try:
        kernel.check(program, **LAUNCH)
    except Failure as failure:
        require(re.search(SYMPTOM, str(failure)), str(failure))
        return True
    return False


CASES = [
    (StreamKernel("single", "single", group=1, quota=600), FENCES),
    # To commit a reservation a reader loads the header, and so waits for its packets anyway.
    (StreamKernel("sub_group", "sub_group", group=64), FENCES[:2]),
]

for chip in Configuration("gfx1100", 32), Configuration("gfx942", 64):
    configuration = chip.with_option(STREAMING)
    for kernel, fences in CASES:
        source = source_of([kernel], configuration)
        for program in compiled(source, configuration, edit_ir=lambda text: text):
            require(not any(fails(kernel, program) for _ in range(5)), "it fails with its fences")
        for fence in fences:
            for program in compiled(source, configuration, edit_ir=without(*fence)):
                require(any(fails(kernel, program) for _ in range(LAUNCHES)),
                        f"{kernel.forms} on {chip.chip} does without {fence}")
