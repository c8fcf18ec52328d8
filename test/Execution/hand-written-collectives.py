# REQUIRES: simulator
# RUN: %python %s
"""Hand-written trees, scans, published values and barriers give what their source says, worked out
here on the host. The floats round at each step, so any other order shows."""
import dataclasses
import itertools
import re

from harness.checks import require, require_equal
from harness.compiler import CACHE
from harness.configurations import EXHAUSTIVE, every_kind_of_wave, seeded
from harness.programs import Local, compiled
from reference.grid import Grid
from reference.types import DOUBLE, FLOAT, INT, ULONG

GROUPS = 2
MACROS = """
#define WAIT barrier(CLK_LOCAL_MEM_FENCE);
#define HALVING for (uint d = size / 2; d > 0; d /= 2)
#define DOUBLING for (uint d = 1; d < size; d *= 2)
"""


def powers_below(size):
    return [1 << bit for bit in range((size - 1).bit_length())]


def halved(cells, op):
    cells, distance = list(cells), len(cells) // 2
    while distance:
        cells[:distance] = map(op, cells[:distance], cells[distance:2 * distance])
        distance //= 2
    return cells


def doubled(cells, add):
    cells = list(cells)
    for d in powers_below(len(cells)):
        for left in range(0, len(cells) - d, 2 * d):
            cells[left] = add(cells[left], cells[left + d])
    return cells


def scanned(cells, add):
    for d in powers_below(len(cells)):
        cells = cells[:d] + list(map(add, cells[d:], cells))
    return cells


def first_of_least(cells, _):
    pairs = halved(list(zip(cells, itertools.count())), lambda a, b: b if b[0] < a[0] else a)
    return [pairs[0][1]] + cells[1:]


@dataclasses.dataclass
class Case:
    # Each work-item's x goes in and comes out. s has two cells for each.
    body: str
    # From a group's values and the type's addition, to its results.
    expect: object
    types: tuple = (INT, ULONG, FLOAT, DOUBLE)
    idiom: str = "local-memory network"
    # The size that the kernel states, if it may not be any or none.
    size: int = 0
    other_size: int = 96
    has_ties: bool = False


TREE = "s[me] = x; WAIT HALVING { if (me < d) s[me] += s[me + d]; WAIT }"
CASES = {
    "halving": Case(TREE + "if (me == 0) x = s[0];",
                    lambda xs, add: halved(xs, add)[:1] + xs[1:]),
    "read_by_all": Case(TREE + "x = s[0];", lambda xs, add: halved(xs, add)[:1] * len(xs)),
    "partial_sums": Case(TREE + "x = s[me];", halved),
    "difference": Case(TREE.replace("+=", "-=") + "if (me == 0) x = s[0];",
                       lambda xs, add: halved(xs, lambda a, b: add(a, -b))[:1] + xs[1:]),
    "doubling": Case("s[me] = x; DOUBLING { WAIT if (me % (2 * d) == 0 && me + d < size)"
                     "s[me] += s[me + d]; } if (me == 0) x = s[0];",
                     lambda xs, add: doubled(xs, add)[:1] + xs[1:]),
    "arg_min": Case("s[me] = x; s[size + me] = me; WAIT HALVING { if (me < d && s[me + d] < s[me])"
                    "{ s[me] = s[me + d]; s[size + me] = s[size + me + d]; } WAIT }"
                    "if (me == 0) x = s[size];", first_of_least, (INT, FLOAT), has_ties=True),
    "hillis_steele": Case("s[me] = x; WAIT DOUBLING { T below = me >= d ? s[me - d] : 0; WAIT "
                          "s[me] += below; WAIT } x = s[me];", scanned, (INT, FLOAT)),
    "double_buffered": Case("uint from = 0; s[me] = x; WAIT DOUBLING { T sum = s[from + me];"
                            "if (me >= d) sum += s[from + me - d]; from = size - from;"
                            "s[from + me] = sum; WAIT } x = s[from + me];", scanned, (INT, ULONG)),
    "blelloch": Case("s[me] = x; DOUBLING { WAIT uint right = 2 * d * (me + 1) - 1;"
                     "if (right < size) s[right] += s[right - d]; } WAIT if (me == 0)"
                     "s[size - 1] = 0; HALVING { WAIT uint right = 2 * d * (me + 1) - 1;"
                     "if (right < size) { T left = s[right - d]; s[right - d] = s[right];"
                     "s[right] += left; } } WAIT x = s[me];",
                     lambda xs, add: list(itertools.accumulate(xs[:-1], add, initial=0)),
                     (INT,), other_size=8),
    "published": Case("local T first; if (me == 0) first = x; WAIT x += first;",
                      lambda xs, add: [add(x, xs[0]) for x in xs], idiom="published value",
                      size=32),
    "recomputed": Case("local uint a, b; if (me == 0) { uint k = seven * seven; a = k + 1;"
                       "b = k ^ 3; } WAIT x += a * b;",
                       lambda xs, add: [add(x, 2500) for x in xs], (INT,), "published value"),
    "neighbours": Case("volatile local T *v = s; v[me] = x; WAIT v[size + me] = v[me ^ 64]; WAIT "
                       "x += v[size + (me ^ 5)]; WAIT",
                       lambda xs, add: [add(x, xs[me ^ 69]) for me, x in enumerate(xs)],
                       idiom="barrier", size=128),
}


