"""Launches both builds of a kernel, and compares them with each other and with the model."""
import json
import math
import os
import re
import struct

from harness.checks import Failure, require
from harness.programs import Local, Program
from harness.targets import TARGET, Amdgpu
from trees.dialects import RESULT_SIZE
from trees.files import File
from trees.kernels import Kernel, Launch
from trees.kinds import KINDS, UNKNOWN

UNWRITTEN = b"\xa5"
LAYOUTS = {kind.name: struct.Struct("<" + kind.layout) for kind in KINDS}
# A race on global memory shows only in the results, and best when one wave runs far ahead.
SCHEDULES = ("oldest", "youngest", "oldest", "youngest", "starve", "random", "mixed")

Counts = dict[str, int]


def _run(program: Program, kernel: Kernel, launch: Launch,
         *switches: str) -> tuple[bytearray, Counts]:
    """Only the simulator has counts."""
    slots, is_simulated = launch.grid.slots, isinstance(TARGET, Amdgpu)
    results = bytearray(UNWRITTEN * (slots * kernel.results_each * RESULT_SIZE))
    options = ["--stats", "counts.json", "--schedule", program.rng.choice(SCHEDULES),
               "--max-steps", "10000000", *switches]
    program.launch(
        kernel.name, launch.grid, bytearray(launch.inputs), results, bytearray(4 * slots),
        struct.pack("<i", math.prod(launch.grid.local)), struct.pack("<i", launch.bound),
        *(Local(kind.size * launch.expected.lengths[name])
          for name, kind in kernel.local_pointers.items()), options=options * is_simulated)
    if not is_simulated:
        return results, {}
    return results, json.loads((program.folder.path / "counts.json").read_text())


def _run_plain(program: Program, kernel: Kernel,
               launch: Launch) -> tuple[bytearray, Counts, list[str]]:
    """Also returns the switches that it needed, which the other build then gets too.

    The source has no race, but LLVM alone can trip the checks between waves: it hoists loads out
    of branches, and drops the wait before a barrier at the head of some loops.
    """
    try:
        return *_run(program, kernel, launch), []
    except Failure as failure:
        if not re.search("LDS race|outstanding at a barrier", str(failure)):
            raise
    print(f"note: {kernel.name} fails the race check without the rewrite, so it runs unchecked")
    return *_run(program, kernel, launch, "--no-race-check"), ["--no-race-check"]


def _modelled(kernel: Kernel, launch: Launch, plain: bytearray) -> bytearray:
    """The model's results, with the plain build's where the model has no value."""
    results = bytearray(UNWRITTEN * len(plain))
    for (slot, index), (type_name, value) in launch.expected.results.items():
        start, layout = (slot * kernel.results_each + index) * RESULT_SIZE, LAYOUTS[type_name]
        end = start + layout.size
        results[start:end] = plain[start:end] if value is UNKNOWN else layout.pack(value)
    return results


def _require_same(what: str, kernel: Kernel, launch: Launch, got: bytearray,
                  expected: bytearray) -> None:
    """Bit for bit, except that any NaN will do for another: LLVM does not keep their signs."""
    if got == expected:
        return
    wrong = []
    for start in range(0, len(got), RESULT_SIZE):
        pair = [data[start:start + RESULT_SIZE] for data in (got, expected)]
        if pair[0] == pair[1]:
            continue
        slot, index = divmod(start // RESULT_SIZE, kernel.results_each)
        type_name, _ = launch.expected.results.get((slot, index), ("uint4", None))
        layout = LAYOUTS[type_name]
        shown = [repr(layout.unpack_from(data)) for data in pair]
        if shown[0] != shown[1] or pair[0][layout.size:] != pair[1][layout.size:]:
            wrong.append(f"\n  result {index} of slot {slot} is {shown[0]}, expected {shown[1]}")
    require(not wrong, f"{what} in {len(wrong)} results:{''.join(wrong[:6])}")


def compare(file: File, kernel: Kernel, launch: Launch,
            programs: tuple[Program, ...]) -> tuple[Counts, Counts]:
    """Returns the counts of the plain build and of the rewritten one."""
    stage = "the plain build does not run: "
    try:
        plain, before, switches = _run_plain(programs[0], kernel, launch)
        stage = "the rewritten build does not run: "
        rewritten, after = _run(programs[1], kernel, launch, *switches)
        stage = ""
        _require_same("the plain build differs from the model", kernel, launch, plain,
                      _modelled(kernel, launch, plain))
        _require_same("the rewritten build differs from the plain one", kernel, launch, rewritten,
                      plain)
        if before:
            require(after["barriers"] <= before["barriers"],
                    f"executed barriers rose from {before['barriers']} to {after['barriers']}")
        return before, after
    except Failure as failure:
        raise Failure(_describe(file, kernel, launch, programs) + f"\n{stage}{failure}") from None


def _describe(file: File, kernel: Kernel, launch: Launch, programs: tuple[Program, ...]) -> str:
    text, index = "\n" + kernel.source, int(kernel.name.removeprefix("kernel"))
    for title, program in zip(("plain", "rewritten"), programs):
        # A build from the cache has no record until its first launch.
        record = program.folder.path / "commands.sh"
        commands = record.read_text().splitlines() if record.exists() else []
        builds = [line for line in commands if "--kernel" not in line]
        runs = [line for line in commands if f"--kernel {kernel.name} " in line]
        text += "\n".join(["", f"# The {title} build", f"cd {program.folder.path}", *builds,
                           *runs[-1:], ""])
    return (f"{text}\n{kernel.name} ({', '.join(sorted(kernel.traits))})\n"
            f"Launch: global {launch.grid.size}, local {launch.grid.local}, bound {launch.bound}\n"
            "Alone, with the same arguments: "
            f"WAVELOWER_TEST_SEED={os.environ.get('WAVELOWER_TEST_SEED', '0')} "
            f"WAVELOWER_TEST_FILES={file.number}:{file.number + 1} "
            f"WAVELOWER_TEST_KERNELS={index}:{index + 1}")
