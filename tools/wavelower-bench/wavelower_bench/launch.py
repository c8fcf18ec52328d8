"""A launch: the grid, the arguments, and how their results compare."""

import math
from dataclasses import dataclass

from . import pipe_header
from .records import Record, Values

# The group size that stands for the kernel's wave size.
ONE_WAVE = (0,)


@dataclass(frozen=True)
class Immediate:
    """An argument that holds no result, as wavelower-sim spells it."""

    spec: str


@dataclass(frozen=True)
class Memory:
    """A buffer or a pipe."""

    record: Record
    initial: bytes
    is_pipe: bool = False
    any_order: bool = False
    tolerance: float = 0
    ignored: frozenset[int] = frozenset()

    def difference(self, expected: bytes, actual: bytes) -> str | None:
        """Describes the first difference between two final states, if there is one."""
        if expected == actual:
            return None
        if self.is_pipe:
            if fault := _pipe_fault(actual, self.initial):
                return fault
            expected, actual = self._unread(expected), self._unread(actual)
        wanted, found = self._records(expected), self._records(actual)
        if len(wanted) != len(found):
            return f"{len(found)} packets, not {len(wanted)}"
        for index, (left, right) in enumerate(zip(wanted, found)):
            if left != right and not all(map(self._is_close, left, right)):
                return (f"{'sorted ' if self.any_order else ''}element {index} is "
                        f"{_show(right)}, not {_show(left)}")
        return None

    def bit_difference(self, expected: bytes, actual: bytes) -> str | None:
        """Also tells zeros and NaNs apart, unless the description allows some difference."""
        found = self.difference(expected, actual)
        is_loose = self.is_pipe or self.any_order or self.tolerance or self.ignored
        if found or is_loose or expected == actual:
            return found
        byte = next(index for index, pair in enumerate(zip(expected, actual)) if pair[0] != pair[1])
        return f"element {byte // self.record.layout.size} has other bits"

    def _unread(self, pipe: bytes) -> bytes:
        # ROCm resets the indices of an empty pipe, so only the packets compare.
        read, written, capacity = pipe_header.unpack(pipe)
        size, ring = self.record.layout.size, pipe[pipe_header.SIZE:]
        start = read % max(capacity, 1) * size
        return (ring[start:] + ring[:start])[:max(written - read, 0) * size]

    def _records(self, data: bytes) -> list[Values]:
        records = self.record.unpack(data, self.ignored)
        return sorted(records, key=_sort_key) if self.any_order else records

    def _is_close(self, left: float, right: float) -> bool:
        if isinstance(left, int):
            return left == right
        return (math.isclose(left, right, rel_tol=self.tolerance, abs_tol=self.tolerance)
                or math.isnan(left) and math.isnan(right))


@dataclass(frozen=True)
class Launch:
    grid: tuple[int, ...]
    group: tuple[int, ...]
    arguments: tuple[Immediate | Memory, ...]
    barrier_limit: int | None = None
    is_guess: bool = False


def make_pipe(record: Record, capacity: int, packets: bytes, laps: int) -> bytes:
    """A pipe that holds `packets`, after `laps` times its capacity have passed through."""
    read, size = laps * capacity, record.layout.size
    return (pipe_header.pack(read, read + len(packets) // size, capacity)
            + packets.ljust(capacity * size, b"\0"))


def _pipe_fault(pipe: bytes, initial: bytes) -> str | None:
    read, written, capacity = pipe_header.unpack(pipe)
    if capacity == pipe_header.unpack(initial)[2] and 0 <= written - read <= capacity:
        return None
    return f"a broken pipe: read index {read}, write index {written}, capacity {capacity}"


def _sort_key(values: Values) -> tuple[list[float], list[tuple[bool, float]]]:
    # Integers go first, because rounding cannot reorder them.
    return ([value for value in values if isinstance(value, int)],
            [(True, 0) if math.isnan(value) else (False, value)
             for value in values if isinstance(value, float)])


def _show(values: Values) -> str:
    return ",".join(map(str, values))
