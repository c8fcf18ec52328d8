"""A pipe in memory, and what any order of claims on one of its ends must leave."""
import collections
import dataclasses
import struct

from harness.checks import require

_HEADER = struct.Struct("<3Q")
_PACKETS_START = 128


class Pipe:
    """Every slot starts with random bytes. With `stored`, only that many slots have memory."""

    def __init__(self, rng, packet_size, capacity, read=0, write=0, stored=None):
        self.packet_size = packet_size
        self.data = bytearray(_HEADER.pack(read, write, capacity).ljust(_PACKETS_START, b"\0"))
        self.data += rng.randbytes(packet_size * (stored or capacity))

    @property
    def capacity(self):
        return _HEADER.unpack_from(self.data)[2]

    def index(self, end):
        """`end` is "read" or "write"."""
        return _HEADER.unpack_from(self.data)[end == "write"]

    def move_indices(self, read, write):
        _HEADER.pack_into(self.data, 0, read, write, self.capacity)

    def room(self, end):
        """How many packets can still be claimed at an end."""
        unread = self.index("write") - self.index("read")
        return self.capacity - unread if end == "write" else unread

    def spans(self, start, stop):
        """Where in `data` the packets with these indices are."""
        capacity = self.capacity
        offsets = (_PACKETS_START + index % capacity * self.packet_size
                   for index in range(start, stop))
        return [slice(offset, offset + self.packet_size) for offset in offsets]

    def packets(self, start, stop):
        return [bytes(self.data[span]) for span in self.spans(start, stop)]

    def unread(self):
        return self.packets(self.index("read"), self.index("write"))


def pipe_with_room(rng, packet_size, end, room):
    """A pipe that is new, or has wrapped any number of times, or is about to pass 2^32 or 2^63."""
    spare = rng.choice((0, 1, rng.randrange(2, 500)))
    capacity = max(1, rng.choice((room + spare, 1 << (room + spare).bit_length())))
    stored = None
    soon = rng.randrange(room + 1)
    index = rng.choice((capacity, 2 * capacity - soon, capacity + rng.getrandbits(24),
                        (1 << 32) - soon, (1 << 63) - soon, capacity + rng.getrandbits(40),
                        capacity * (1 + rng.getrandbits(44)), capacity + rng.getrandbits(63)))
    if rng.random() < 0.2:
        # Only the first slots of a vast pipe are used, so a wrong remainder is out of bounds.
        capacity, stored = rng.choice(((1 << 32) - 1, 1 << 31, (1 << 24) + 1)), room + 9
        index = capacity * (1 + rng.getrandbits(rng.randrange(32))) + rng.randrange(9)
    read, write = (index, index + room) if end == "read" else (index + room - capacity, index)
    if not stored and rng.random() < 0.2:
        read, write = 0, write - read
    return Pipe(rng, packet_size, capacity, read, write, stored)


@dataclasses.dataclass
class Claim:
    count: int
    granted: bool
    # What was written or read, in order.
    packets: list = ()


def check_indices(what, before, after, end, claims, streams=False):
    """The index moves by what was granted, and a claim is refused only if it does not fit.

    If the pipe `streams`, a reservation that did not fit may take others with it.
    """
    other_end = "read" if end == "write" else "write"
    require((after.index(other_end), after.capacity) == (before.index(other_end), before.capacity),
            f"{what}: the {other_end} index or the capacity changed")
    granted = sum(claim.count for claim in claims if claim.granted)
    require(granted <= before.room(end),
            f"{what}: {granted} packets were granted with room for {before.room(end)}")
    moved = after.index(end) - before.index(end)
    require(moved == granted, f"{what}: the {end} index moved by {moved} for {granted} packets")
    asked = [claim.count for claim in claims if claim.count <= before.room(end)]
    if streams and sum(asked) > before.room(end) and max(asked) > 1:
        return
    # Room only shrinks during a kernel, so what fits now would have fitted at any time.
    fitting = [claim.count for claim in claims
               if not claim.granted and claim.count <= after.room(end)]
    require(not fitting, f"{what}: claims of {fitting[:5]} were refused, "
                         f"but there is still room for {after.room(end)}")


def check_claims(what, before, after, end, claims, streams=False):
    """Also: no packet is lost or repeated, and a reservation's are adjacent and in order."""
    check_indices(what, before, after, end, claims, streams)
    start, stop = before.index(end), after.index(end)
    expected = bytearray(before.data)
    header = _PACKETS_START if streams else _HEADER.size
    expected[:header] = after.data[:header]
    if end == "write":
        for span in after.spans(start, stop):
            expected[span] = after.data[span]
    require(after.data == expected, f"{what}: bytes outside the written slots changed")

    stream = after.packets(start, stop)
    granted = [claim for claim in claims if claim.granted]
    claimed = collections.Counter(packet for claim in granted for packet in claim.packets)
    require(claimed == collections.Counter(stream), f"{what}: packets were lost or repeated")
    joined = b"".join(stream)
    require(all(b"".join(claim.packets) in joined for claim in granted if claim.count > 1),
            f"{what}: the packets of a reservation are apart or out of order")
