"""Chooses how each numbered file is compiled, and builds it without and with the rewrite."""
import dataclasses
import itertools
import os
from typing import Callable, Iterator

from harness.configurations import Configuration, seeded
from harness.programs import Program, compiled
from harness.targets import TARGET, Amdgpu
from hip.builds import built_both_ways
from trees.dialects import PRELUDES
from trees.groups import Setting, random_shape
from trees.kernels import Kernel, random_kernel

Waves = tuple[str, int]

REMARKS = "remarks.yaml"
USUAL_WAVES = [("gfx90a", 64), ("gfx1100", 32)]
OTHER_WAVES = [("gfx1100", 64), ("gfx1030", 32), ("gfx1200", 64), ("gfx942", 64), ("gfx1200", 32)]


def numbers(variable: str, default: int) -> range:
    """The variable holds a count, or a range such as 57:58."""
    return range(*map(int, os.environ.get(variable, str(default)).split(":")))


@dataclasses.dataclass
class File:
    number: int
    setting: Setting
    configuration: Configuration
    kernels: list[Kernel]

    @property
    def source(self) -> str:
        return "\n".join([PRELUDES[self.setting.language], *(each.source for each in self.kernels)])

    def built(self, edit_ir: Callable[[str], str] | None = None) -> Iterator[tuple[Program, ...]]:
        """Use as `for plain, rewritten in file.built()`. If the body raises, the folders stay.

        OpenCL needs the plugin for its builtins, so there the plain build only turns the rewrite
        off, and `edit_ir` can change the other.
        """
        configuration, shape = self.configuration, self.setting.shape
        size_option = f"group-size={'x'.join(map(str, shape or ()))}"
        record = (f"-foptimization-record-file={REMARKS}",
                  "-foptimization-record-passes=wave-lower")
        if self.setting.language == "hip":
            flags = record
            if shape:
                flags += (f"-fplugin={os.environ['WAVELOWER_PLUGIN']}",
                          "-mllvm", f"-wave-lower-{size_option}")
            for builds in built_both_ways(self.source, configuration, plugin_flags=flags):
                yield tuple(build.program for build in builds)
            return
        if shape:
            configuration = configuration.with_option(size_option)
        builds = (compiled(self.source, configuration.with_option("idioms=false")),
                  compiled(self.source, configuration.but(flags=configuration.flags + record),
                           edit_ir))
        yield from itertools.zip_longest(*builds)


def _waves_of(number: int) -> Waves:
    if not isinstance(TARGET, Amdgpu):
        chips = list(TARGET.wave_sizes)
        return chips[number % len(chips)], 32
    return USUAL_WAVES[number % 5 % 2] if number % 5 < 4 else OTHER_WAVES[number // 5 % 5]


def random_file(language: str, number: int, kernels: range, waves: Waves | None = None) -> File:
    """A kernel depends on its own number and its file's, so it can be generated alone."""
    rng = seeded(language, number)
    may_reassociate = number % 11 == 10
    flags = rng.choice(((), (), ("-ffp-contract=fast",), ("-ffp-contract=off",)))
    if may_reassociate:
        flags = ("-ffast-math" if language == "hip" else "-cl-fast-relaxed-math",)
    configuration = Configuration(
        *(waves or _waves_of(number)), rng.choice(("-O3",) * 4 + ("-O2",) * 3 + ("-O1",)),
        rng.choice((4, 5, 5, 6)), rng.choice(("CL1.2", "CL1.2", "CL2.0", "CL3.0")),
        flags=("-w", *flags))
    shape_in_option = random_shape(rng) if number % 7 == 3 else None
    setting = Setting(language, configuration.wave_size,
                      language == "opencl" and configuration.has_short_groups, may_reassociate,
                      shape_in_option)
    return File(number, setting, configuration,
                [random_kernel(seeded(language, number, index), f"kernel{index}", setting)
                 for index in kernels])
