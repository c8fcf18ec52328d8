"""Shows progress on standard error."""

import sys


class Progress:
    """One line that is redrawn on a terminal, and a line for each step elsewhere."""

    def __init__(self, steps: int, quiet: bool) -> None:
        self._steps, self._done, self._quiet = steps, 0, quiet
        self._redraws = sys.stderr.isatty() and not quiet

    def step(self, what: str) -> None:
        self._done += 1
        if not self._quiet:
            self.clear()
            print(f"[{self._done}/{self._steps}] {what}", end="" if self._redraws else "\n",
                  file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._redraws:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