def source_of(name, case, each, size):
    return f"""
#undef T
#define T {each}
{f"__attribute__((reqd_work_group_size({size}, 1, 1)))" if size else ""}
kernel void {name}(global T *data, local T *before, local T *s, uint seven) {{
  uint me = get_local_id(0), size = {size or "get_local_size(0)"};
  T x = data[get_global_id(0)];
  {case.body}
  data[get_global_id(0)] = x;
}}
"""


def draw(rng, case, each):
    if case.has_ties:
        return rng.randrange(4)
    return each.convert(rng.uniform(-1, 1) * 2 ** rng.randrange(20) if each.is_float
                        else rng.getrandbits(20 if each is INT else 64))


def check(program, name, case, each, size):
    groups = [[draw(program.rng, case, each) for _ in range(size)] for _ in range(GROUPS)]
    data = each.buffer(sum(groups, []))
    # Now and then s is not aligned for wide accesses.
    program.launch(name, Grid((GROUPS * size,), (size,)), data,
                   Local(program.rng.choice((16, 16, 16, each.size))), Local(2 * size * each.size),
                   INT.pack([7]))
    expected = [case.expect(group, lambda a, b: each.convert(a + b)) for group in groups]
    require_equal(f"{name} on {each} in groups of {size}", each.unpack(data), sum(expected, []))


def main():
    rng = seeded("cases")
    waves = every_kind_of_wave()
    for configuration in waves if EXHAUSTIVE else [waves[0], *rng.sample(waves[1:], 2)]:
        kernels = {name: (case, rng.choice(case.types), case.size or rng.choice((0, 256)))
                   for name, case in CASES.items()}
        source = MACROS + "".join(source_of(name, *rest) for name, rest in kernels.items())
        for program in compiled(source, configuration.but(flags=(
                "-foptimization-record-file=remarks.yaml",
                "-foptimization-record-passes=wave-lower"))):
            if not CACHE:
                rewritten = re.findall(r"Function: +(\w+)\nArgs:\n.*: +(.*)\n.*rewritten",
                                       (program.folder.path / "remarks.yaml").read_text())
                for name, case in CASES.items():
                    require((name, case.idiom) in rewritten, f"{name} was not rewritten")
            for name, (case, each, size) in kernels.items():
                # The last has no plan, and runs the code as written.
                for launched in [size] if size else [256, 64, case.other_size]:
                    check(program, name, case, each, launched)


main()
