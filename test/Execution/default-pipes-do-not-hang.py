# REQUIRES: simulator
# RUN: %python %s
"""A default pipe promises no packets while both its ends run, but it must not hang: polling ends
with one work-item at each end, and a single call ends among any number."""
from harness.checks import require
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

ATTEMPTS = {
    "single": "!{end}_pipe(p, &v)",
    "item": "is_valid_reserve_id(reserve_{end}_pipe(p, 1))",
    "group": "is_valid_reserve_id(work_group_reserve_{end}_pipe(p, 1))",
}
PACKETS = 20

SOURCE = "".join(f"""
static bool {form}_{end}({end}_only pipe uint p) {{
  uint v = 0;
  return {attempt.format(end=end)};
}}""" for form, attempt in ATTEMPTS.items() for end in ("read", "write")) + "".join(f"""
kernel void poll_{form}(write_only pipe uint to, read_only pipe uint from) {{
  for (int done = 0; done < {PACKETS};)
    done += get_group_id(0) ? {form}_write(to) : {form}_read(from);
}}
kernel void once_{form}(write_only pipe uint to, read_only pipe uint from, global uint *ended) {{
  {form}_read(from);
  {form}_write(to);
  atomic_inc(ended);
}}""" for form in ATTEMPTS)

for configuration in configurations()[::3]:
    quiet = configuration.but(flags=("-w",))
    for each in quiet, quiet.with_option("group-claim"):
        for program in compiled(SOURCE, each):
            for form in ATTEMPTS:
                for capacity in 1, 3, 8:
                    pipe = Pipe(program.rng, 4, capacity)
                    program.launch(f"poll_{form}", Grid((2,), (1,)), pipe.data, pipe.data)
                    require((pipe.index("read"), pipe.index("write")) == (PACKETS, PACKETS),
                            f"poll_{form}: the indices are not exact")
                pipe, ended = Pipe(program.rng, 4, 20, 0, 10), UINT.buffer([0])
                program.launch(f"once_{form}", Grid((512,), (128,)), pipe.data, pipe.data, ended)
                require(UINT.unpack(ended) == [512], f"once_{form}: not all work-items ended")
