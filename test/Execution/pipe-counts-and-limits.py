# REQUIRES: simulator
# RUN: %python %s
"""The packet counts, and reservations near 2^32 packets. A count never shows a claim's overshoot,
and neither the sum of a wave's claims nor a slot number may wrap at 32 bits."""
import copy

from harness.checks import require, require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.pipes import Claim, Pipe, check_indices
from reference.types import UINT

COUNT = """
kernel void count_END(END_only pipe uint p, global uint *counts, uint claim) {
  counts += 3 * get_global_id(0);
  uint packet = 0;
  if (claim)
    END_pipe(p, &packet);
  counts[0] = get_pipe_num_packets(p);
  counts[1] = get_pipe_max_packets(p);
  counts[2] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);
}
kernel void reserve_END(END_only pipe uint p, global uint *sizes) {
  sizes += get_global_id(0);
  *sizes = is_valid_reserve_id(reserve_END_pipe(p, *sizes));
}
"""
SOURCE = COUNT.replace("END", "read") + COUNT.replace("END", "write") + """
// The pipe's last two slots have no memory, and are skipped.
kernel void write_across_the_end(write_only pipe uint p) {
  reserve_id_t id = reserve_write_pipe(p, 6);
  for (uint k = 2; k < 6; k++)
    write_pipe(p, id, k, &k);
  commit_write_pipe(p, id);
}
"""
VAST = (1 << 32) - 1
CROWD = Grid((512,), (128,))


def check_counts(program, end):
    for capacity, unread, claim in (VAST, VAST - 3, 0), (100, 60, 1):
        start = (1 << 32) - 30
        pipe = Pipe(program.rng, 4, capacity, start, start + unread, stored=100)
        counts = UINT.buffer([7] * 3 * CROWD.slots)
        program.launch(f"count_{end}", CROWD, pipe.data, counts, UINT.pack([claim]))
        counts = UINT.unpack(counts)
        require_equal(f"counts at the {end} end", counts,
                      [None if claim else unread, capacity, 0] * CROWD.slots)
        possible = range(unread + 1) if end == "read" else range(unread, capacity + 1)
        require(all(count in possible for count in counts[::3]),
                f"a count at the {end} end is outside {possible}")


def check_vast_reservations(program, end):
    rng = program.rng
    sizes = [rng.choice((1 << 31, 1 << 30, 1 << 27, VAST, rng.getrandbits(rng.randrange(33))))
             for _ in range(CROWD.slots)]
    start = rng.getrandbits(50)
    pipe = Pipe(rng, 4, VAST, start, start + (VAST if end == "read" else 0), stored=1)
    before, granted = copy.deepcopy(pipe), UINT.buffer(sizes)
    program.launch(f"reserve_{end}", CROWD, pipe.data, granted)
    check_indices(f"vast reservations at the {end} end", before, pipe, end,
                  [Claim(*each) for each in zip(sizes, UINT.unpack(granted))])


def check_slots_across_the_end(program):
    start = 3 * VAST - 2
    pipe = Pipe(program.rng, 4, VAST, start, start, stored=4)
    program.launch("write_across_the_end", Grid((1,), (1,)), pipe.data)
    require_equal("the first slots", UINT.unpack(b"".join(pipe.packets(0, 4))), [2, 3, 4, 5])


for configuration in configurations():
    for program in compiled(SOURCE, configuration):
        for end in "read", "write":
            check_counts(program, end)
            check_vast_reservations(program, end)
        check_slots_across_the_end(program)
