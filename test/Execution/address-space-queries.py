# REQUIRES: simulator
# RUN: %python %s
"""to_global, to_local, to_private and get_fence on pointers whose address space differs from lane
to lane. A cast to the right space must reach the object, and any other must be null."""
from harness.checks import require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UINT

SOURCE = """
static void inspect(uint *pointer, global uint *record) {
  global uint *in_global = to_global(pointer);
  local uint *in_local = to_local(pointer);
  private uint *in_private = to_private(pointer);
  record[0] = in_global ? *in_global : 0;
  record[1] = in_local ? *in_local : 0;
  record[2] = in_private ? *in_private : 0;
  record[3] = (get_fence(pointer) & CLK_GLOBAL_MEM_FENCE) != 0;
  record[4] = (get_fence((const uint *)pointer) & CLK_LOCAL_MEM_FENCE) != 0;
}

kernel void spaces(global uint *in_global, global uint *records) {
  local uint in_local[70];
  uint id = get_local_id(0), in_private = 300 + id;
  in_global[id] = 100 + id;
  in_local[id] = 200 + id;
  uint *pointers[4] = {in_global + id, in_local + id, &in_private, 0};
  records += 20 * id;
  inspect(pointers[id % 4], records);
  inspect(in_global + id, records + 5);
  inspect(in_local + id, records + 10);
  inspect(&in_private, records + 15);
}
"""
ITEMS = 70


def record(space, item):
    """Spaces 0 to 3 are global, local, private and the null pointer."""
    return ([100 * (space + 1) + item if each == space else 0 for each in range(3)]
            + [1 if each == space else None for each in range(2)])


for configuration in configurations():
    for program in compiled(SOURCE, configuration):
        records = UINT.buffer([7] * 20 * ITEMS)
        program.launch("spaces", Grid((ITEMS,), (ITEMS,)), UINT.buffer([0] * ITEMS), records)
        require_equal("records", UINT.unpack(records),
                      [value for item in range(ITEMS) for space in (item % 4, 0, 1, 2)
                       for value in record(space, item)])
