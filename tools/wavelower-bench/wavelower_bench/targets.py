"""The project's targets, and whether a report meets them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .results import (BASIC, BUNDLED_HIP, HAND_WRITTEN, Report, Row, in_language, mean_ratio,
                      on_chip)
from .toolchain import OTHER_LLVM, ROCM, WAVELOWER, Language

SINGLE_PACKET_KERNELS = ("pipe_write", "pipe_read")
RATIO, COUNT, EXCESS = "{:.2f}x", "{:.2f}", "{:+.0f}"
# The most that a kernel of each bundled HIP set may execute, relative to no plugin.
HIP_SET_LIMITS = {"float-shuffles": 0.65, "integer-shuffles": 0.5, "atomics": 0.25, "whole": 0.9}
# The most instructions and barriers that a kernel of a hand-written set may execute, to ROCm's.
HAND_WRITTEN_LIMITS = {"size-known": (0.5, 0.33), "size-unknown": (0.75, 0.5)}

# A figure, and the kernel that it belongs to unless it is a mean.
Reading = tuple[str, float | None]


@dataclass(frozen=True)
class Verdict:
    target: str
    chip: str
    limit: float
    worst: float
    met: bool
    # The worst figure, or every one that is over the limit.
    detail: str


@dataclass(frozen=True)
class Target:
    name: str
    limit: float
    style: str
    readings: Iterable[Reading]

    def judge(self, chip: str) -> Verdict | None:
        """None if nothing that it is about was measured."""
        worst_by_kernel: dict[str, float] = {}
        for kernel, value in self.readings:
            if value is not None:
                worst_by_kernel[kernel] = max(value, worst_by_kernel.get(kernel, value))
        ranked = sorted(worst_by_kernel.items(), key=lambda reading: -reading[1])
        if not ranked:
            return None
        over = [reading for reading in ranked if reading[1] > self.limit]
        detail = ", ".join(f"{self._show(value)} {kernel}" for kernel, value in over or ranked[:1])
        return Verdict(f"{self.name}: at most {self.style.format(self.limit)}", chip, self.limit,
                       ranked[0][1], not over, detail)

    def _show(self, value: float) -> str:
        """With more digits if rounding would hide a miss."""
        text = self.style.format(value)
        hides_miss = value > self.limit and text == self.style.format(self.limit)
        return self.style.replace(".2f", ".4f").format(value) if hides_miss else text


def judge_targets(report: Report) -> list[Verdict]:
    return [verdict for chip in report.chips
            for target in (*_opencl_targets(report, chip), *_hip_targets(report, chip),
                           *_hand_written_targets(report, chip))
            if (verdict := target.judge(chip))]


def _hand_written_targets(report: Report, chip: str) -> Iterator[Target]:
    rows = [row for row in on_chip(report.kernels, chip) if row.is_hand_written]
    for name, (instructions, barriers) in HAND_WRITTEN_LIMITS.items():
        members = [row for row in rows if row.set == HAND_WRITTEN + name]
        yield Target(f"Executed, any kernel of {HAND_WRITTEN}{name}", instructions, RATIO,
                     _ratios(members, "executed"))
        yield Target(f"Executed barriers, any kernel of {HAND_WRITTEN}{name}", barriers, RATIO,
                     _ratios(members, "executed_barriers"))
    yield Target("Executed, any hand-written kernel", 1.05, RATIO, _ratios(rows, "executed"))
    yield Target("Executed barriers, any hand-written kernel", 1, RATIO,
                 _ratios(rows, "executed_barriers"))
    yield Target("Waves of occupancy lost by a hand-written kernel", 0, EXCESS,
                 _each(rows, _occupancy_lost))


def _hip_targets(report: Report, chip: str) -> Iterator[Target]:
    rows = in_language(on_chip(report.kernels, chip), Language.HIP)
    for name, limit in HIP_SET_LIMITS.items():
        yield Target(f"Executed, any kernel of {BUNDLED_HIP}{name}", limit, RATIO,
                     _ratios([row for row in rows if row.set == BUNDLED_HIP + name], "executed"))
    yield Target("Executed, any HIP kernel", 1.05, RATIO, _ratios(rows, "executed"))
    yield Target("Waves of occupancy lost by a HIP kernel", 0, EXCESS, _each(rows, _occupancy_lost))
    yield Target("Compile time, mean of HIP kernels", 1.05, RATIO, _mean(rows, "compile_ms"))


def _opencl_targets(report: Report, chip: str) -> Iterator[Target]:
    rows = [row for row in in_language(on_chip(report.kernels, chip), Language.OPENCL)
            if not row.is_hand_written]
    basic = [row for row in rows if row.set == BASIC]
    single_packet = [row for row in basic if row.kernel in SINGLE_PACKET_KERNELS]
    contended = single_packet + [row for study in report.contention.values()
                                 for row in on_chip(study, chip)]
    wrapped = [row for study in report.wrapping.values() for row in on_chip(study, chip)]

    yield Target("Instructions, mean of the basic set", 0.5, RATIO, _mean(basic, "instructions"))
    yield Target("Instructions, any kernel", 1, RATIO, _ratios(rows, "instructions"))
    yield Target("Instructions, pipe_write and pipe_read", 0.4, RATIO,
                 _ratios(single_packet, "instructions"))
    yield Target("Barriers over the kernel's limit", 0, EXCESS,
                 _each(rows, lambda row: _minus(row.get("barriers"), row.barrier_limit)))
    yield Target("Global atomics per wave, single packets", 1, COUNT,
                 _each(contended, lambda row: row.per_wave("global_atomics")))
    yield Target("VGPRs over ROCm's", 2, EXCESS,
                 _each(rows, lambda row: _minus(row.get("vgprs"), row.get("vgprs", ROCM))))
    yield Target("Waves of occupancy lost", 0, EXCESS, _each(rows, _occupancy_lost))
    yield Target("Executed, mean of all kernels", 0.6, RATIO, _mean(rows, "executed"))
    yield Target("Executed, any kernel", 1, RATIO, _ratios(rows, "executed"))
    yield Target("Executed per wave on a wrapped pipe, to ROCm's static count", 1, RATIO,
                 _each(wrapped, _executed_to_static))
    for measure in ("instructions", "executed"):
        yield Target(f"{measure.capitalize()} with clang {report.other_clang}, to {report.clang}",
                     1.1, RATIO, _ratios(rows, measure, OTHER_LLVM, WAVELOWER))
    yield Target("Compile time, mean of all kernels", 0.5, RATIO, _mean(rows, "compile_ms"))


def _each(rows: list[Row], figure: Callable[[Row], float | None]) -> list[Reading]:
    return [(row.kernel, figure(row)) for row in rows]


def _ratios(rows: list[Row], measure: str, build: str = WAVELOWER,
            base: str = ROCM) -> list[Reading]:
    return _each(rows, lambda row: row.ratio(measure, build, base))


def _mean(rows: list[Row], measure: str) -> list[Reading]:
    compared = sum(row.ratio(measure) is not None for row in rows)
    return [(f"({compared} kernels)", mean_ratio(rows, measure))]


def _minus(left: float | None, right: float | None) -> float | None:
    return None if left is None or right is None else left - right


def _occupancy_lost(row: Row) -> float | None:
    return _minus(row.get("occupancy", ROCM), row.get("occupancy"))


def _executed_to_static(row: Row) -> float | None:
    executed, static = row.per_wave("executed"), row.get("instructions", ROCM)
    return executed / static if executed and static else None
