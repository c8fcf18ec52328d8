# REQUIRES: simulator
# Clang 19 cannot compile a call of a kernel unless it is inlined, with or without the plugin.
# REQUIRES: llvm-21-or-later
# RUN: %python %s
"""A kernel that another calls twice is also a helper, and clang 22 gives it a second body. Its
collective must work from both entries."""
from harness.checks import require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UINT

SOURCE = """
kernel void once(global uint *values) {
  values[get_global_id(0)] += work_group_reduce_add(values[get_global_id(0)]);
}
kernel void twice(global uint *values) {
  once(values);
  once(values);
}
"""
GRID = Grid((200,), (200,))

for configuration in configurations():
    for program in compiled(SOURCE, configuration):
        for kernel, calls in ("once", 1), ("twice", 2):
            values = bytearray(program.rng.randbytes(UINT.size * GRID.slots))
            expected = UINT.unpack(values)
            for _ in range(calls):
                total = sum(expected)
                expected = [UINT.convert(value + total) for value in expected]
            program.launch(kernel, GRID, values)
            require_equal(kernel, UINT.unpack(values), expected)
