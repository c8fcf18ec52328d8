"""The model's arrays. They refuse races between work-items, and reads of unwritten cells."""
import dataclasses
import struct
from typing import Any

from trees.kinds import UNKNOWN, Kind, Undefined

ATOMIC = -1


@dataclasses.dataclass
class Clock:
    """Who is running. A round ends when every work-item has reached a barrier or a LOCK_STEP."""
    lock_step_width: int
    item: int = 0
    round: int = 0


# A work-item and how it touched a cell: plainly (None), as ATOMIC, or in lock step in some round.
Access = tuple[int, int | None]


class Array:
    def __init__(self, kind: Kind, clock: Clock) -> None:
        self.kind, self.clock = kind, clock
        self.cells: dict[int, Any] = {}
        # What no barrier has ordered yet.
        self._reads: dict[int, list[Access]] = {}
        self._writes: dict[int, list[Access]] = {}

    def _require_order(self, earlier: list[Access], how: int | None) -> None:
        me, width = self.clock.item, self.clock.lock_step_width
        for item, other in earlier:
            if item == me or how == other == ATOMIC:
                continue
            if {how, other} & {None, ATOMIC} or how == other or item // width != me // width:
                raise Undefined("a race")

    def read(self, index: int, how: int | None = None) -> Any:
        if index not in self.cells:
            raise Undefined("a read of an unwritten cell")
        if index in self._writes:
            self._require_order(self._writes[index], how)
        self._reads.setdefault(index, []).append((self.clock.item, how))
        return self.cells[index]

    def write(self, index: int, value: Any, how: int | None = None) -> None:
        if index < 0:
            raise Undefined("a negative index")
        writes = self._writes.setdefault(index, [])
        self._require_order(writes + self._reads.get(index, []), how)
        writes.append((self.clock.item, how))
        self.cells[index] = value

    __getitem__, __setitem__ = read, write

    def __add__(self, offset: int) -> "Pointer":
        return Pointer(self, offset)

    def fence(self, returned: set[int]) -> None:
        """Orders the accesses so far, except those of work-items that did not come."""
        self._reads, self._writes = (
            {index: left for index, accesses in table.items()
             if (left := [access for access in accesses if access[0] in returned])}
            if returned else {} for table in (self._reads, self._writes))


@dataclasses.dataclass
class Pointer:
    array: Array
    offset: int
    in_lock_step: bool = False

    def __add__(self, offset: int) -> "Pointer":
        return Pointer(self.array, self.offset + offset)

    def _how(self) -> int | None:
        return self.array.clock.round if self.in_lock_step else None

    def __getitem__(self, index: int) -> Any:
        return self.array.read(self.offset + index, self._how())

    def __setitem__(self, index: int, value: Any) -> None:
        self.array.write(self.offset + index, value, self._how())


@dataclasses.dataclass
class Bytes:
    """An array of integers, seen as its bytes."""
    array: Array

    def _bytes(self, cell: int) -> bytearray:
        return bytearray(struct.pack("<" + self.array.kind.layout, self.array[cell]))

    def __getitem__(self, index: int) -> int:
        cell, byte = divmod(index, self.array.kind.size)
        return self._bytes(cell)[byte]

    def __setitem__(self, index: int, value: int) -> None:
        cell, byte = divmod(index, self.array.kind.size)
        data = self._bytes(cell)
        data[byte] = value
        self.array[cell], = struct.unpack("<" + self.array.kind.layout, data)


def in_lock_step(pointer: Array | Pointer) -> Pointer:
    return dataclasses.replace(pointer + 0, in_lock_step=True)


def atomic_add(array: Array, index: int, value: int) -> None:
    """On 32 bits. Nothing may use the old value, which depends on the schedule."""
    old = array.read(index, ATOMIC)
    assert old is not UNKNOWN
    lowest = -1 << 31 if array.kind.layout == "i" else 0
    array.write(index, (old + value - lowest) % (1 << 32) + lowest, ATOMIC)
