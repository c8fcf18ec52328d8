"""Kernels made of statements: their source, and their check against the host's model."""
import copy
import textwrap

from generator.machine import COUNTERS, STATE, VARIABLES, Group, Launch, Level
from harness.checks import require, require_equal
from harness.programs import Local, compiled
from harness.shapes import SLOT_SOURCE
from reference.pipes import Claim, check_claims, pipe_with_room
from reference.types import UINT
from tables.pipes import ENDS

_SHARED = ("uint argument0, uint argument1, local uint *tile, global atomic_uint *counters, "
           "read_only pipe uint read_end, write_only pipe uint write_end")

_PRELUDE = SLOT_SOURCE + f"""\
#pragma clang diagnostic ignored "-Wxor-used-as-pow"
typedef struct {{
  uint {", ".join(STATE)}, log_stride;
  global uint2 *log;
  global atomic_uint *cell;
}} State;
#define PARAMETERS private State *s, {_SHARED}
#define ARGUMENTS s, argument0, argument1, tile, counters, read_end, write_end
"""

_START = "".join(f"s->{name} = group_index() + 1;\n" for name in STATE) + "".join(
    f"s->{name} = initial[slot] >> {position};\n"
    for position, name in enumerate(VARIABLES[Level.ITEM])) + """\
s->log = log + slot;
s->log_stride = slots;
s->cell = cells + slot;
"""

_END = "".join(f"results[{index} * slots + slot] = s->{name};\n"
               for index, name in enumerate(STATE))

_REFUSED = UINT.convert(-1)


class Kernel:
    def __init__(self, name, shape, body):
        self.name, self.shape, self.body = name, shape, body
        self.source = (
            f"kernel {shape.attribute} void {name}({_SHARED}, global const uint *initial,\n"
            "    global uint *results, global atomic_uint *cells, global uint2 *log, uint slots)"
            " {\n  State state;\n  private State *s = &state;\n  uint slot = item_slot();\n"
            + textwrap.indent(_START + body.source + _END, "  ") + "}\n")

    def check(self, program, grid):
        rng, slots, what = program.rng, grid.slots, f"{self.name} on {grid}"
        initial = UINT.unpack(rng.randbytes(UINT.size * slots))
        launch = Launch(program.wave_size, [rng.getrandbits(32), rng.randrange(7)],
                        [rng.getrandbits(32) for _ in COUNTERS])
        counters = UINT.buffer(launch.counters)
        groups = [Group(launch, team, index, initial)
                  for index, team in enumerate(grid.work_groups())]
        for group in groups:
            self.body.run(group, group.team.lanes)

        pipes = {end: pipe_with_room(rng, UINT.size, end, int(
            sum(map(len, launch.claims[end])) * rng.choice((0.3, 0.9, 1, 2)))) for end in ENDS}
        before = copy.deepcopy(pipes)
        results, cells = bytearray(UINT.size * slots * len(STATE)), bytearray(UINT.size * slots)
        log = bytearray(2 * UINT.size * slots * max(1, *(max(each.log_lengths) for each in groups)))
        program.launch(self.name, grid, *(UINT.pack([each]) for each in launch.arguments),
                       Local(UINT.size * groups[0].team.full_size), counters, pipes["read"].data,
                       pipes["write"].data, UINT.buffer(initial), results, cells, log,
                       UINT.pack([slots]))

        results, cells = UINT.unpack(results), UINT.unpack(cells)
        for group in groups:
            for index, name in enumerate(STATE):
                require_equal(f"{what}: {name} in group {group.index}",
                              [results[index * slots + slot] for slot in group.team.slots],
                              group.values[name])
            require_equal(f"{what}: cells of group {group.index}",
                          [cells[slot] for slot in group.team.slots], group.cells)
        require_equal(f"{what}: counters", UINT.unpack(counters), launch.counters)
        for end in ENDS:
            check_claims(what, before[end], pipes[end], end,
                         _logged_claims(what, launch, end, UINT.unpack(log), slots))


def _logged_claims(what, launch, end, log, slots):
    claims = []
    for entries in launch.claims[end]:
        positions = [2 * (row * slots + slot) for slot, row in entries]
        statuses, packets = {log[at] for at in positions}, [log[at + 1] for at in positions]
        require(statuses in ({0}, {_REFUSED}), f"{what}: one claim has the statuses {statuses}")
        if end == "write":
            require_equal(f"{what}: packets", packets, [launch.written[each] for each in entries])
        claims.append(Claim(len(entries), statuses == {0}, [UINT.pack([each]) for each in packets]))
    return claims


def _joined(functions):
    return "".join(each.source for each in functions)


def check_file(helpers, kernels, configuration, helpers_apart=False):
    """Compiles the kernels with the helpers that they share, and runs each on its grids."""
    source = _PRELUDE + _joined(helpers + kernels)
    if helpers_apart:
        declarations = "".join(f"{helper.signature};\n" for helper in helpers)
        source = {"helpers.cl": _PRELUDE + _joined(helpers),
                  "kernels.cl": _PRELUDE + declarations + _joined(kernels)}
    for program in compiled(source, configuration):
        for kernel in kernels:
            for grid in kernel.shape.grids:
                kernel.check(program, configuration.fit(grid))
