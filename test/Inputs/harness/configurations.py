"""The ways to compile a test, and which of them each test and each of its cases gets."""
import dataclasses
import os
import random
import sys

from harness.targets import TARGET

EXHAUSTIVE = bool(os.environ.get("WAVELOWER_TEST_EXHAUSTIVE"))

# A language that is named twice comes up twice as often.
LANGUAGES_SINCE_2_0 = ("CL2.0", "CL2.0", "CL3.0", "CL3.0", "clc++")
ALL_LANGUAGES = ("CL1.2", "CL1.2") + LANGUAGES_SINCE_2_0

STREAMING = "pipes=streaming"

OTHER_LEVELS = ("-O1", "-O2", "-Os", "-O3 -flto")


def seeded(*purpose):
    """A random source that depends only on the test, the purpose and WAVELOWER_TEST_SEED."""
    test = os.path.basename(sys.argv[0])
    return random.Random(repr((test, os.environ.get("WAVELOWER_TEST_SEED", "0"), purpose)))


@dataclasses.dataclass(frozen=True)
class Configuration:
    chip: str
    wave_size: int
    level: str = "-O3"
    code_object_version: int = 5
    language: str = "CL2.0"
    uniform_groups: bool = False
    flags: tuple = ()
    # Without their -wave-lower- prefix.
    pass_options: tuple = ()
    # Link ROCm's device libraries in place of running the plugin.
    rocm: bool = False
    # If set, the flags ask for waves of this size, and each kernel requires sub-groups of
    # wave_size.
    flagged_wave_size: int = 0

    def but(self, **changes):
        return dataclasses.replace(self, **changes)

    def requiring(self, sub_group_size):
        return self.but(flagged_wave_size=self.wave_size, wave_size=sub_group_size)

    def with_option(self, option):
        return self.but(pass_options=(*self.pass_options, option))

    @property
    def streams(self):
        return STREAMING in self.pass_options

    @property
    def has_short_groups(self):
        # Clang compiles OpenCL 1.2 and C++ for OpenCL for uniform groups.
        return (TARGET.has_short_groups and not self.uniform_groups
                and self.language in ("CL2.0", "CL3.0"))

    def fit(self, grid):
        """The nearest grid that a kernel compiled this way may be launched on."""
        if not self.has_short_groups:
            grid = grid.with_whole_groups()
        return grid if TARGET.has_offsets else dataclasses.replace(grid, offset=())


def _rotate(rng, choices):
    """Yields the choices for ever, each once before any comes again."""
    while True:
        yield from rng.sample(choices, len(choices))


def configurations(languages=LANGUAGES_SINCE_2_0, variant=0):
    """Every chip unoptimised and optimised. The other settings rotate, differently for each test.

    An exhaustive run has every chip with every wave size and every level.
    """
    rng = seeded("configurations", variant)
    if EXHAUSTIVE:
        builds = [(chip, wave_size, level)
                  for chip, wave_sizes in TARGET.wave_sizes.items()
                  for wave_size in wave_sizes
                  for level in ("-O0", "-O3") + OTHER_LEVELS]
    else:
        builds = []
        levels = _rotate(rng, ("-O3",) * 3 + tuple(rng.sample(OTHER_LEVELS, 2)))
        for chip, wave_sizes in TARGET.wave_sizes.items():
            wave_size = _rotate(rng, wave_sizes)
            builds += [(chip, next(wave_size), "-O0"), (chip, next(wave_size), next(levels))]
    version, language = _rotate(rng, (4, 5, 6)), _rotate(rng, languages)
    uniform = _rotate(rng, (False, False, False, False, True))
    return [Configuration(*build, next(version), next(language), next(uniform))
            for build in builds]


def with_required_sizes(languages=LANGUAGES_SINCE_2_0, variant=0):
    """Like `configurations`, each with a sub-group size that is not its wave size."""
    rng = seeded("required sizes", variant)
    turns = {chip: _rotate(rng, (8, 16, 32, 64)) for chip in TARGET.wave_sizes}
    return [each.requiring(next(size for size in turns[each.chip] if size != each.wave_size
                                and size <= max(TARGET.wave_sizes[each.chip])))
            for each in configurations(languages, variant)]


def every_kind_of_wave():
    """Each chip with each of its wave sizes, optimised."""
    return [Configuration(chip, wave_size)
            for chip, wave_sizes in TARGET.wave_sizes.items() for wave_size in wave_sizes]


def deal(cases, languages=LANGUAGES_SINCE_2_0, optimised_copies=2, among=configurations):
    """Yields each configuration with its share of the cases.

    A case runs on one chip unoptimised and on `optimised_copies` chips optimised. In an
    exhaustive run every configuration gets every case.
    """
    cases = seeded("deal").sample(cases, len(cases))
    everything = among(languages)
    unoptimised = [each for each in everything if each.level == "-O0"]
    optimised = [each for each in everything if each.level != "-O0"]
    for hands, copies, shift in (unoptimised, 1, 0), (optimised, optimised_copies, 1):
        for position, configuration in enumerate(hands):
            share = [case for index, case in enumerate(cases)
                     if EXHAUSTIVE or (index + shift + position) % len(hands) < copies]
            if share:
                yield configuration, share
