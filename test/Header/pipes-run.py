# REQUIRES: simulator, hip
# RUN: %python %s
"""Single packets and reservations by threads, warps and blocks, at both ends of a pipe that has
room for only some of them. No packet is lost or repeated, and nothing that fits is refused."""
import copy

from harness.checks import require_equal
from header_programs import CONFIGURATIONS, GRIDS, compiled
from reference.pipes import Claim, check_claims, pipe_with_room
from reference.types import UINT

PACKET_SIZE, PER_THREAD = 12, 3
SOURCE = """
struct Packet { unsigned Words[3]; };
using Pipe = wavelower::pipe<Packet>;
static_assert(sizeof(Pipe) == sizeof(void *));

// A thread asks for counts[SLOT] packets, and leaves there whether it got them.
#define ENDS(END) \\
  KERNEL single_##END(Pipe pipe, Packet *data, unsigned *counts) { \\
    if (counts[SLOT]) \\
      counts[SLOT] = pipe.try_##END(data[SLOT * 3]); \\
  } \\
  KERNEL thread_##END(Pipe pipe, Packet *data, unsigned *counts) { \\
    auto reserved = pipe.reserve_##END(counts[SLOT]); \\
    for (unsigned i = 0; i < counts[SLOT]; ++i) \\
      reserved.END(i, data[SLOT * 3 + i]); \\
    counts[SLOT] = bool(reserved); \\
  } \\
  GROUP(block, END) GROUP(warp, END)
#define GROUP(NAME, END) \\
  KERNEL NAME##_##END(Pipe pipe, Packet *data, unsigned *counts) { \\
    unsigned count = counts[SLOT]; \\
    unsigned first = wavelower::NAME::exclusive_scan(count, wavelower::plus{}); \\
    auto reserved = wavelower::NAME::reserve_##END( \\
        pipe, wavelower::NAME::reduce(count, wavelower::plus{})); \\
    for (unsigned i = 0; i < count; ++i) \\
      reserved.END(first + i, data[SLOT * 3 + i]); \\
    counts[SLOT] = bool(reserved); \\
  }
ENDS(read) ENDS(write)

KERNEL counts(Pipe pipe, unsigned *out) {
  out[0] = pipe.size();
  out[1] = pipe.capacity();
}
"""


def claimants(kind, grid, wave_size):
    """The threads that share each claim."""
    if kind in ("single", "thread"):
        return [[slot] for slot in range(grid.slots)]
    return [team.slots
            for team in grid.teams("work_group" if kind == "block" else "sub_group", wave_size)]


def check(program, kind, end, grid):
    rng = program.rng
    counts = [rng.randint(0, 1 if kind == "single" else PER_THREAD) for _ in range(grid.slots)]
    pipe = pipe_with_room(rng, PACKET_SIZE, end, sum(counts) * rng.choice((2, 3, 5)) // 4)
    before = copy.deepcopy(pipe)
    data = bytearray(rng.randbytes(grid.slots * PER_THREAD * PACKET_SIZE))
    outcomes = UINT.buffer(counts)
    program.launch(f"{kind}_{end}", grid, pipe.data, data, outcomes)

    what, granted, claims = f"{kind} {end} in {grid.local}", UINT.unpack(outcomes), []
    for slots in claimants(kind, grid, program.wave_size):
        require_equal(what, [granted[slot] for slot in slots], [granted[slots[0]]] * len(slots))
        starts = [(slot * PER_THREAD + index) * PACKET_SIZE
                  for slot in slots for index in range(counts[slot])]
        if starts or kind != "single":
            claims.append(Claim(len(starts), bool(granted[slots[0]]),
                                [bytes(data[start:start + PACKET_SIZE]) for start in starts]))
    check_claims(what, before, pipe, end, claims)


for configuration in CONFIGURATIONS:
    for program in compiled(SOURCE, configuration):
        for kind in "single", "thread", "warp", "block":
            for end in "read", "write":
                for grid in program.rng.sample(GRIDS, 2):
                    check(program, kind, end, grid)
        pipe, out = pipe_with_room(program.rng, PACKET_SIZE, "read", 37), UINT.buffer([0, 0])
        program.launch("counts", GRIDS[0], pipe.data, out)
        require_equal("size and capacity", UINT.unpack(out), [37, pipe.capacity])
