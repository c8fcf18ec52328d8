"""Finds the tools, and says how each build of a kernel is compiled."""

import configparser
import re
import shutil
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from .errors import InputError, ToolError
from .process import run

HOME = Path("share/wavelower/bench")
OPENCL_FLAGS = ("-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-O3")
# HIP's headers come from the ordinary include path, so they need no installation of ROCm.
HIP_FLAGS = ("-x", "hip", "--offload-device-only", "--no-gpu-bundle-output", "-O3", "-nogpuinc",
             "-include", "__clang_hip_runtime_wrapper.h", "-D__HIP_PLATFORM_AMD__")
# It has the fence of Debian's __syncthreads, which ROCm 6's libraries have dropped.
DEBIAN_HIP_LIBRARY = "lib/*/amdgcn/bitcode/hip.bc"

# The names of the builds. Every other build is checked against the first.
ROCM = "rocm"
WAVELOWER = "wavelower"
GROUP_CLAIM = "group_claim"
OTHER_LLVM = "other_llvm"


class Language(StrEnum):
    OPENCL = "opencl"
    HIP = "hip"


LANGUAGES = {".cl": Language.OPENCL, ".hip": Language.HIP}


def _find_program(what: str, option: str, *candidates: str | Path) -> Path:
    for candidate in candidates:
        if found := shutil.which(candidate):
            return Path(found).absolute()
    raise InputError(f"cannot find {what} ({candidates[0]}){option and '; name it with ' + option}")


@dataclass(frozen=True)
class Tree:
    """A build tree or an installation of WaveLower."""

    prefix: Path

    @property
    def kernels(self) -> Path:
        return (self.prefix / HOME / "kernels").resolve()

    @property
    def hip_kernels(self) -> Path:
        return (self.prefix / HOME / "hip-kernels").resolve()

    @property
    def hand_written_kernels(self) -> Path:
        return (self.prefix / HOME / "hand-written-kernels").resolve()

    def clang(self, chosen: str | None = None) -> Path:
        candidates = [chosen] if chosen else [f"{self._setting('llvm_bin')}/clang",
                                              f"clang-{self._setting('llvm_major')}"]
        return _find_program("clang", "--clang", *candidates)

    def llvm_tool(self, name: str) -> Path:
        return _find_program(name, "", f"{self._setting('llvm_bin')}/{name}")

    def simulator(self, chosen: str | None = None) -> Path:
        candidates = [chosen] if chosen else [f"{self.prefix}/bin/wavelower-sim",
                                              self._setting("simulator"), "wavelower-sim"]
        return _find_program("the simulator", "--simulator", *candidates)

    def plugin(self, chosen: Path | None = None) -> Path:
        plugin = chosen or self.prefix / "lib/WaveLower.so"
        if not plugin.is_file():
            raise InputError(f"cannot find the plugin ({plugin})")
        return plugin.absolute()

    def _setting(self, name: str) -> str:
        settings = configparser.ConfigParser(interpolation=None)
        if not settings.read(self.prefix / HOME / "tools.ini", encoding="utf-8"):
            raise InputError(f"{self.prefix} is not a build or an installation of WaveLower")
        return settings["tools"][name]


def find_rocm_libraries(path: Path) -> Path:
    """The folder of ockl.bc, given that folder or the root of ROCm."""
    for folder in (path, path / "amdgcn/bitcode", path / "lib/amdgcn/bitcode"):
        if (folder / "ockl.bc").is_file():
            return folder.absolute()
    raise InputError(f"no ROCm device libraries in {path}: there is no ockl.bc")


@dataclass(frozen=True)
class Compiler:
    """A clang, and the tools of its LLVM."""

    clang: Path
    version: str
    linker: Path
    objdump: Path
    readobj: Path

    @staticmethod
    def at(clang: Path) -> "Compiler":
        try:
            version = re.search(r"clang version ((\d+)[\d.]*)", run(clang, "--version").stdout)
        except ToolError:
            version = None
        if not version:
            raise InputError(f"{clang} is not clang")
        tools = (_find_program(name, "", clang.resolve().with_name(name),
                               f"{name}-{version[2]}", name)
                 for name in ("ld.lld", "llvm-objdump", "llvm-readobj"))
        return Compiler(clang, version[1], *tools)


@dataclass(frozen=True)
class Build:
    """One way to compile a kernel."""

    name: str
    compiler: Compiler
    rocm: Path
    flags: tuple[str, ...]
    plugin: Path | None = None
    plugin_options: tuple[str, ...] = ()
    links_rocm: bool = False

    def with_rocm(self) -> "Build":
        return replace(self, links_rocm=True)

    def command(self, source: Path, chip: str, output: Path) -> list[str | Path]:
        """The `clang -c` that is counted and timed. For HIP it links too."""
        is_hip = LANGUAGES[source.suffix] == Language.HIP
        command: list[str | Path] = [self.compiler.clang]
        command += self._hip_flags(chip) if is_hip else [*OPENCL_FLAGS, f"-mcpu={chip}"]
        command.append(f"--rocm-device-lib-path={self.rocm}" if self.links_rocm else "-nogpulib")
        if self.plugin:
            command.append(f"-fpass-plugin={self.plugin}")
        if self.plugin_options:
            # Clang 19 reads -mllvm before it loads a pass plugin.
            command.append(f"-fplugin={self.plugin}")
        for option in self.plugin_options:
            # A plain -mllvm would reach HIP's linker too, which has no such option.
            command += ["-Xclang", "-mllvm", "-Xclang", f"-wave-lower-{option}"]
        return [*command, *self.flags, "-c", source, "-o", output]

    def _hip_flags(self, chip: str) -> list[str]:
        is_wave32 = re.match(r"gfx1\d", chip) and "-mwavefrontsize64" not in self.flags
        # Older headers read this macro, which clang 22 no longer defines.
        flags = [*HIP_FLAGS, f"--offload-arch={chip}", "-U__AMDGCN_WAVEFRONT_SIZE",
                 f"-D__AMDGCN_WAVEFRONT_SIZE={32 if is_wave32 else 64}"]
        # The clang of conda-forge does not look there.
        flags += ["-idirafter", "/usr/include"]
        for library in Path("/usr").glob(DEBIAN_HIP_LIBRARY):
            flags += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)]
        return flags
