# REQUIRES: simulator
# RUN: %python %s
"""Producers overfill and consumers over-read one small pipe in turn while its indices pass 2^32.
What one kernel leaves must be exact, or the next one loses packets or reads stale ones."""
from harness.checks import require
from harness.configurations import configurations
from harness.programs import compiled
from harness.shapes import unstated
from reference.grid import Grid
from reference.pipes import Pipe
from tables.pipes import PipeKernel, Step
from tables.run import source_of

CAPACITY, LAPS = 37, 3
START = (1 << 32) - CAPACITY - 5
SHAPE = unstated(Grid((192,), (64,)))

for configuration in configurations():
    kernels = [PipeKernel(end, [Step(form, guarded=False)], shape=SHAPE)
               for end, form in (("write", "single"), ("read", "item"),
                                 ("write", "item"), ("read", "single"))]
    for program in compiled(source_of(kernels, configuration), configuration):
        pipe = Pipe(program.rng, 4, CAPACITY, START, START)
        for kernel in kernels * 2:
            grid = kernel.grids[0]
            kernel.run(program, grid, kernel.draw_requests(program, grid), [pipe])
        require(pipe.index("read") > START + LAPS * CAPACITY, "the pipe did not wrap")
