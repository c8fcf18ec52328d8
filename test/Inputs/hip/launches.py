"""The blocks that generated kernels run in, the threads that take part, and their data."""
import math
import struct

from reference.grid import Grid

BLOCKS = [(32,), (64,), (100,), (16, 16), (32, 4), (256,), (1024,), (128,), (7, 9), (48, 2, 2)]

# Every kernel starts with PROLOGUE, and has a parameter `const Input *inputs`.
PRELUDE = """\
#include <hip/hip_runtime.h>
// hip_fp16.h expects these reciprocals of clang's headers, and clang 22 has dropped them.
#define __llvm_amdgcn_rcp_f16(x) ((_Float16)1 / (x))
#define __llvm_amdgcn_rcp_2f16(x) ((_Float16)1 / (x).data)
#include <hip/hip_fp16.h>

struct Input {
  float f[4];
  int i[2];
  double d;
  long long l;
  __half2 h;
  unsigned bits;
};

#define PROLOGUE \\
  const unsigned tid = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); \\
  const unsigned slot = blockIdx.x * blockDim.x * blockDim.y * blockDim.z + tid; \\
  const Input &in = inputs[slot];
"""
INPUT = struct.Struct("<4f2idq2eI")


def random_bounds(rng):
    """The most threads in a block, and the attribute that says so."""
    limit = rng.choice((None, None, None, 64, 256, 1024))
    return limit or 1024, f"__launch_bounds__({limit}) " if limit else ""


def random_grids(rng, most_threads, count):
    blocks = [block for block in BLOCKS if math.prod(block) <= most_threads]
    return [Grid((block[0] * (1 if math.prod(block) > 128 else 2), *block[1:]), block)
            for block in rng.sample(blocks, count)]


def random_condition(rng):
    """True in some threads of a wave."""
    return rng.choice((
        "in.bits & 1", "in.bits & 30", "in.bits % 61", f"slot < {rng.randrange(20, 120)}",
        f"threadIdx.x < {rng.choice((16, 24, 32, 64))}", "threadIdx.x % 2", "tid & 16", "tid & 32",
        f"__lane_id() != {rng.choice((0, 1, 15, 16, 31, 32, 63))}", "threadIdx.y == 0",
        "tid / warpSize == 0", "blockIdx.x == 0"))


def random_control_flow(rng, body):
    """Runs the statements in all threads, in some, or a different number of times in each."""
    return rng.choices((
        f"{{\n{body}}}\n",
        f"if ({random_condition(rng)}) {{\n{body}}}\n",
        f"if (!({random_condition(rng)})) return;\n{{\n{body}}}\n",
        f"for (unsigned lap = 0; lap < in.bits % 3; ++lap) {{\n{body}}}\n",
        f"for (unsigned lap = 0; lap < 2; ++lap) {{\nif (in.bits >> lap & 1) continue;\n{body}}}\n",
    ), (12, 4, 2, 1, 1))[0]


def random_inputs(rng, threads):
    """Floats that round differently in every order, or tie, or are zeros, or have some NaNs."""
    def rounding():
        return rng.uniform(-2, 2)

    def tying():
        return rng.choice((-1.0, -0.0, 0.0, 0.5, 1.0, 1.0))

    def zero():
        return rng.choice((-0.0, -0.0, -0.0, -0.0, 0.0))

    def with_nans():
        return math.nan if rng.random() < 0.02 else rounding()

    real = rng.choice((rounding, rounding, rounding, tying, zero, with_nans))
    bits = rng.choice((2, 10, 32, 32))

    def integer(width):
        return rng.getrandbits(width) - (1 << width - 1)

    return bytearray().join(
        INPUT.pack(real(), real(), real(), real(), integer(bits), integer(bits), real(),
                   integer(2 * bits), real(), real(), rng.getrandbits(32))
        for _ in range(threads))
