"""The command line."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

DEFAULT_CHIPS = ["gfx90a", "gfx1100"]


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="wavelower-bench", allow_abbrev=False,
        usage="%(prog)s --rocm DIR [options] [PATH ...] [-- CLANG-FLAG ...]",
        description="Compiles OpenCL kernels with WaveLower and with the ROCm device libraries, "
        "checks on the simulator that both compute the same, and compares their counts. "
        "HIP kernels are compiled with and without the plugin.",
        epilog="Flags after -- go to every compile. Exit status: 1 if results differ or a "
        "WaveLower build fails, 2 for bad input, 3 for a missed target under --require-targets.")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="*",
                        help="a .cl or .hip file, or a folder of them "
                        "(default: the bundled OpenCL kernels)")
    parser.add_argument("--hip", action="store_true", help="measure the bundled HIP kernels")
    parser.add_argument("--hand-written", action="store_true",
                        help="measure the bundled kernels that spell out their trees and scans")

    add = parser.add_argument_group("what to compare").add_argument
    add("--rocm", metavar="DIR", type=Path, default=os.environ.get("WAVELOWER_ROCM_LIBS") or None,
        help="the ROCm device libraries (default: $WAVELOWER_ROCM_LIBS)")
    add("--chip", dest="chips", metavar="CHIP[,CHIP]", action="extend",
        type=lambda text: text.split(","), help=f"default: {','.join(DEFAULT_CHIPS)}")
    add("--clang", metavar="FILE", help="default: the one that the plugin was built for")
    add("--plugin", metavar="FILE", type=Path, help="default: this build's WaveLower.so")
    add("--plugin-option", dest="plugin_options", metavar="OPTION", action="append", default=[],
        help="passed as -wave-lower-OPTION; may be repeated")
    add("--simulator", metavar="FILE", help="default: this build's wavelower-sim")

    add = parser.add_argument_group("what to measure").add_argument
    add("--static", action="store_true", help="do not run the kernels")
    add("--timing-runs", metavar="N", type=_at_least(0), default=5,
        help="compiles to take the median time of; 0 for no times (default: 5)")
    add("--pipe-studies", action="store_true",
        help="also measure pipes under growing contention, after wrapping, and with group-claim")
    add("--mlir", action="store_true",
        help="instead, compare gpu.all_reduce with MLIR's own lowering; needs no --rocm")
    add("--other-build", metavar="DIR", type=Path,
        help="also measure the WaveLower in DIR, built for another LLVM")
    add("-j", "--jobs", metavar="N", type=_at_least(1), default=os.cpu_count() or 1,
        help="files to measure at a time (default: one for each core)")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=["table", "markdown", "json"], default="table")
    add("-o", "--output", metavar="FILE", type=Path, help="default: standard output")
    add("--chart", metavar="FILE", type=Path, help="draw an SVG chart")
    add("--page", metavar="FILE", type=Path, help="replace the figures in a Markdown page")
    add("--save-isa", metavar="DIR", type=Path, help="keep the disassembly of every build")
    add("--require-targets", action="store_true", help="fail if a target is missed")
    add("-q", "--quiet", action="store_true", help="show no progress")

    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:split])
    options.flags = arguments[split + 1:]
    options.chips = list(dict.fromkeys(options.chips or DEFAULT_CHIPS))
    if not options.rocm and not options.mlir:
        parser.error("name the ROCm device libraries with --rocm")
    if not all(options.chips):
        parser.error("--chip needs a name")
    if options.mlir and (options.paths or options.hip or options.hand_written or options.static
                         or options.pipe_studies or options.chart or options.page):
        parser.error("--mlir measures its own kernels, and gives only a table")
    if options.static and options.pipe_studies:
        parser.error("--pipe-studies runs kernels, which --static forbids")
    return options


def _at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of {least} or more")
        return int(text)
    return parse
