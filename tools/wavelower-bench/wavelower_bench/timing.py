"""Times `clang -c`."""

import resource
import statistics

from .measure import Unit
from .process import run
from .toolchain import ROCM, WAVELOWER


def time_compiles(unit: Unit, repeats: int) -> None:
    """Records each side's median CPU time. No other child process may end meanwhile."""
    times: dict[str, list[float]] = {name: [] for name in (ROCM, WAVELOWER) if name in unit.objects}
    # The sides take turns, so that a change in the machine's load meets both.
    for _ in range(repeats):
        for name, samples in times.items():
            code = unit.objects[name]
            before = _children_cpu_seconds()
            run(*code.build.command(unit.source.path, unit.chip, code.path.with_suffix(".o")))
            samples.append(_children_cpu_seconds() - before)
    for row in unit.rows:
        for name in times.keys() & row.builds.keys():
            row.builds[name].compile_ms = round(statistics.median(times[name]) * 1000, 1)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
