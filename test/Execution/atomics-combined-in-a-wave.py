# REQUIRES: simulator
# RUN: %python %s
"""Lanes that update one object are combined into one atomic for their wave. Each must still get
the value that it would have seen in some serial order, in short waves and under divergence."""
from harness.checks import require_equal
from harness.configurations import configurations
from harness.programs import compiled
from reference.atomics import FETCHES, check_history, updater
from reference.grid import Grid
from reference.types import INT, LONG, UINT, ULONG

GUARDS = {"true": lambda item: True, "i % 3 != 1": lambda item: item % 3 != 1,
          "get_local_id(0) == 5": lambda item: item % 72 == 5}
CASES = [(operation, guard) for operation in FETCHES for guard in GUARDS]
# Each case has a cell whose old values are kept, and one whose are not.
BODY = "".join(f"""\
  if ({guard}) {{
    old[{index} * items + i] = FETCH({operation}, cells + {2 * index});
    FETCH({operation}, cells + {2 * index + 1});
  }}
""" for index, (operation, guard) in enumerate(CASES))


def source_for(kind):
    return f"""\
#define FETCH(OP, CELL) atomic_fetch_##OP##_explicit(CELL, operand, memory_order_relaxed)
kernel void update(global atomic_{kind.name} *cells, global {kind.name} *operands,
                   global {kind.name} *old, uint items) {{
  uint i = get_global_id(0);
  {kind.name} operand = operands[i];
{BODY}}}
"""


def check(program, kind, grid):
    items, rng = grid.size[0], program.rng
    operands = kind.unpack(rng.randbytes(kind.size * items))
    initial = kind.unpack(rng.randbytes(kind.size * 2 * len(CASES)))
    cells, old = kind.buffer(initial), bytearray(kind.size * items * len(CASES))
    program.launch("update", grid, cells, kind.buffer(operands), old, UINT.pack([items]))

    cells, old = kind.unpack(cells), kind.unpack(old)
    for index, (operation, guard) in enumerate(CASES):
        what, update = f"{kind.name} {operation} if {guard}", updater(operation, kind)
        takers, seen = [*filter(GUARDS[guard], range(items))], old[index * items:]
        check_history(what, initial[2 * index], cells[2 * index],
                      [(seen[item], update(seen[item], operands[item], 0)) for item in takers])
        final = initial[2 * index + 1]
        for item in takers:
            final = update(final, operands[item], 0)
        require_equal(f"{what}, result unused", [cells[2 * index + 1]], [final])


for configuration, kind in zip(configurations(("CL2.0",))[1::2], (INT, ULONG, UINT, LONG) * 12):
    for program in compiled(source_for(kind), configuration):
        check(program, kind, configuration.fit(Grid((150,), (72,))))
