"""A pipe's header, in the layout that the build took from wavelower/pipe.h."""

import json
from pathlib import Path

# Not resolved: in a build tree this package is a link to its sources.
_LAYOUT = json.loads((Path(__file__).parents[1] / "pipe-layout.json").read_bytes())
# The offset and the size of each.
_FIELDS = [_LAYOUT[name] for name in ("ReadIndex", "WriteIndex", "Capacity")]

SIZE: int = _LAYOUT["HeaderSize"]


def pack(read: int, written: int, capacity: int) -> bytes:
    header = bytearray(SIZE)
    for (offset, size), value in zip(_FIELDS, (read, written, capacity)):
        header[offset:offset + size] = value.to_bytes(size, "little")
    return bytes(header)


def unpack(pipe: bytes) -> list[int]:
    """The read index, the write index and the capacity."""
    return [int.from_bytes(pipe[offset:offset + size], "little") for offset, size in _FIELDS]
