# REQUIRES: simulator
# RUN: %python %s
"""Plain and strided copies in both directions move every element once and touch no other, also
in a short group, where a loop that steps by the enqueued size would skip some."""
from harness.checks import require_equal
from harness.configurations import ALL_LANGUAGES, deal, seeded
from harness.programs import Local, compiled
from harness.shapes import RAGGED, SLOT_SOURCE, required
from reference.types import CHAR, DOUBLE, FLOAT, HALF, INT, SHORT, UINT, Opaque

TYPES = [Opaque(CHAR), Opaque(CHAR, 3), Opaque(HALF), Opaque(SHORT, 4), Opaque(FLOAT),
         Opaque(FLOAT, 3), Opaque(INT, 8), Opaque(DOUBLE), Opaque(DOUBLE, 16)]
SHAPES = [RAGGED, required(64), required(7, 3), required(32, 2, 2)]
# How far apart the elements are in the input and in the output. None is a plain copy.
STRIDES = [(None, None), (3, None), (None, 2)]
GROUP_INDEX = SLOT_SOURCE[:SLOT_SOURCE.index("static uint item_slot")]


def copy_source(to, origin, stride):
    name, extra = ("strided_copy", f"{stride}, ") if stride else ("copy", "")
    return (f"  event = async_work_group_{name}({to}, {origin}, count, {extra}0);\n"
            "  wait_group_events(1, &event);\n")


def kernel_source(name, kind, shape, strides):
    """Each group takes its own part of the input through local memory to the output."""
    gather, scatter = (stride or 1 for stride in strides)
    return (f"kernel {shape.attribute} void {name}(global const {kind.name} *in, "
            f"global {kind.name} *out, local {kind.name} *tile, uint count) {{\n"
            "  event_t event;\n"
            + copy_source("tile", f"in + group_index() * count * {gather}", strides[0])
            + copy_source(f"out + group_index() * count * {scatter}", "tile", strides[1]) + "}\n")


def check(program, name, kind, grid, strides):
    gather, scatter = (stride or 1 for stride in strides)
    count = program.rng.choice((0, 1, 5, 150, 301))
    total = count * len(grid.work_groups())
    data, out = (bytearray(program.rng.randbytes(kind.size * (total * stride + 1)))
                 for stride in (gather, scatter))
    expected = kind.unpack(out)
    expected[:total * scatter:scatter] = kind.unpack(data)[:total * gather:gather]
    program.launch(name, grid, data, out, Local(kind.size * max(count, 1)), UINT.pack([count]))
    require_equal(f"{count} of {kind} with strides {strides} on {grid}", kind.unpack(out), expected)


for configuration, share in deal([(kind, each) for kind in TYPES for each in STRIDES],
                                 ALL_LANGUAGES, optimised_copies=1):
    rng = seeded(configuration)
    kernels = {f"copy{index}": (kind, rng.choice(SHAPES), strides)
               for index, (kind, strides) in enumerate(share)}
    source = GROUP_INDEX + "".join(kernel_source(name, *each) for name, each in kernels.items())
    for program in compiled(source, configuration):
        for name, (kind, shape, strides) in kernels.items():
            for grid in shape.grids:
                check(program, name, kind, configuration.fit(grid), strides)
