# REQUIRES: simulator, hip
# RUN: %python %s
"""A broadcast names its source by one number in a block of any shape, and moves every byte of a
struct. Votes see the threads of a short last warp, and no others."""
import math
import struct

from harness.checks import require_equal
from header_programs import CONFIGURATIONS, GRIDS, compiled
from reference import samples
from reference.types import INT

SIZES = (1, 4, 7, 24)
SOURCE = """
template <int N> struct Bytes { char All[N]; };
#define BROADCAST(GROUP, N) \\
  KERNEL GROUP##_broadcast_##N(Bytes<N> *data, unsigned from) { \\
    data[SLOT] = wavelower::GROUP::broadcast(data[SLOT], from); \\
  }
#define VOTES(GROUP) \\
  KERNEL GROUP##_votes(const int *in, int *out) { \\
    out[SLOT * 3] = wavelower::GROUP::all(in[SLOT]); \\
    out[SLOT * 3 + 1] = wavelower::GROUP::any(in[SLOT]); \\
    out[SLOT * 3 + 2] = wavelower::GROUP::count(in[SLOT]); \\
  }
VOTES(block) VOTES(warp)
""" + "".join(f"BROADCAST(block, {size}) BROADCAST(warp, {size})\n" for size in SIZES)


def check_broadcast(program, group, grid, teams, size):
    source = program.rng.randrange(min(team.size for team in teams))
    data = bytearray(program.rng.randbytes(size * grid.slots))
    expected = b"".join(data[(team.first + source) * size:][:size] * team.size for team in teams)
    program.launch(f"{group}_broadcast_{size}", grid, data, struct.pack("<I", source))
    require_equal(f"{group} broadcast of {size} bytes in {grid.local}", list(data), list(expected))


def check_votes(program, group, grid, teams):
    votes = [samples.predicates(program.rng, team.size) for team in teams]
    out = INT.buffer([-1] * 3 * grid.slots)
    program.launch(f"{group}_votes", grid, INT.buffer(sum(votes, [])), out)
    require_equal(f"{group} votes in {grid.local}", INT.unpack(out),
                  sum(([all(each), any(each), sum(map(bool, each))] * len(each) for each in votes),
                      []))


for configuration in CONFIGURATIONS:
    for program in compiled(SOURCE, configuration):
        for group, scope in ("block", "work_group"), ("warp", "sub_group"):
            for grid in GRIDS:
                teams = grid.teams(scope, program.wave_size)
                check_votes(program, group, grid, teams)
                for size in program.rng.sample(SIZES, 1 if math.prod(grid.local) > 256 else 2):
                    check_broadcast(program, group, grid, teams, size)
