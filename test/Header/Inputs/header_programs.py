"""Compiles kernels that use wavelower/device.hpp: as HIP for AMDGPU, as CUDA for NVPTX."""
import hashlib
import os
import pathlib
import shutil

from harness.compiler import CACHE, ONLY_FILL_CACHE
from harness.configurations import Configuration
from harness.programs import Folder, Program
from harness.targets import TARGET, Nvptx
from hip import toolchain
from reference.grid import Grid

IS_CUDA = isinstance(TARGET, Nvptx)
INCLUDE = pathlib.Path(__file__).parents[3] / "include"

PRELUDE = """\
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#include <wavelower/device.hpp>
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;
#define KERNEL extern "C" __global__ void
#define TID (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))
#define SLOT (blockIdx.x * blockDim.x * blockDim.y * blockDim.z + TID)
"""

if IS_CUDA:
    CONFIGURATIONS = [Configuration("sm_75", 32), Configuration("sm_90", 32),
                      Configuration("sm_80", 32, "-O0")]
else:
    CONFIGURATIONS = [Configuration("gfx90a", 64), Configuration("gfx1100", 32),
                      Configuration("gfx1200", 64, "-O2"), Configuration("gfx1030", 32, "-O0")]


def two_blocks(*block):
    return Grid((2 * block[0], *block[1:]), block)


GRIDS = [two_blocks(32), two_blocks(100), two_blocks(16, 16), two_blocks(1024), two_blocks(7, 5, 2)]


def _flags(configuration):
    if IS_CUDA:
        return ["-x", "cuda", f"--offload-arch={configuration.chip}", "--offload-device-only", "-S",
                "-Wno-unknown-cuda-version"]
    return toolchain.device_flags(configuration.chip, configuration.wave_size)


def compiled(source, configuration):
    """As harness.programs.compiled, and with the same cache."""
    folder = Folder()
    print(folder.path, configuration, flush=True)
    (folder.path / "kernels.cpp").write_text(PRELUDE + source)
    key = hashlib.sha256(f"{configuration}{PRELUDE}{source}".encode()).hexdigest()
    cached, output = CACHE and pathlib.Path(CACHE, key), folder.path / "kernels.out"
    if cached and cached.exists() and not ONLY_FILL_CACHE:
        shutil.copyfile(cached, output)
    else:
        folder.run(["clang", *_flags(configuration), "-std=c++17", "-w", configuration.level,
                    f"-I{INCLUDE}", "-fpass-plugin=" + os.environ["WAVELOWER_PLUGIN"],
                    "kernels.cpp", "-o", output.name])
        if cached:
            cached.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(output, cached)
    if not ONLY_FILL_CACHE:
        yield Program(folder, configuration)
    shutil.rmtree(folder.path)
