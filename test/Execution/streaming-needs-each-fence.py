# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""Under weak memory, a streaming pipe goes wrong without any one of its fences: the writer's
release, the reader's acquire or the reader's release, for single packets and for reservations."""
import re

from harness.checks import Failure, require
from harness.configurations import STREAMING, Configuration
from harness.programs import compiled
from tables.run import source_of
from tables.streams import StreamKernel

SYMPTOM = r"torn|lost or repeated|out of order"
# Most schedules hide a fault that needs a load to be late for a whole lap of the pipe.
LAUNCHES = 200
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
        kernel.check(program, as_two_kernels=True)
    except Failure as failure:
        require(re.search(SYMPTOM, str(failure)), str(failure))
        return True
    return False


for chip in Configuration("gfx1100", 32), Configuration("gfx942", 64):
    configuration = chip.with_option(STREAMING)
    for form in "single", "work_group":
        kernel = StreamKernel(form, form, group=128)
        source = source_of([kernel], configuration)
        for program in compiled(source, configuration, edit_ir=lambda text: text):
            kernel.check(program, as_two_kernels=True)
        for fence in FENCES:
            for program in compiled(source, configuration, edit_ir=without(*fence)):
                require(any(fails(kernel, program) for _ in range(LAUNCHES)),
                        f"{form} on {chip.chip} does without {fence}")
