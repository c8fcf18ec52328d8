# REQUIRES: simulator, hip
# RUN: %python %s
"""__syncthreads_count, _and and _or give the library's bits: in any block, with threads missing,
and in the float code around them. They order memory, and take no more of it than the library."""
import re

from harness.checks import require, require_equal
from harness.configurations import Configuration
from hip.builds import built_both_ways
from reference import samples
from reference.grid import Grid
from reference.types import FLOAT, INT

# The body of each kernel, and whether its calls are to be taken over.
KERNELS = {
    "votes": ("out[0] = __syncthreads_count(x); out[1] = __syncthreads_and(x);"
              "out[2] = __syncthreads_or(x);", True),
    "bits": ("out[0] = __ockl_wgred_add_i32(x & 0xfffff); out[1] = __ockl_wgred_and_i32(~x);"
             "out[2] = __ockl_wgred_or_i32(x);", True),
    "uniform": ("out[0] = __syncthreads_count(1); out[1] = __syncthreads_or(blockIdx.x);", True),
    "until_done": ("x &= 7; while (__syncthreads_or(x > 0)) { --x; ++out[0]; }", True),
    "some_blocks": ("if (blockIdx.x) return; out[0] = __syncthreads_count(x);", True),
    "orders_memory": ("""
        __shared__ int shared[1024];
        int next = (tid + 1) % size;
        shared[tid] = x; out[0] = x;
        __syncthreads_or(0);
        out[1] = shared[next]; out[2] = results[(slot - tid + next) * 4];""", True),
    "reloads": ("""
        int *first = results + (slot - tid) * 4, before = *first;
        __syncthreads_and(0);
        if (tid == size - 1) *first = 5;
        __syncthreads_and(0);
        out[1] = *first - before;""", True),
    # A product with two uses fuses only with the sum in its own basic block.
    "product_on_both_sides": ("""
        float p = f[0] * f[1];
        int n = __syncthreads_count(p + f[2] > 0);
        out[0] = BITS(p + f[3]); out[1] = n;""", True),
    "product_before": ("""
        float p = f[0] * f[1];
        out[1] = __syncthreads_or(x); out[0] = BITS(p + f[2]);""", True),
    "product_between": ("""
        float p = f[0] * f[1]; out[1] = BITS(p);
        int n = __syncthreads_count(x);
        float q = f[2] * n; out[2] = BITS(q + p);
        n = __syncthreads_and(x);
        out[0] = BITS(q + f[3] + n);""", True),
    # Which of two products fuses depends on the order of the sum's operands.
    "two_products": ("""
        float a = f[0], deep = ((((a + 1) / 3 + a) / 5 - a) / 7 + a) / 9;
        out[1] = __syncthreads_count(x);
        out[0] = BITS(f[1] * f[2] + deep * a); out[2] = BITS(deep * deep + f[3] * f[3]);""", True),
    "float_loop": ("""
        float p = f[0];
        for (int i = 0; i < 6; ++i) p = (p + f[1]) * (1.f + __syncthreads_or(x >> i) * f[2]);
        out[0] = BITS(p);""", False),
    "early_return": ("if (tid >= 20) return; out[0] = __syncthreads_count(x);", False),
    "holes": ("if (tid % 3 == 1) return; out[0] = __syncthreads_count(x);", False),
    "exempt": ("out[0] = __syncthreads_count(x);", False),
}
ATTRIBUTES = {"exempt": '__attribute__((annotate("wavelower-no-idioms")))'}
BLOCKS = [(1,), (17,), (32,), (100,), (16, 16), (5, 3, 7), (1024,)]

SOURCE = "#include <hip/hip_runtime.h>\n#define BITS __float_as_int\n" + "".join(f"""
extern "C" __global__ {ATTRIBUTES.get(name, "")} void {name}(
    const int *ints, const float *floats, int *__restrict__ results) {{
  int tid = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  int size = blockDim.x * blockDim.y * blockDim.z, slot = blockIdx.x * size + tid;
  int x = ints[slot], *out = results + slot * 4;
  const float *f = floats + slot * 4;
  {body}
}}
""" for name, (body, _) in KERNELS.items())


def check_code(name, plain, rewritten):
    code = [re.search(rf"^{name}:.*?\.end_amdhsa_kernel", build.assembly, re.S | re.M)[0]
            for build in (plain, rewritten)]
    local_bytes = [int(re.search(r"group_segment_fixed_size (\d+)", text)[1]) for text in code]
    require(local_bytes[1] < local_bytes[0] if KERNELS[name][1]
            else local_bytes[1] == local_bytes[0], f"{name}: local memory went {local_bytes}")


def check_results(name, block, plain, rewritten):
    rng, grid = plain.program.rng, Grid((2 * block[0], *block[1:]), block)
    votes = [samples.predicates(rng, team.size) for team in grid.work_groups()]
    floats = [rng.uniform(-2, 2) for _ in range(4 * grid.slots)]
    results = []
    for build in plain, rewritten:
        out = INT.buffer([0] * 4 * grid.slots)
        build.program.launch(name, grid, INT.buffer(sum(votes, [])), FLOAT.buffer(floats), out)
        results.append(INT.unpack(out))
    require_equal(f"{name} in {block}", results[1], results[0])
    if name == "votes":
        require_equal(f"{name} in {block}", results[1], sum(
            ([sum(map(bool, each)), all(each), any(each), 0] * len(each) for each in votes), []))


for configuration in (Configuration("gfx90a", 64), Configuration("gfx1100", 32),
                      Configuration("gfx1030", 32, "-O1")):
    for plain, rewritten in built_both_ways(SOURCE, configuration):
        for name in KERNELS:
            check_code(name, plain, rewritten)
            for block in BLOCKS if name == "votes" else plain.program.rng.sample(BLOCKS[1:], 2):
                check_results(name, block, plain, rewritten)
