"""What is measured. The JSON output has the same shape."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from .toolchain import ROCM, WAVELOWER, Language

# The set of the small kernels that ship with the benchmark.
BASIC = "basic"
# The names of the bundled HIP sets start with this, which no folder's name can.
BUNDLED_HIP = "hip/"
# The same for the bundled kernels that spell their collectives out.
HAND_WRITTEN = "hand-written/"


@dataclass
class Figures:
    """One build of one kernel for one chip. What was not measured is None."""

    instructions: int
    vgprs: int
    sgprs: int
    lds_bytes: int
    scratch_bytes: int
    barriers: int
    occupancy: int | None
    links_rocm: bool = False
    waves: int | None = None
    executed: int | None = None
    executed_uncontended: int | None = None
    global_atomics: int | None = None
    compile_ms: float | None = None
    lds_round_trips: int | None = None
    executed_barriers: int | None = None


class Check(StrEnum):
    SAME = "same"
    UNCHECKED = "unchecked"
    DIFFERENT = "different"
    FAILED = "failed"


@dataclass
class Row:
    """Every build of one kernel for one chip."""

    kernel: str
    set: str
    file: str
    chip: str
    builds: dict[str, Figures] = field(default_factory=dict)
    check: Check = Check.UNCHECKED
    barrier_limit: int | None = None
    notes: list[str] = field(default_factory=list)
    language: Language = Language.OPENCL

    @property
    def is_wrong(self) -> bool:
        return self.check in (Check.DIFFERENT, Check.FAILED)

    @property
    def is_hand_written(self) -> bool:
        return self.set.startswith(HAND_WRITTEN)

    def get(self, measure: str, build: str = WAVELOWER) -> float | None:
        return getattr(self.builds.get(build), measure, None)

    def per_wave(self, measure: str, build: str = WAVELOWER) -> float | None:
        return _divide(self.get(measure, build), self.get("waves", build))

    def ratio(self, measure: str, build: str = WAVELOWER, base: str = ROCM) -> float | None:
        return _divide(self.get(measure, build), self.get(measure, base))


@dataclass
class Report:
    clang: str
    flags: list[str]
    plugin_options: list[str]
    chips: list[str]
    other_clang: str | None = None
    kernels: list[Row] = field(default_factory=list)
    # The pipe studies, by the number of work-items and of laps.
    contention: dict[int, list[Row]] = field(default_factory=dict)
    wrapping: dict[int, list[Row]] = field(default_factory=dict)
    empty_kernel: list[Row] = field(default_factory=list)

    def every_row(self) -> list[Row]:
        studies = [*self.contention.values(), *self.wrapping.values()]
        return self.kernels + [row for rows in studies for row in rows]


def on_chip(rows: Iterable[Row], chip: str) -> list[Row]:
    return [row for row in rows if row.chip == chip]


def in_language(rows: Iterable[Row], language: Language) -> list[Row]:
    return [row for row in rows if row.language == language]


def by_set(rows: Iterable[Row]) -> dict[str, list[Row]]:
    sets: dict[str, list[Row]] = {}
    for row in rows:
        sets.setdefault(row.set, []).append(row)
    return sets


def mean_ratio(rows: Iterable[Row], measure: str, build: str = WAVELOWER,
               base: str = ROCM) -> float | None:
    """The geometric mean over the rows that have both figures."""
    ratios = [ratio for row in rows if (ratio := row.ratio(measure, build, base))]
    return statistics.geometric_mean(ratios) if ratios else None


def total_ratio(rows: Iterable[Row], measure: str) -> float | None:
    """The ratio of the sums, for a figure that may fall to 0."""
    compared = [row for row in rows if row.ratio(measure) is not None]
    ours, theirs = (sum(row.get(measure, build) or 0 for row in compared)
                    for build in (WAVELOWER, ROCM))
    return _divide(ours, theirs)


def _divide(dividend: float | None, divisor: float | None) -> float | None:
    return dividend / divisor if dividend is not None and divisor else None
