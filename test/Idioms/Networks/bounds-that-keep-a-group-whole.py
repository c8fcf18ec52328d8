# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""A loop around a tree may count from the local id and still take all of a group or none. Then
the tree is rewritten. A bound that can divide a group leaves it as it is."""
import re

from harness.checks import require_equal
from harness.configurations import Configuration
from harness.programs import Local, compiled
from reference.grid import Grid
from reference.types import INT

# The rounds, and for those that keep a group whole, how many there are in group g when n is 3.
LOOPS = {
    "tiles": ("uint i = me; i < n * size; i += size", lambda g: 3),
    "from_own_tile": ("int i = get_group_id(0) * size + me; n * (int)size > i; i += 2 * size",
                      lambda g: 2 - g),
    "rows": ("uint row = get_global_id(0) / size; row < n; ++row", lambda g: 3 - g),
    "any_end": ("uint i = me; i < n; i += size", None),
    "inclusive_end": ("uint i = me; i <= n * size; i += size", None),
    "shifted_start": ("uint i = me + n; i < n * size; i += size", None),
    "half_steps": ("uint i = me; i < n * size; i += size / 2", None),
    "own_factor": ("uint i = me; i < p[me] * size; i += size", None),
    "half_rows": ("uint row = get_global_id(0) / (size / 2); row < n; ++row", None),
}
SOURCE = "".join(f"""
kernel void {name}(global int *p, local int *s, int n) {{
  uint me = get_local_id(0), size = get_local_size(0);
  int total = 0;
  for ({rounds}) {{
    s[me] = me + total;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = size / 2; d > 0; d /= 2) {{
      if (me < d)
        s[me] += s[me + d];
      barrier(CLK_LOCAL_MEM_FENCE);
    }}
    total = s[0];
    barrier(CLK_LOCAL_MEM_FENCE);
  }}
  p[get_group_id(0) * size + me] = total;
}}""" for name, (rounds, _) in LOOPS.items())
WHOLE = {name: count for name, (_, count) in LOOPS.items() if count}


def total_after(rounds, size):
    return size * total_after(rounds - 1, size) + sum(range(size)) if rounds else 0


for program in compiled(SOURCE, Configuration("gfx90a", 64, language="CL1.2", flags=(
        "-foptimization-record-file=remarks.yaml", "-foptimization-record-passes=wave-lower"))):
    require_equal("rewritten", re.findall(r"Function: +(\w+)\nArgs:\n.*network\n.*rewritten",
                                          (program.folder.path / "remarks.yaml").read_text()),
                  list(WHOLE))
    for name, count in WHOLE.items():
        for size, offset in (128, 0), (64, 0), (128, 128):
            results = INT.buffer([0] * 2 * size)
            program.launch(name, Grid((2 * size,), (size,), (offset,)), results, Local(4 * size),
                           INT.pack([3]))
            first = offset // size if name == "rows" else 0
            require_equal(name, INT.unpack(results), [total_after(count(first + group), size)
                                                      for group in (0, 1) for _ in range(size)])
