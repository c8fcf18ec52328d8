# REQUIRES: simulator
# RUN: %python %s opencl --least-share 0.4
# RUN: %if hip && amdgpu-runner %{ %python %s hip --least-share 0.2 %}
"""Random trees, scans and near misses of them in local memory give the same bits with the rewrite
as without it, and never execute more barriers. docs/testing.md lists the variables.
"""
import argparse

from harness.checks import Failure, require
from harness.compiler import CACHE
from harness.targets import TARGET
from trees.comparison import compare
from trees.files import File, numbers, random_file
from trees.summary import Summary

FILES = {"opencl": 4, "hip": 1}
KERNELS_IN_A_FILE = 8
WAVES = {f"{chip}:{size}": (chip, size)
         for chip, sizes in TARGET.wave_sizes.items() for size in sizes}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", nargs="?", choices=FILES, default="opencl")
parser.add_argument("--chip", choices=WAVES, help="one chip and wave size for all files")
parser.add_argument("--keep-going", action="store_true", help="go on after a file that fails")
parser.add_argument("--each", action="store_true", help="list each kernel's ratios and remarks")
parser.add_argument("--details", action="store_true", help="count by trait and by remark")
parser.add_argument("--print", action="store_true", help="print the source and run nothing")
parser.add_argument("--least-share", type=float, default=0, metavar="FRACTION",
                    help="fail if less is rewritten, because two equal builds show nothing")
options = parser.parse_args()


def check(file: File) -> None:
    for programs in file.built():
        summary.add(file, programs[1], {
            kernel.name: [compare(file, kernel, launch, programs) for launch in kernel.launches]
            for kernel in file.kernels})


summary, failed = Summary(), []
for number in numbers("WAVELOWER_TEST_FILES", FILES[options.language]):
    file = random_file(options.language, number,
                       numbers("WAVELOWER_TEST_KERNELS", KERNELS_IN_A_FILE),
                       WAVES.get(options.chip))
    if options.print:
        print(file.source)
        continue
    print("file", number)
    try:
        check(file)
    except Failure as failure:
        print(f"{failure}\nFAILED: file {number}\n", flush=True)
        failed.append(number)
        if not options.keep_going:
            break
if options.each:
    summary.show_kernels()
if summary.entries:
    summary.show(options.details)
require(not failed, f"these files failed: {failed}")
# Builds from the cache have no remarks.
require(CACHE or summary.rewritten_share() >= options.least_share,
        f"only {summary.rewritten_share():.0%} of the networks were rewritten")
