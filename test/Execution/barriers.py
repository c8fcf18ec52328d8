# REQUIRES: simulator
# RUN: %python %s
"""Every spelling of a barrier, with constant and run-time flags, holds each work-item until its
neighbours have stored. The fences between them must compile and must not disturb that."""
from harness.checks import require_equal
from harness.configurations import ALL_LANGUAGES, configurations
from harness.programs import Local, compiled
from reference.grid import Grid
from reference.types import UINT

LOCAL, GLOBAL = "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"
# The memory to exchange through, the team that exchanges, and the call.
SINCE_1_2 = [
    ("tile", "group", f"barrier({LOCAL})"),
    ("staging", "group", f"barrier({GLOBAL})"),
    ("tile", "group", f"barrier({LOCAL} | {GLOBAL})"),
    ("tile", "group", f"barrier({LOCAL} + zero)"),
    ("tile", "group", f"write_mem_fence({LOCAL}); barrier({LOCAL}); read_mem_fence({LOCAL})"),
    ("staging", "group", f"mem_fence({GLOBAL} + zero); barrier({GLOBAL})"),
]
SINCE_2_0 = [
    ("tile", "group", f"work_group_barrier({LOCAL})"),
    ("tile", "group", f"work_group_barrier({LOCAL}, memory_scope_sub_group)"),
    ("tile", "group", f"work_group_barrier({LOCAL} | {GLOBAL}, memory_scope_work_item)"),
    ("staging", "group", f"work_group_barrier({GLOBAL}, memory_scope_device)"),
    ("staging", "group",
     f"work_group_barrier({GLOBAL} + zero, (memory_scope)(memory_scope_work_group + zero))"),
    ("tile", "wave", f"sub_group_barrier({LOCAL})"),
    ("staging", "wave", f"sub_group_barrier({GLOBAL}, memory_scope_sub_group)"),
]
MIRROR = {"group": "get_local_size(0) - 1 - id",
          "wave": "id + get_sub_group_size() - 1 - 2 * get_sub_group_local_id()"}
GRID = Grid((450,), (200,))


def source_for(exchanges):
    """Each exchange reverses a team's values."""
    body = "".join(f"  {memory}[id] = value * 3 + id;\n  {call};\n"
                   f"  value = {memory}[{MIRROR[team]}];\n  barrier({LOCAL} | {GLOBAL});\n"
                   for memory, team, call in exchanges)
    return f"""
kernel void exchange(global uint *values, global uint *staging, local uint *tile, uint zero) {{
  uint id = get_local_id(0), value = values[get_global_id(0)];
  staging += get_global_id(0) - id;
{body}  values[get_global_id(0)] = value;
}}
"""


for configuration in configurations(ALL_LANGUAGES):
    exchanges = SINCE_1_2 + SINCE_2_0 * (configuration.language != "CL1.2")
    grid = configuration.fit(GRID)
    for program in compiled(source_for(exchanges), configuration):
        expected = UINT.unpack(program.rng.randbytes(4 * grid.size[0]))
        values = UINT.buffer(expected)
        for _, scope, _ in exchanges:
            for team in grid.teams("sub_group" if scope == "wave" else "work_group",
                                   program.wave_size):
                expected[team.first:team.first + team.size] = [
                    UINT.convert(expected[slot] * 3 + slot % grid.local[0])
                    for slot in reversed(team.slots)]
        program.launch("exchange", grid, values, bytearray(values), Local(4 * grid.local[0]),
                       UINT.pack([0]))
        require_equal("exchanged values", UINT.unpack(values), expected)
