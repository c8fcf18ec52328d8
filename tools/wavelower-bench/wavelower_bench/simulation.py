"""Runs a kernel on wavelower-sim."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .code_object import CodeObject
from .launch import Launch, Memory
from .process import count_error_lines, run

# Every group is resident and any wave may go next.
CONTENDED = ("--schedule", "random", "--resident", "1024")
# One wave runs until it has to wait.
UNCONTENDED = ("--schedule", "oldest", "--resident", "1")
# A made-up argument can send a loop round for ever.
GUESS_STEP_LIMIT = ("--max-steps", "3000000")
# A move between lanes that goes through the LDS unit, so that the wave waits for it.
ROUND_TRIP = r"\bds_(bpermute|permute|swizzle)"


@dataclass(frozen=True)
class Run:
    statistics: dict[str, int]
    # The final bytes of each buffer and pipe, by argument position.
    memory: dict[int, bytes]

    def difference(self, expected: "Run", launch: Launch, same_bits: bool = False) -> str | None:
        for position, argument in enumerate(launch.arguments):
            if isinstance(argument, Memory):
                compare = argument.bit_difference if same_bits else argument.difference
                if found := compare(expected.memory[position], self.memory[position]):
                    return f"argument {position}: {found}"
        return None


def simulate(simulator: Path, code: Path, kernel: str, launch: Launch,
             schedule: tuple[str, ...]) -> Run:
    with tempfile.TemporaryDirectory(dir=code.parent) as name:
        folder = Path(name)
        options, files = _prepare(kernel, launch, folder)
        run(simulator, code, *options, *schedule, "--stats", "stats.json", cwd=folder)
        return Run(json.loads((folder / "stats.json").read_bytes()),
                   {position: file.read_bytes() for position, file in files.items()})


def count_round_trips(simulator: Path, code: CodeObject, kernel: str, launch: Launch) -> int:
    """Those that are executed: a kernel may keep others, for a launch of another shape."""
    if not re.search(ROUND_TRIP, code.disassembly):
        return 0
    with tempfile.TemporaryDirectory(dir=code.path.parent) as name:
        options, _ = _prepare(kernel, launch, Path(name))
        return count_error_lines(ROUND_TRIP, simulator, code.path, *options, *UNCONTENDED,
                                 "--trace", cwd=Path(name))


def _prepare(kernel: str, launch: Launch, folder: Path) -> tuple[list[str], dict[int, Path]]:
    """The simulator's options for a launch, and its buffers' files by argument position."""
    options = ["--kernel", kernel, "--global", ",".join(map(str, launch.grid)),
               "--local", ",".join(map(str, launch.group)),
               *(GUESS_STEP_LIMIT if launch.is_guess else ())]
    files = {}
    for position, argument in enumerate(launch.arguments):
        if isinstance(argument, Memory):
            files[position] = folder / f"argument-{position}"
            files[position].write_bytes(argument.initial)
            options += ["--arg", f"buffer:{files[position].name}"]
        else:
            options += ["--arg", argument.spec]
    return options, files
