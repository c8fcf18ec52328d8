# REQUIRES: simulator, hip
# RUN: %python %s
"""Every operator on every type that it takes, as a reduction and both scans, in blocks and in
warps. Each kernel runs in blocks of all shapes, as nothing tells the plugin which it will get."""
import itertools
import math

from harness.checks import require_equal
from harness.configurations import seeded
from header_programs import CONFIGURATIONS, GRIDS, compiled
from reference import samples
from reference.operators import combiner, identity
from reference.types import FLOATS, INT, NARROW_INTEGERS, SCALARS, WIDE_INTEGERS

TAGS = {"add": "plus", "mul": "multiplies", "min": "minimum", "max": "maximum",
        "and": "bit_and", "or": "bit_or", "xor": "bit_xor"}
OPERATIONS = [*itertools.product(("add", "mul", "min", "max"), SCALARS),
              *itertools.product(("and", "or", "xor"), NARROW_INTEGERS + WIDE_INTEGERS),
              *itertools.product(("logical_and", "logical_or", "logical_xor"), [INT])]
GROUPS = {"block": "work_group", "warp": "sub_group"}
FORMS = ("reduce", "inclusive_scan", "exclusive_scan")


def source_of(name, operator, kind, group, limit):
    stored = "_Float16" if kind.name == "half" else kind.name
    operand = "in[SLOT] != 0" if operator.startswith("logical") else "in[SLOT]"
    bounds = f"__launch_bounds__({limit})" if limit < 1024 else ""
    calls = "".join(f"  out[SLOT * 3 + {index}] = wavelower::{group}::{form}(x, "
                    f"wavelower::{TAGS.get(operator, operator)}{{}});\n"
                    for index, form in enumerate(FORMS))
    return (f"KERNEL {bounds} {name}(const {stored} *in, {stored} *out) {{\n"
            f"  auto x = {operand};\n{calls}}}\n")


def expected_of(operator, kind, values):
    prefixes = list(itertools.accumulate(values, combiner(operator, kind),
                                         initial=identity(operator, kind)))
    if kind in FLOATS and operator in ("min", "max"):
        # The extreme of NaNs alone is left open.
        for index, _ in enumerate(itertools.takewhile(math.isnan, values)):
            prefixes[index + 1] = None
    return [result for before, up_to in itertools.pairwise(prefixes)
            for result in (prefixes[-1], up_to, before)]


def check(program, name, operator, kind, group, limit):
    for grid in GRIDS:
        if math.prod(grid.local) > limit:
            continue
        teams = [samples.operands(program.rng, operator, kind, team.size)
                 for team in grid.teams(GROUPS[group], program.wave_size)]
        out = kind.buffer([0] * 3 * grid.slots)
        program.launch(name, grid, kind.buffer(sum(teams, [])), out)
        require_equal(f"{group} {operator} of {kind} in {grid.local}", kind.unpack(out),
                      sum((expected_of(operator, kind, values) for values in teams), []))


rng = seeded()
cases = [(*operation, group, rng.choice((32, 256, 1024, 1024)))
         for operation in OPERATIONS for group in GROUPS]
rng.shuffle(cases)
for position, configuration in enumerate(CONFIGURATIONS):
    share = {f"k{index}": case for index, case in enumerate(cases[position::len(CONFIGURATIONS)])}
    for program in compiled("".join(source_of(name, *case) for name, case in share.items()),
                            configuration):
        for name, case in share.items():
            check(program, name, *case)
