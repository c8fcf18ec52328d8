# REQUIRES: simulator, hip, amdgpu-runner
# RUN: %python %s
"""A float sum is carried from row to row, also in a branch, and if few lanes read the result."""
import itertools

from harness.checks import require_equal
from header_programs import CONFIGURATIONS, compiled, two_blocks
from reference.types import FLOATS

# The first block that makes the call, and the distance between the threads that store.
CASES = {f"of_{kind.name}_{first}_{every}": (kind, first, every)
         for kind in FLOATS if kind.name != "half" for first, every in ((0, 1), (1, 1), (0, 4))}
SOURCE = "".join(f"""
KERNEL {name}(const {kind.name} *in, {kind.name} *out) {{
  if (blockIdx.x >= {first}) {{
    auto sum = wavelower::warp::inclusive_scan(in[SLOT], wavelower::plus{{}});
    if (TID % {every} == 0)
      out[SLOT] = sum;
  }}
}}""" for name, (kind, first, every) in CASES.items())

for configuration in CONFIGURATIONS[:2]:
    for program in compiled(SOURCE, configuration):
        for (name, (kind, first, every)), size in itertools.product(CASES.items(), (84, 128)):
            # The sums are exact, and those of doubles fill both words.
            scale = 2**30 + 1 if kind.name == "double" else 1
            values = [(slot * slot % 61 + 1) * scale for slot in range(2 * size)]
            out = kind.buffer([0] * len(values))
            program.launch(name, two_blocks(size), kind.buffer(values), out)
            require_equal(f"{name} in blocks of {size}", kind.unpack(out), [
                sum(values[slot - slot % size % program.wave_size:slot + 1])
                if slot // size >= first and slot % size % every == 0 else 0
                for slot in range(len(values))])
