# REQUIRES: simulator
# RUN: %python %s
"""Streaming keeps state in a pipe's header. It must stay right when a default-mode kernel or the
host moves the indices in between, and when they go back to 0, as ROCm's reader leaves them."""
from harness.configurations import STREAMING, configurations
from harness.programs import compiled_together
from harness.shapes import unstated
from reference.grid import Grid
from reference.pipes import Pipe
from tables.pipes import ENDS, PipeKernel, Step
from tables.run import source_of

SHAPE = unstated(Grid((192,), (64,)))
KERNELS = [PipeKernel(end, [Step(form)], shape=SHAPE)
           for form in ("single", "item") for end in ENDS]

for default in configurations()[1::4]:
    for programs in compiled_together(source_of(KERNELS, default), default,
                                      default.with_option(STREAMING)):
        rng = programs[0].rng
        pipe = Pipe(rng, 4, 150, (1 << 32) - 200, (1 << 32) - 200)
        for kernel in KERNELS * 5:
            program, grid = rng.choices(programs, (1, 2))[0], kernel.grids[0]
            kernel.run(program, grid, kernel.draw_requests(program, grid), [pipe])
            if rng.random() < 0.25:
                start = rng.choice((0, rng.getrandbits(40)))
                pipe.move_indices(start, start + rng.choice((0, 70)))
