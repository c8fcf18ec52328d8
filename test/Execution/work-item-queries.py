# REQUIRES: simulator
# RUN: %python %s
"""Every work-item and sub-group query. Each code object version keeps the launch in other places,
and a short group, an offset or a dimension past the last each take their own path."""
import math

from harness.checks import require_equal
from harness.configurations import ALL_LANGUAGES, configurations, seeded, with_required_sizes
from harness.programs import compiled
from harness.shapes import LARGE, required, unstated
from reference.grid import Grid, points
from reference.types import UINT, ULONG

BY_DIMENSION = ["get_global_id", "get_local_id", "get_group_id", "get_global_size",
                "get_local_size", "get_num_groups", "get_global_offset"]
SCALARS = ["get_work_dim", "get_sub_group_size", "get_max_sub_group_size", "get_num_sub_groups",
           "get_sub_group_id", "get_sub_group_local_id"]
SCALARS_SINCE_2_0 = ["get_global_linear_id", "get_local_linear_id", "get_enqueued_num_sub_groups"]
DIMENSIONS = ["0", "1", "2", "3", "uniform", "varying"]

ANY_SIZE = unstated(Grid((1,), (1,)), Grid((70,), (33,), (5,)), Grid((3,), (130,)),
                    Grid((20, 9), (13, 5), (1 << 33, 7)),
                    Grid((7, 5, 9), (5, 3, 7), (1, (1 << 32) - 2, 3)))


def linear(point, shape):
    return point[0] + shape[0] * (point[1] + shape[1] * point[2])


def answers(grid, group_id, group, local_id, wave_size):
    """Per query, a number, or a value for each dimension and then one for any other."""
    in_grid = [index * size + at for index, size, at in zip(group_id, grid.local3, local_id)]
    position = linear(local_id, group.shape)
    sub_group = position // wave_size
    return {
        "get_global_id": [at + offset for at, offset in zip(in_grid, grid.offset3)] + [0],
        "get_local_id": [*local_id, 0],
        "get_group_id": [*group_id, 0],
        "get_global_size": [*grid.size3, 1],
        "get_local_size": [*group.shape, 1],
        "get_enqueued_local_size": [*grid.local3, 1],
        "get_num_groups": [*grid.group_counts, 1],
        "get_global_offset": [*grid.offset3, 0],
        "get_work_dim": len(grid.size),
        "get_global_linear_id": linear(in_grid, grid.size3),
        "get_local_linear_id": position,
        "get_sub_group_size": min(wave_size, group.size - sub_group * wave_size),
        "get_max_sub_group_size": min(wave_size, group.full_size),
        "get_num_sub_groups": math.ceil(group.size / wave_size),
        "get_enqueued_num_sub_groups": math.ceil(group.full_size / wave_size),
        "get_sub_group_id": sub_group,
        "get_sub_group_local_id": position % wave_size,
    }


def queries_of(language):
    """Pairs of a name and its argument."""
    modern = language != "CL1.2"
    return ([(name, dimension) for dimension in DIMENSIONS
             for name in BY_DIMENSION + ["get_enqueued_local_size"] * modern]
            + [(name, "") for name in SCALARS + SCALARS_SINCE_2_0 * modern])


def kernel_source(name, shape, queries, linkage):
    """Records are appended, so that where one goes does not depend on what is being tested."""
    stores = "".join(f"  record[{index}] = {query}({argument});\n"
                     for index, (query, argument) in enumerate(queries))
    return (f"{linkage} void {name}_ask(global ulong *record, uint uniform) {{\n"
            f"  uint varying = get_local_id(0) % 5;\n{stores}}}\n"
            f"kernel {shape.attribute} void {name}(global uint *count, global ulong *records, "
            f"uint uniform) {{\n"
            f"  {name}_ask(records + {len(queries)} * atomic_inc(count), uniform);\n}}\n")


def check(program, name, grid, queries):
    uniform = program.rng.choice((0, 1, 2, 3, 1 << 31))
    expected = []
    for group_id, group in zip(points(grid.group_counts), grid.work_groups()):
        for local_id in points(group.shape):
            known = answers(grid, group_id, group, local_id, program.wave_size)
            axes = {"0": 0, "1": 1, "2": 2, "3": 3, "uniform": min(uniform, 3),
                    "varying": min(local_id[0] % 5, 3)}
            expected.append([known[query][axes[argument]] if argument else known[query]
                             for query, argument in queries])
    records = bytearray(ULONG.size * len(queries) * len(expected))
    program.launch(name, grid, UINT.buffer([0]), records, UINT.pack([uniform]))
    values = ULONG.unpack(records)
    got = sorted(values[start:start + len(queries)]
                 for start in range(0, len(values), len(queries)))
    for query, got_column, expected_column in zip(queries, zip(*got), zip(*sorted(expected))):
        require_equal(f"{query} in {name} on {grid}", list(got_column), list(expected_column))


for configuration in configurations(ALL_LANGUAGES) + with_required_sizes(ALL_LANGUAGES)[1::2]:
    rng, queries = seeded(configuration), queries_of(configuration.language)
    fixed = rng.sample([required(1), required(32), required(65), required(16, 8), required(1, 9),
                        required(3, 7, 5), required(1, 1, 40), LARGE], 2)
    kernels = {"any_size": (ANY_SIZE, "static"), "fixed_size": (fixed[0], "static"),
               "in_helper": (fixed[1], "__attribute__((noinline))")}
    source = "".join(kernel_source(name, shape, queries, linkage)
                     for name, (shape, linkage) in kernels.items())
    for program in compiled(source, configuration):
        for name, (shape, _) in kernels.items():
            for grid in shape.grids:
                check(program, name, configuration.fit(grid), queries)
