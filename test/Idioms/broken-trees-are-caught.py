# REQUIRES: simulator, amdgpu-runner, llvm-22
# RUN: %python %s
"""generated-trees.py can fail. Each edit of the IR is a mistake that a rewrite could make, and
the comparison must catch it in one of the kernels that are open to it."""
import dataclasses
import re

from harness.checks import Failure, require
from trees.comparison import compare
from trees.files import random_file

MOST_KERNELS = 200
BARRIER = r"^.*call void @llvm\.amdgcn\.s\.barrier\(\).*\n"
# What the kernel's source must have, the edit, and the symptom.
MISTAKES = [
    ("BARRIER", BARRIER, "", "LDS race"),
    ("BARRIER", BARRIER, r"\g<0>\g<0>", "executed barriers rose"),
    (r"x = float_add\(x, float_(product|square)", "fmul contract", "fmul",
     "the rewritten build differs"),
]


def failure_of(file, pattern, replacement):
    kernel, = file.kernels
    message = ""
    for programs in file.built(lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)):
        try:
            compare(file, kernel, kernel.launches[0], programs)
        except Failure as failure:
            message = str(failure)
    return message


def files_with(pattern):
    for index in range(MOST_KERNELS):
        file = random_file("opencl", 0, range(index, index + 1))
        if re.search(pattern, file.kernels[0].source):
            contracting = file.configuration.but(flags=("-w", "-ffp-contract=fast"))
            yield dataclasses.replace(file, configuration=contracting)


for wanted, pattern, replacement, symptom in MISTAKES:
    require(any(symptom in failure_of(file, pattern, replacement) for file in files_with(wanted)),
            f"no kernel shows '{symptom}'")
