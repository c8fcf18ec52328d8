# REQUIRES: simulator
# RUN: %python %s
"""Atomics on 8- and 16-bit integers, bfloat16 and pairs, by their SPIR-V names. Neighbouring cells
share a word, and the values that each cell returns must chain from its first to its last."""
import itertools
import operator

from harness.checks import require
from harness.configurations import deal
from harness.programs import compiled
from reference.grid import Grid
from reference.types import CHAR, FLOAT, HALF, SHORT, UCHAR, USHORT

CELLS, VISITS = 40, 3


class BFloat:
    """The upper half of a float. The test's small integers need no more."""
    name, size = "__bf16", 2

    @staticmethod
    def pack(values):
        return b"".join(FLOAT.pack([value])[2:] for value in values)

    @staticmethod
    def unpack(data):
        return FLOAT.unpack(b"".join(b"\0\0" + data[at:at + 2] for at in range(0, len(data), 2)))

    @staticmethod
    def convert(value):
        return value


def replace(old, new):
    return new


CASES = [(name, combine, kind, 1) for kind in (CHAR, UCHAR, SHORT, USHORT) for name, combine in (
    ("IAdd", operator.add), ("ISub", operator.sub), ("And", operator.and_), ("Or", operator.or_),
    ("Xor", operator.xor), ("Exchange", replace), ("CompareExchange", operator.add),
    ("SMin" if kind.lowest else "UMin", min), ("SMax" if kind.lowest else "UMax", max))]
CASES += [(name, combine, kind, length) for kind, length in ((BFloat, 1), (BFloat, 2), (HALF, 2))
          for name, combine in (("FAddEXT", operator.add), ("FAddEXT", operator.add),
                                ("FMinEXT", min), ("FMaxEXT", max), ("Exchange", replace))]


def source_of(index, name, kind, length):
    vector = f" __attribute__((ext_vector_type({length})))" * (length > 1)
    cell, declare = f"cells + id % {CELLS}, 1, 0", "T __attribute__((overloadable)) __spirv_Atomic"
    if name == "CompareExchange":
        declarations = (f"{declare}Load(global T *, int, int);\n"
                        f"{declare}{name}(global T *, int, int, int, T, T);")
        body = (f"T old = __spirv_AtomicLoad({cell}), seen;\n  while ((seen = __spirv_Atomic{name}("
                f"{cell}, 0, (T)(old + values[id]), old)) != old) old = seen;")
    else:
        declarations = f"{declare}{name}(global T *, int, int, T);"
        body = f"T old = __spirv_Atomic{name}({cell}, values[id]);"
    return f"""
typedef {kind.name} T{index}{vector};
#define T T{index}
{declarations}
kernel void update{index}(global T *cells, global T *values) {{
  uint id = get_global_id(0);
  {body}
  values[id] = old;
}}
#undef T
"""


def check(program, index, name, combine, kind, length):
    def draw(count):
        bounds = (-30, 30) if kind in (BFloat, HALF) else (kind.lowest, kind.highest)
        return [tuple(program.rng.randint(*bounds) for _ in range(length)) for _ in range(count)]

    def chains(value, visits, last):
        for operand, old in visits:
            if old != value:
                return False
            value = tuple(kind.convert(combine(*pair)) for pair in zip(value, operand))
        return value == last

    first, operands = draw(CELLS), draw(CELLS * VISITS)
    buffers = [bytearray(kind.pack(sum(each, ()))) for each in (first, operands)]
    program.launch(f"update{index}", Grid((CELLS * VISITS,), (60,)), *buffers)
    last, olds = (list(zip(*[iter(kind.unpack(each))] * length)) for each in buffers)
    for cell in range(CELLS):
        visits = list(zip(operands[cell::CELLS], olds[cell::CELLS]))
        require(any(chains(first[cell], order, last[cell])
                    for order in itertools.permutations(visits)),
                f"{name} of {length} x {kind.name}: {first[cell]} to {last[cell]} by {visits}")


for turn, (configuration, share) in enumerate(deal(CASES, languages=("CL2.0",))):
    source = "".join(source_of(index, name, kind, length)
                     for index, (name, _, kind, length) in enumerate(share))
    memory = "default" if turn % 3 == 0 else "device"
    for program in compiled(source, configuration.with_option(f"memory={memory}")):
        for index, case in enumerate(share):
            check(program, index, *case)
