#!/usr/bin/env python3
"""Measures how the pass's time and memory grow with the number of call sites.

Times are CPU seconds from LLVM's own pass timers, the best of --runs. Memory is opt's peak
resident size less that of a run which only reads the module.
"""
import argparse
import itertools
import os
import pathlib
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass

from modules import SHAPES, STEPS

# A row of -time-passes: user, system, their sum and wall time. LLVM omits a column of zeros.
TIMER_ROW = re.compile(r"([\d.]+) \( *[\d.]+%\) +[\d.]+ \( *[\d.]+%\) +([A-Za-z].*)")
OUR_PASSES = re.compile(r"wavelower::|wave-lower")
NO_PASSES = "-passes=no-op-module"


@dataclass(order=True)
class Usage:
    pass_seconds: float
    process_seconds: float
    peak_mib: float


def run(command: list[str]) -> Usage:
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        report = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{report}")
    ours = [float(seconds) for seconds, name in TIMER_ROW.findall(report) if OUR_PASSES.match(name)]
    if not ours and NO_PASSES not in command:
        sys.exit(f"{command[0]} reported no time for our passes:\n{report}")
    return Usage(sum(ours), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_growth(args: argparse.Namespace, module: pathlib.Path) -> None:
    opt = [str(args.llvm / "opt"), f"-load-pass-plugin={args.plugin}", "-time-passes",
           "-disable-output", "-disable-verify", str(module)]
    print("| Calls | Shape | Sites | Seconds | Microseconds a site | MiB |")
    print("|---|---|---:|---:|---:|---:|")
    for family, shape, sites in itertools.product(args.families, args.shapes, args.sites):
        module.write_text(SHAPES[shape](family, sites))
        reading = run([*opt, NO_PASSES])
        lowering = min(run([*opt, f"-passes=wave-lower<{args.options}>"])
                       for _ in range(args.runs))
        print(f"| {family} | {shape} | {sites} | {lowering.pass_seconds:.3f} "
              f"| {1e6 * lowering.pass_seconds / sites:.0f} "
              f"| {max(lowering.peak_mib - reading.peak_mib, 0):.0f} |", flush=True)


def measure_idle_share(args: argparse.Namespace, module: pathlib.Path) -> None:
    kernels = min(args.sites)
    module.write_text(SHAPES["many-kernels"]("none", kernels))
    usage = min(run([str(args.llvm / "clang"), "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a",
                     "-nogpulib", "-O3", f"-fpass-plugin={args.plugin}", "-ftime-report", "-c",
                     str(module), "-o", str(module.with_suffix(".o"))]) for _ in range(args.runs))
    print(f"\nWith no builtins in {kernels} kernels, the passes take {usage.pass_seconds:.4f} s of "
          f"clang's {usage.process_seconds:.2f} s: "
          f"{100 * usage.pass_seconds / usage.process_seconds:.2f}%.")


def main() -> None:
    root = pathlib.Path(__file__).resolve().parents[3]
    families = [family for family in STEPS if family != "none"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=pathlib.Path, default=root / "build/lib/WaveLower.so")
    parser.add_argument("--llvm", type=pathlib.Path, default=pathlib.Path("/usr/lib/llvm-22/bin"),
                        help="the folder of the opt and clang that the plugin was built for")
    parser.add_argument("--families", nargs="+", choices=families, default=families)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES,
                        default=["one-kernel", "branches", "many-kernels", "call-chain"])
    parser.add_argument("--options", default="", help="the pass's options, such as group-claim")
    parser.add_argument("--sites", nargs="+", type=int, default=[1000, 10000])
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--print", action="store_true",
                        help="print the module of the first family, shape and size instead")
    args = parser.parse_args()
    if min(args.runs, *args.sites) < 1:
        parser.error("--runs and --sites must be at least 1")
    if args.print:
        print(SHAPES[args.shapes[0]](args.families[0], args.sites[0]))
        return
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "module.ll")
        measure_growth(args, module)
        measure_idle_share(args, module)


if __name__ == "__main__":
    main()
