# REQUIRES: simulator, hip
# RUN: %python %s
"""Integer atomics of many threads on few addresses. However the plugin combines them, the values
that they return must chain, in some order, from a cell's first value to its last.

WAVELOWER_TEST_FILES is the number of files to generate, or a range such as 57:58.
"""
import collections
import dataclasses
import functools
import math
import operator
import struct

from harness.checks import require, require_equal
from harness.configurations import seeded
from hip.builds import built_both_ways, numbered_files
from hip.launches import PRELUDE, random_bounds, random_control_flow, random_grids, random_inputs
from reference.atomics import check_history

KERNELS_IN_A_FILE, LAUNCHES = 24, 2
# Each block has its own cells. A thread makes at most CALLS calls.
CELLS, CALLS = 4, 2
TYPES = {"int": "i", "unsigned": "I", "long long": "q", "unsigned long long": "Q"}
OPERATIONS = {"add": operator.add, "sub": operator.sub, "min": min, "max": max,
              "and": operator.and_, "or": operator.or_, "xor": operator.xor}
OPERANDS = ("in.i[0]", "in.i[0]", "in.l", "in.l", "in.bits % 7", "in.bits >> 9 & 1", "1", "tid",
            "inputs[0].i[1]", "1u << in.bits % 32", "~(1ull << in.bits % 64)")
ADDRESSES = ("0", "0", "0", "1 + blockIdx.x", f"tid / warpSize % {CELLS}", f"threadIdx.y % {CELLS}",
             f"threadIdx.x / 32 % {CELLS}", f"in.bits / 8 % {CELLS}")


@dataclasses.dataclass
class Kernel:
    name: str
    source: str
    most_threads: int
    code: str
    operation: str
    keeps_old_values: bool

    def combine(self, old, operand):
        size = struct.calcsize(self.code)
        bits = OPERATIONS[self.operation](old, operand) % 256**size
        return struct.unpack(self.code, bits.to_bytes(size, "little"))[0]


def random_call(rng, kind, operation):
    """HIP's own function where this version has it, or the builtin of later versions."""
    if kind in ("int", "unsigned") or kind == "unsigned long long" and operation != "sub":
        if rng.random() < 0.7:
            return f"atomic{operation.title()}(cell, operand)"
    if operation == "sub":
        return "__atomic_fetch_sub(cell, operand, __ATOMIC_RELAXED)"
    order = rng.choice(("RELAXED", "RELAXED", "ACQ_REL", "SEQ_CST"))
    scope = rng.choice(("WORKGROUP", "AGENT", "SYSTEM"))
    return (f"__hip_atomic_fetch_{operation}(cell, operand, __ATOMIC_{order}, "
            f"__HIP_MEMORY_SCOPE_{scope})")


def random_kernel(rng, name):
    kind, operation = rng.choice(list(TYPES)), rng.choice(["add"] * 4 + list(OPERATIONS))
    keeps_old_values = rng.random() < 0.7
    most_threads, bounds = random_bounds(rng)
    call = random_control_flow(rng, f"""\
T operand = {rng.choice(OPERANDS)}, index = {rng.choice(ADDRESSES)}, *cell = cells + index;
T old = {random_call(rng, kind, operation)};
*record++ = 1 + index, *record++ = operand, *record++ = {"old" if keeps_old_values else 0};
""")
    body = f"T *cells = own;\n{call}"
    if rng.random() < 0.3:
        body = (f"__shared__ T cells[{CELLS}];\nif (tid < {CELLS}) cells[tid] = own[tid];\n"
                f"__syncthreads();\n[&] {{\n{call}}}();\n__syncthreads();\n"
                f"if (tid < {CELLS}) own[tid] = cells[tid];\n")
    return Kernel(name, f"""\
extern "C" __global__ void {bounds}{name}(const Input *inputs, {kind} *all, {kind} *records) {{
PROLOGUE
using T = {kind};
T *own = all + blockIdx.x * {CELLS}, *record = records + slot * {3 * CALLS};
{body}}}
""", most_threads, TYPES[kind], operation, keeps_old_values)


def check(rng, kernel, grid, program):
    threads, block = math.prod(grid.size), math.prod(grid.local)
    size = struct.calcsize(kernel.code)
    cells = bytearray(rng.randbytes(threads // block * CELLS * size))
    initial = memoryview(cells).cast(kernel.code).tolist()
    records = bytearray(threads * CALLS * 3 * size)
    program.launch(kernel.name, grid, random_inputs(rng, threads), cells, records)

    calls = collections.defaultdict(list)
    for position, (index, operand, old) in enumerate(struct.iter_unpack(3 * kernel.code, records)):
        if index:
            calls[position // CALLS // block * CELLS + index - 1].append((operand, old))
    what, final = f"{kernel.source}in blocks of {grid.local}", memoryview(cells).cast(kernel.code)
    require_equal(what, final.tolist(), [
        functools.reduce(kernel.combine, (operand for operand, _ in calls[cell]), first)
        for cell, first in enumerate(initial)])
    if kernel.keeps_old_values:
        for cell, first in enumerate(initial):
            check_history(what, first, final[cell],
                          [(old, kernel.combine(old, operand)) for operand, old in calls[cell]])


for number, configuration in numbered_files(5):
    print("file", number)
    rng = seeded(number)
    kernels = [random_kernel(rng, f"k{index}") for index in range(KERNELS_IN_A_FILE)]
    source = "\n".join([PRELUDE, *(kernel.source for kernel in kernels)])
    for plain, rewritten in built_both_ways(source, configuration):
        for kernel in kernels:
            for grid in random_grids(rng, kernel.most_threads, LAUNCHES):
                check(rng, kernel, grid, rewritten.program)
        # LLVM's own way to combine atomics is a loop that finds each active lane in turn.
        before, after = (build.count(r"\bs_(ff1|ctz)_") for build in (plain, rewritten))
        print(f"{after} of {before} loops over lanes are left")
        require(after < before, "the plugin combined no atomic")
