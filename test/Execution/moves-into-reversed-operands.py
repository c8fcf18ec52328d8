# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""LLVM folds a DPP move into a reversed subtraction or shift, where hardware moves the other
operand. Neither our moves nor the kernel's own may end up there."""
from harness.checks import require_equal
from harness.configurations import every_kind_of_wave
from harness.programs import compiled
from reference.grid import Grid
from reference.types import UINT

# Each gives the value of the neighbouring lane.
MOVES = ["sub_group_shuffle_xor(x, 1)",
         "(uint)__builtin_amdgcn_update_dpp(0u, x, 0xB1, 15, 15, true)"]
USES = {"y - moved": lambda y, moved: y - moved, "moved - y": lambda y, moved: moved - y,
        "y << moved": lambda y, moved: y << moved % 32,
        "y >> moved": lambda y, moved: y >> moved % 32,
        "(ushort)(y - moved)": lambda y, moved: (y - moved) & 0xFFFF}
CASES = [(move, use) for move in MOVES for use in USES]
SOURCE = ("kernel void uses(volatile global uint *in, global uint *out) {\n"
          "  uint id = get_local_id(0);\n" + "".join(
              f"  {{ uint x = in[id], y = in[32 + id], moved = {move};"
              f" out[{32 * index} + id] = {use}; }}\n" for index, (move, use) in enumerate(CASES))
          + "}\n")

for configuration in every_kind_of_wave():
    for program in compiled(SOURCE, configuration):
        values = [program.rng.getrandbits(32) for _ in range(64)]
        out = UINT.buffer([0] * 32 * len(CASES))
        program.launch("uses", Grid((32,), (32,)), UINT.buffer(values), out)
        require_equal("results", UINT.unpack(out),
                      [UINT.convert(USES[use](values[32 + lane], values[lane ^ 1]))
                       for _, use in CASES for lane in range(32)])
