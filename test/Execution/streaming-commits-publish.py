# REQUIRES: simulator
# RUN: %python %s
"""One work-item holds several reservations and commits them in any order. The other end must get
all slots up to the first that is still open, and no more."""
from harness.checks import require, require_equal
from harness.configurations import STREAMING, configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

SOURCE = "".join(f"""
kernel void {end}({end}_only pipe uint p, global const uint *counts, global const uint *order,
                  global uint *packets, uint held, uint committed) {{
  reserve_id_t ids[8];
  for (uint i = 0; i < held; i++)
    ids[i] = reserve_{end}_pipe(p, counts[i]);
  for (uint i = 0; i < committed; i++) {{
    commit_{end}_pipe(p, ids[order[i]]);
    packets[i] = get_pipe_num_packets(p);
  }}
}}""" for end in ("read", "write"))
HELD, WINDOW = 8, 32


def check(program, end, counts, order):
    """Returns how many slots each commit left published, and how many it should have."""
    room = sum(counts) + 3
    start = program.rng.getrandbits(40)
    pipe = Pipe(program.rng, 4, room, start, start + room * (end == "read"))
    packets = UINT.buffer([0] * len(order))
    program.launch(end, Grid((1,), (1,)), pipe.data, UINT.buffer(counts), UINT.buffer(order),
                   packets, UINT.pack([HELD]), UINT.pack([len(order)]))
    published = [count if end == "write" else room - count for count in UINT.unpack(packets)]
    require(pipe.index(end) == start + published[-1], f"the {end} index is not what was published")
    first_open = [min((index for index in range(HELD)
                       if counts[index] and index not in order[:done + 1]), default=HELD)
                  for done in range(len(order))]
    return published, [sum(counts[:index]) for index in first_open]


for configuration in configurations()[::3]:
    for program in compiled(SOURCE, configuration.with_option(STREAMING)):
        rng = program.rng
        for end in "read", "write":
            small = [rng.randrange(WINDOW // HELD + 1) for _ in range(HELD)]
            large = [rng.choice((1, 31, 33, 500, 70000)) for _ in range(HELD)]
            shuffled = rng.sample(range(HELD), HELD)
            # In both, one reservation is never committed.
            for counts, order in (small, shuffled[1:]), (large, list(range(HELD - 1))):
                require_equal(f"{end} {counts} {order}", *check(program, end, counts, order))
            # Out of order and past the window, slots may come late, but never early.
            published, due = check(program, end, large, shuffled)
            require(all(got <= most for got, most in zip(published, due))
                    and published[-1] == due[-1], f"{end} {large} {shuffled}: {published}")
