# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""If a required X is a multiple of the wave size, LLVM 22 takes Y, Z and X's high bits for the
same in a whole wave, and the lane for X's low bits. In a short group they are not."""
from harness.checks import require_equal
from harness.configurations import every_kind_of_wave
from harness.programs import compiled
from harness.shapes import SLOT_SOURCE, WHOLE_ROWS
from reference.grid import points
from reference.types import UINT

TABLE = [7 * index + 3 for index in range(8)]
# Source, and its value from a work-item's ids, its wave's ids and its lane.
PROBES = [
    ("table[get_local_id(1)]", lambda ids, wave, lane: TABLE[ids[1]]),
    ("table[get_local_id(2)]", lambda ids, wave, lane: TABLE[ids[2]]),
    ("table[get_local_id(0) >> 6]", lambda ids, wave, lane: TABLE[ids[0] >> 6]),
    ("get_sub_group_local_id()", lambda ids, wave, lane: lane),
    ("sub_group_broadcast((uint)get_local_id(1), 0)", lambda ids, wave, lane: wave[0][1]),
    ("sub_group_reduce_add((uint)get_local_id(1))",
     lambda ids, wave, lane: sum(each[1] for each in wave)),
    ("__builtin_amdgcn_readfirstlane((int)__builtin_amdgcn_workitem_id_y())",
     lambda ids, wave, lane: wave[0][1]),
    ("__builtin_amdgcn_readfirstlane((int)get_local_id(1))", lambda ids, wave, lane: wave[0][1]),
    ("in_other_file(table)", lambda ids, wave, lane: TABLE[ids[1]]),
]
HELPER = "uint in_other_file(constant uint *table)"
FILES = {
    "helper.cl": HELPER + " { return table[get_local_id(1)]; }\n",
    "kernels.cl": SLOT_SOURCE + HELPER + ";\n" + "".join(
        f"kernel {shape.attribute} void probe{index}(constant uint *table, global uint *out) {{\n"
        + "".join(f"  out[item_slot() * {len(PROBES)} + {column}] = {source};\n"
                  for column, (source, _) in enumerate(PROBES)) + "}\n"
        for index, shape in enumerate(WHOLE_ROWS)),
}


def expected_on(grid, wave_size):
    expected = [0] * grid.slots * len(PROBES)
    for group in grid.work_groups():
        items = points(group.shape)
        for position, ids in enumerate(items):
            lane, start = position % wave_size, (group.first + position) * len(PROBES)
            wave = items[position - lane:position - lane + wave_size]
            expected[start:start + len(PROBES)] = [value(ids, wave, lane) for _, value in PROBES]
    return expected


for configuration in every_kind_of_wave():
    for program in compiled(FILES, configuration.but(level="-O3 -flto")):
        for index, shape in enumerate(WHOLE_ROWS):
            for grid in shape.grids:
                out = UINT.buffer([0] * grid.slots * len(PROBES))
                program.launch(f"probe{index}", grid, UINT.buffer(TABLE), out)
                require_equal(f"probes on {grid}", UINT.unpack(out),
                              expected_on(grid, program.wave_size))
