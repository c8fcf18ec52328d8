"""Runs the compilers and the simulator."""

import re
import subprocess
from pathlib import Path

from .errors import InputError, ToolError


def count_error_lines(pattern: str, *command: str | Path, cwd: Path) -> int:
    """The lines of a tool's standard error that match. There may be too many to keep."""
    with subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          encoding="utf-8", errors="replace") as tool:
        count = sum(map(bool, map(re.compile(pattern).search, tool.stderr or ())))
    if tool.returncode:
        raise ToolError(f"{Path(command[0]).name} ended with status {tool.returncode}")
    return count


def run(*command: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a tool. If it fails, raises ToolError with its first error message."""
    try:
        done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode == 0:
        return done
    first_error = re.search(r"^.*error:.*", done.stderr, re.IGNORECASE | re.MULTILINE)
    if first_error:
        raise ToolError(first_error[0])
    raise ToolError(done.stderr.strip().partition("\n")[0]
                    or f"{Path(command[0]).name} ended with status {done.returncode}")
