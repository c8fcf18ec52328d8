"""Builds one file in every way, runs its kernels and checks their results."""

import itertools
from dataclasses import dataclass, field, replace
from pathlib import Path

from .code_object import CodeObject, Kernel, compile_file, undefined_symbol
from .description import ANY_KERNEL
from .errors import InputError, ToolError
from .guess import guess_launch
from .launch import ONE_WAVE, Launch
from .results import Check, Row
from .simulation import CONTENDED, UNCONTENDED, Run, count_round_trips, simulate
from .sources import Source, names_kernel
from .toolchain import GROUP_CLAIM, ROCM, WAVELOWER, Build, Language


@dataclass
class Unit:
    """One file, compiled for one chip."""

    source: Source
    chip: str
    objects: dict[str, CodeObject] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @property
    def kernels(self) -> dict[str, Kernel]:
        return {name: kernel for code in self.objects.values()
                for name, kernel in code.kernels.items()}

    @property
    def has_pipes(self) -> bool:
        return any(parameter.kind == "pipe" for kernel in self.kernels.values()
                   for parameter in kernel.parameters)

    def static_row(self, name: str) -> Row:
        row = Row(name, self.source.set, self.source.path.name, self.chip,
                  language=self.source.language)
        for build, code in self.objects.items():
            if kernel := code.kernels.get(name):
                row.builds[build] = replace(kernel.figures, links_rocm=code.build.links_rocm)
                if kernel.makes_calls:
                    row.notes.append(f"{build} calls functions, which the static counts leave out")
                if build == WAVELOWER and code.borrowed:
                    row.notes.append(f"needs {code.borrowed}, so both builds link ROCm")
        row.notes += (f"{build} does not build: {error}" for build, error in self.errors.items())
        # A function that ROCm lacks too is not WaveLower's failure.
        lacking = {name for name, error in self.errors.items() if undefined_symbol(error)}
        if self.errors.keys() - {ROCM} - (lacking if ROCM in lacking else set()):
            row.check = Check.FAILED
        return row


class Bench:
    def __init__(self, builds: list[Build], simulator: Path | None, folder: Path) -> None:
        self.builds, self.simulator, self.folder = builds, simulator, folder
        self._serial = itertools.count()

    def compile(self, source: Source, chip: str) -> Unit:
        unit = Unit(source, chip)
        for build in self.builds:
            if build.name == GROUP_CLAIM and not unit.has_pipes:
                continue
            output = self.folder / f"{next(self._serial)}.hsaco"
            try:
                unit.objects[build.name] = compile_file(source.path, chip, build, output)
            except ToolError as error:
                unit.errors[build.name] = str(error)
        return unit

    def measure(self, source: Source, chip: str) -> Unit:
        unit = self.compile(source, chip)
        if not unit.objects:
            unit.rows = [unit.static_row(source.path.stem)]
            return unit
        if unknown := [name for name in source.launches.keys() - {ANY_KERNEL}
                       if not any(names_kernel(name, symbol) for symbol in unit.kernels)]:
            raise InputError(f"{source.path} has no kernel named {min(unknown)}")
        unit.rows = [self.measure_kernel(unit, name, source.launch_of(name))
                     for name in unit.kernels]
        return unit

    def measure_kernel(self, unit: Unit, name: str, launch: Launch | None) -> Row:
        row, kernel = unit.static_row(name), unit.kernels[name]
        if launch:
            row.barrier_limit = launch.barrier_limit
            if len(launch.arguments) != len(kernel.parameters):
                raise InputError(f"{unit.source.path}: {name} has {len(kernel.parameters)} "
                                 f"parameters, but its launch has {len(launch.arguments)}")
        if not self.simulator:
            return row
        try:
            launch = launch or guess_launch(kernel)
        except ToolError as error:
            row.notes.append(f"no launch description, so static figures only: {error}")
            return row
        if launch.group == ONE_WAVE:
            launch = replace(launch, group=(kernel.wave_size,))
        if launch.is_guess:
            row.notes.append("no launch description, so the launch is made up")
        _check(row, launch, self._run_builds(self.simulator, unit, row, launch))
        return row

    @staticmethod
    def _run_builds(simulator: Path, unit: Unit, row: Row, launch: Launch) -> dict[str, list[Run]]:
        runs: dict[str, list[Run]] = {}
        for build, figures in row.builds.items():
            try:
                contended, uncontended = runs[build] = [
                    simulate(simulator, unit.objects[build].path, row.kernel, launch, schedule)
                    for schedule in (CONTENDED, UNCONTENDED)]
                if row.language == Language.HIP:
                    figures.lds_round_trips = count_round_trips(simulator, unit.objects[build],
                                                                row.kernel, launch)
            except ToolError as error:
                row.notes.append(f"{build} does not run: {error}")
                # A made-up launch that no build survives says nothing about the kernel.
                if build != ROCM and (ROCM in runs or not launch.is_guess):
                    row.check = Check.FAILED
                continue
            figures.waves = contended.statistics["waves"]
            figures.executed = contended.statistics["instructions"]
            figures.executed_barriers = contended.statistics["barriers"]
            figures.global_atomics = contended.statistics["global_atomics"]
            figures.executed_uncontended = uncontended.statistics["instructions"]
        return runs


def _check(row: Row, launch: Launch, runs: dict[str, list[Run]]) -> None:
    """Compares every run with ROCm's uncontended one."""
    if ROCM not in runs or row.check == Check.FAILED:
        return
    contended, expected = runs[ROCM]
    same_bits = row.language == Language.HIP or row.is_hand_written
    if difference := contended.difference(expected, launch):
        row.notes.append(f"rocm's own results depend on the schedule: {difference}")
        if launch.is_guess:
            return
        row.check = Check.DIFFERENT
    for build in [build for build in runs if build != ROCM]:
        differences = (run.difference(expected, launch, same_bits) for run in runs[build])
        if difference := next(filter(None, differences), None):
            row.notes.append(f"{build} differs from rocm: {difference}")
            row.check = Check.DIFFERENT
    if row.check == Check.UNCHECKED:
        row.check = Check.SAME
