"""Builds one HIP file with and without the plugin."""
import dataclasses
import os
import re
import shutil

from harness.configurations import Configuration, seeded
from harness.programs import Folder, Program
from hip import toolchain

# HIP's headers refuse waves of 64 on gfx1030.
WAVES = [("gfx90a", 64), ("gfx1100", 32), ("gfx942", 64), ("gfx1030", 32), ("gfx1200", 32),
         ("gfx1100", 64), ("gfx1200", 64)]


def numbered_files(default_count):
    """Yields the number and the configuration of each file that WAVELOWER_TEST_FILES asks for."""
    files = os.environ.get("WAVELOWER_TEST_FILES", str(default_count))
    for number in range(*map(int, files.split(":"))):
        level = seeded(number, "level").choice(("-O3",) * 5 + ("-O2", "-O1", "-Os"))
        yield number, Configuration(*WAVES[number % len(WAVES)], level)


@dataclasses.dataclass
class Build:
    folder: Folder
    program: Program
    assembly: str

    def count(self, pattern):
        return len(re.findall(pattern, self.assembly))


def _build(source, configuration, flags):
    """Goes through assembly, because llvm-mc refuses operands that clang would just encode."""
    folder, chip = Folder(), configuration.chip
    print(folder.path, chip, configuration.wave_size, configuration.level, *flags, flush=True)
    (folder.path / "kernels.hip").write_text(source)
    folder.run(["clang", *toolchain.device_flags(chip, configuration.wave_size), "-w",
                "-fverify-intermediate-code",
                configuration.level, *configuration.flags, *flags, "-S", "kernels.hip",
                "-o", "kernels.s"])
    folder.run(["llvm-mc", "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-filetype=obj",
                f"-mattr=+wavefrontsize{configuration.wave_size}", "kernels.s", "-o", "kernels.o"])
    folder.run(["ld.lld", "--no-undefined", "-shared", "kernels.o", "-o", "kernels.out"])
    return Build(folder, Program(folder, configuration), (folder.path / "kernels.s").read_text())


def build_relocatable(source, configuration, flags):
    """As with -fgpu-rdc: the linker optimises the code again, after the plugin."""
    folder, chip = Folder(), configuration.chip
    (folder.path / "kernels.hip").write_text(source)
    folder.run(["clang", *toolchain.device_flags(chip, configuration.wave_size), "-w", "-fgpu-rdc",
                configuration.level, *flags, "-c", "kernels.hip", "-o", "kernels.bc"])
    link = ["ld.lld", "-shared", f"-plugin-opt=mcpu={chip}", "-plugin-opt=O3",
            "-plugin-opt=-amdgpu-internalize-symbols", "kernels.bc"]
    folder.run([*link, "--no-undefined", "-o", "kernels.out"])
    folder.run([*link, "--lto-emit-asm", "-o", "kernels"])
    assembly = next(path for path in folder.path.iterdir()
                    if path.name in ("kernels", "kernels.lto.s"))
    return Build(folder, Program(folder, configuration), assembly.read_text())


def built_both_ways(source, configuration, build=_build, plugin_flags=()):
    """Use as `for plain, rewritten in built_both_ways(...)`.

    If the body raises, both folders stay, with the source and the commands.
    """
    with_plugin = ["-fpass-plugin=" + os.environ["WAVELOWER_PLUGIN"], *plugin_flags]
    builds = [build(source, configuration, flags) for flags in ([], with_plugin)]
    yield builds
    for each in builds:
        shutil.rmtree(each.folder.path)
