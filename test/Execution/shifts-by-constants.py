# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""A shift by a constant has its own moves, which depend on how wide a sub-group can be."""
from harness.checks import require_equal
from harness.configurations import Configuration
from harness.programs import compiled
from reference.grid import Grid
from reference.types import ULONG

SHIFTS = [sign * distance for distance in (0, 1, 2, 7, 15, 16, 17, 32, 100) for sign in (1, -1)]


def source_for(items):
    calls = "".join(
        f"  data[{row} * {items} + id] = "
        f"sub_group_shuffle_{'down' if shift > 0 else 'up'}(own, {abs(shift)});\n"
        for row, shift in enumerate(SHIFTS))
    return f"""
__attribute__((reqd_work_group_size({items}, 1, 1)))
kernel void shifts(global ulong *data) {{
  uint id = get_local_id(0);
  ulong own = data[id];
{calls}}}
"""


for chip, wave, items in (("gfx90a", 64, 100), ("gfx90a", 64, 16), ("gfx1100", 32, 100),
                          ("gfx1030", 32, 16), ("gfx1100", 64, 64)):
    for program in compiled(source_for(items), Configuration(chip, wave)):
        inputs = [program.rng.getrandbits(64) for _ in range(items)]
        data = ULONG.buffer(inputs * len(SHIFTS))
        program.launch("shifts", Grid((items,), (items,)), data)
        results = ULONG.unpack(data)
        for row, shift in enumerate(SHIFTS):
            readers = [item for item in range(items)
                       if 0 <= item % wave + shift < wave and item + shift < items]
            require_equal(f"a shift by {shift}", [results[row * items + item] for item in readers],
                          [inputs[item + shift] for item in readers])
