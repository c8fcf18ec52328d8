# REQUIRES: simulator
# RUN: %python %s
"""The block functions of cl_intel_subgroups and its relatives. Element k of lane i lies at
i + k * get_max_sub_group_size, in global or local memory."""
from harness.checks import require_equal
from harness.configurations import ALL_LANGUAGES, configurations, seeded, with_required_sizes
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UCHAR, UINT, ULONG, USHORT

FORMS = [(kind, suffix, count)
         for kind, suffix in ((UINT, ""), (UINT, "_ui"), (UCHAR, "_uc"), (USHORT, "_us"),
                              (ULONG, "_ul"))
         for count in (1, 2, 4, 8, 16) if count < 16 or kind.size < 4]


def source_of(index, kind, suffix, count):
    """One kernel shows each lane's elements as they were read, the other takes them to write."""
    length = count if count > 1 else ""
    read, write = (f"intel_sub_group_block_{verb}{suffix}{length}" for verb in ("read", "write"))
    start = f"uint start = get_sub_group_id() * get_max_sub_group_size() * {count};"
    return f"""
kernel void read{index}(global {kind} *block, global {kind}{length} *own) {{
  {start}
  own[get_local_id(0)] = {read}(block + start);
}}
kernel void write{index}(global {kind} *block, global {kind}{length} *own) {{
  local {kind} staged[128 * {count}];
  {start}
  {write}(staged + start, own[get_local_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  {write}(block + start, {read}(staged + start));
}}
"""


def check(program, index, kind, count, items):
    size = min(items, program.wave_size)
    places = [(item - item % size) * count + item % size + element * size
              for item in range(items) for element in range(count)]
    values = kind.unpack(program.rng.randbytes(len(places) * kind.size))
    expected, grid = [values[place] for place in places], Grid((items,), (items,))

    own = bytearray(len(values) * kind.size)
    program.launch(f"read{index}", grid, kind.buffer(values), own)
    require_equal(f"read{index} in a group of {items}", kind.unpack(own), expected)
    block = bytearray(len(own))
    program.launch(f"write{index}", grid, block, kind.buffer(expected))
    require_equal(f"write{index} in a group of {items}", kind.unpack(block), values)


everything = configurations(ALL_LANGUAGES)[1::2] + with_required_sizes(ALL_LANGUAGES)[:4]
forms = seeded().sample(FORMS, len(FORMS))
for position, configuration in enumerate(everything):
    share = forms[position::len(everything)]
    for program in compiled("".join(source_of(index, *form) for index, form in enumerate(share)),
                            configuration):
        for index, (kind, _, count) in enumerate(share):
            for items in 128, 5:
                check(program, index, kind, count, items)
