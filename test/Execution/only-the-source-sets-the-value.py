# REQUIRES: simulator
# RUN: %python %s
"""A leader computes a value that the others leave unset, and broadcasts it. The optimiser must
not conclude that every work-item is the leader."""
from harness.checks import require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UINT

BROADCASTS = {"group": "work_group_broadcast(ticket, 0)", "wave": "sub_group_broadcast(ticket, 0)",
              "shuffle": "sub_group_shuffle(ticket, 0)"}
SOURCE = "".join(f"""\
kernel void by_{name}(global uint *counter, global uint *out) {{
  uint ticket;
  if (get_local_id(0) == 0)
    ticket = atomic_inc(counter);
  out[get_global_id(0)] = {call};
}}
""" for name, call in BROADCASTS.items())

for configuration in configurations()[1::2]:
    for program in compiled(SOURCE, configuration):
        for name in BROADCASTS:
            counter, out = UINT.buffer([41]), UINT.buffer([0] * 20)
            program.launch(f"by_{name}", Grid((20,), (20,)), counter, out)
            require_equal(name, [*UINT.unpack(counter), *UINT.unpack(out)], [42] + [41] * 20)
