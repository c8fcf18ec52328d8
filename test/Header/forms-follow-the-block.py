# REQUIRES: simulator, hip
# RUN: %python %s
"""A fold with no neighbour picks its form by the block's size, and a short loop is copied for each
form. A total that only threads with an x of 0 use may reach no others."""
import itertools
import math

from harness.checks import require_equal
from header_programs import CONFIGURATIONS, compiled, two_blocks
from reference.types import DOUBLE, FLOAT, LONG

ROUNDS = 3


def inclusive(values):
    return list(itertools.accumulate(values))


def exclusive(values):
    return [0, *inclusive(values)[:-1]]


def total(values):
    return [sum(values)] * len(values)


def total_at_zero_x(values, row):
    return [own if item % row else sum(values) for item, own in enumerate(values)]


def in_rounds(values, _):
    for _ in range(ROUNDS):
        values = [(a + b) % 8 for a, b in zip(total(values), exclusive(values))]
        values = [each % 8 for each in inclusive(values)]
    return values


# The code, and what it makes of a block's values, given the length of a row.
BODIES = [
    ("x = reduce(x, plus{});", lambda values, _: total(values)),
    ("x = inclusive_scan(x, plus{});", lambda values, _: inclusive(values)),
    ("x = exclusive_scan(x, plus{});", lambda values, _: exclusive(values)),
    ("x = reduce(x, plus{}); if (threadIdx.x != 0) return;", total_at_zero_x),
    ("""for (int round = 0;; ++round) {
          auto all = reduce(x, plus{});
          x = int(exclusive_scan(x + all * 0, plus{}) + all) % 8;
          x = int(inclusive_scan(x, plus{})) % 8;
          if (round + 1 == rounds)
            break;
        }""", in_rounds)]
SHAPES = {1024: [(32,), (64,), (100,), (192,), (256,), (16, 16), (256, 2), (256, 1, 2),
                 (1024,)],
          320: [(320,), (64, 5)], 128: [(128,), (96,)]}

for position, configuration in enumerate(CONFIGURATIONS[:2]):
    kinds = itertools.cycle((FLOAT, DOUBLE, LONG, DOUBLE)[position:] + (FLOAT,) * position)
    cases = {f"k{index}": (*body, limit, next(kinds))
             for index, (limit, body) in enumerate(itertools.product(SHAPES, BODIES))}
    source = "using namespace wavelower;\nusing namespace block;\n" + "".join(f"""
KERNEL __launch_bounds__({limit}) {name}({kind.name} *cells, int rounds) {{
  auto x = cells[SLOT];
  {code}
  cells[SLOT] = x;
}}""" for name, (code, _, limit, kind) in cases.items())
    for program in compiled(source, configuration):
        for name, (code, expected_of, limit, kind) in cases.items():
            for shape in SHAPES[limit]:
                blocks = [[program.rng.randrange(8) for _ in range(math.prod(shape))]
                          for _ in range(2)]
                cells = kind.buffer(sum(blocks, []))
                program.launch(name, two_blocks(*shape), cells, ROUNDS.to_bytes(4, "little"))
                require_equal(f"{code} on {kind} in {shape}", kind.unpack(cells),
                              sum((expected_of(values, shape[0]) for values in blocks), []))
