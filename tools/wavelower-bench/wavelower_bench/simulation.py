"""Runs a kernel on wavelower-sim."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .launch import Launch, Memory
from .process import run

# Every group is resident and any wave may go next.
CONTENDED = ("--schedule", "random", "--resident", "1024")
# One wave runs until it has to wait.
UNCONTENDED = ("--schedule", "oldest", "--resident", "1")
# A made-up argument can send a loop round for ever.
GUESS_STEP_LIMIT = ("--max-steps", "3000000")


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
        command = ["--kernel", kernel, "--global", ",".join(map(str, launch.grid)),
                   "--local", ",".join(map(str, launch.group)), "--stats", "stats.json",
                   *schedule, *(GUESS_STEP_LIMIT if launch.is_guess else ())]
        files = {}
        for position, argument in enumerate(launch.arguments):
            if isinstance(argument, Memory):
                files[position] = folder / f"argument-{position}"
                files[position].write_bytes(argument.initial)
                command += ["--arg", f"buffer:{files[position].name}"]
            else:
                command += ["--arg", argument.spec]
        run(simulator, code, *command, cwd=folder)
        return Run(json.loads((folder / "stats.json").read_bytes()),
                   {position: file.read_bytes() for position, file in files.items()})
