# REQUIRES: simulator
# RUN: %python %s
"""The example's work-items use both ends of one pipe. Its distances must be those of a plain
breadth-first search, with vertices that it cannot reach left alone."""
import pathlib

from harness.checks import require, require_equal
from harness.configurations import STREAMING, configurations
from harness.programs import compiled
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

SOURCE = (pathlib.Path(__file__).parents[2] / "examples/search.cl").read_text()
VERTICES, UNREACHED = 300, (1 << 31) - 1


def distances_in(edges):
    distances, queue = [0] + [UNREACHED] * (VERTICES - 1), [0]
    for vertex in queue:
        for neighbour in edges[vertex]:
            if distances[neighbour] == UNREACHED:
                distances[neighbour] = distances[vertex] + 1
                queue.append(neighbour)
    return distances


for configuration in configurations():
    for program in compiled(SOURCE, configuration.with_option(STREAMING)):
        rng = program.rng
        edges = [rng.sample(range(VERTICES), rng.choice((0, 1, 2, 3, 9)) if vertex else 5)
                 for vertex in range(VERTICES)]
        first_edges = [sum(map(len, edges[:vertex])) for vertex in range(VERTICES + 1)]
        states, unfinished = UINT.buffer([0] + [2**32 - 1] * (VERTICES - 1)), UINT.buffer([1])
        pipe = Pipe(rng, 4, VERTICES, 0, 1)
        pipe.data[pipe.spans(0, 1)[0]] = UINT.pack([0])
        program.launch("search", Grid((256,), (64,)), UINT.buffer(first_edges),
                       UINT.buffer(sum(edges, [])), states, unfinished, pipe.data, pipe.data)
        require_equal("distances", [state // 2 for state in UINT.unpack(states)],
                      distances_in(edges))
        require(not pipe.unread(), "vertices are left in the pipe")
