# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""Registers in whole-wave mode cannot be spilled, and the back end crashes when it runs out. So
however many such folds are live, and however few registers there are, they must take turns."""
from harness.checks import require_equal
from harness.configurations import Configuration
from harness.programs import compiled
from reference.grid import Grid
from reference.types import ULONG

COUNT, ITEMS = 64, 50
CLUSTERS = ("sub_group_clustered_reduce_add(v[i], 4)",
            lambda column, lane: sum(column[lane & ~3:(lane & ~3) + 4]))
SCANS = ("sub_group_non_uniform_scan_inclusive_max(v[i])",
         lambda column, lane: max(column[:lane + 1]))
SHUFFLES = ("sub_group_shuffle(v[i], (id + 40) % 50)",
            lambda column, lane: column[(lane + 40) % 50])


def source_for(call):
    each = f'  _Pragma("unroll") for (int i = 0; i < {COUNT}; i++)'
    return f"""
__attribute__((amdgpu_waves_per_eu(8), amdgpu_num_vgpr(40)))
kernel void folds(global ulong *data) {{
  uint id = get_local_id(0);
  if (id >= {ITEMS})
    return;
  ulong v[{COUNT}];
{each} v[i] = data[i * {ITEMS} + id];
{each} v[i] = {call};
{each} data[i * {ITEMS} + id] = v[i];
}}
"""


for chip, (call, evaluate) in ("gfx900", CLUSTERS), ("gfx90a", SCANS), ("gfx1100", SHUFFLES):
    for program in compiled(source_for(call), Configuration(chip, 64)):
        columns = [[program.rng.getrandbits(60) for _ in range(ITEMS)] for _ in range(COUNT)]
        data = ULONG.buffer(sum(columns, []))
        program.launch("folds", Grid((64,), (64,)), data)
        require_equal(call, ULONG.unpack(data),
                      [evaluate(column, lane) for column in columns for lane in range(ITEMS)])
