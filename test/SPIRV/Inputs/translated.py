"""Checks the execution tests' kernels after a trip through a .spv file."""
import os
import re
import shutil
import subprocess

from harness.checks import require
from harness.compiler import EXTENSIONS_HEADER, PRELUDE
from harness.configurations import seeded
from harness.programs import Folder, Program
from harness.targets import TARGET
from tables.run import source_of

SOURCE_FLAGS = ["-cl-std=CL2.0", "-target", "spir64", "-O1", "-Xclang", "-disable-llvm-passes",
                "-w", "-include", str(EXTENSIONS_HEADER), "-emit-llvm", "-c"]


def one_of_each(cases):
    """One case for each builtin's name, of a type that the seed picks."""
    shuffled = seeded("one of each").sample(cases, len(cases))
    return list({case.name: case for case in shuffled}.values())


def _retarget(folder, configuration):
    """Not with Folder.run, because opt warns that it has no back end for spir64."""
    options = f"chip={configuration.chip}" + ";wave64" * (configuration.wave_size == 64)
    subprocess.run(["opt", "-load-pass-plugin", os.environ["WAVELOWER_PLUGIN"],
                    f"-passes=wave-lower-retarget<{options}>", "-S", "spir.bc", "-o", "amdgpu.ll"],
                   cwd=folder.path, check=True)


def check_translated(kernels, configuration, names="SPV-IR"):
    """`names` is llvm-spirv's target environment."""
    folder = Folder()
    print(folder.path, configuration, flush=True)
    (folder.path / "kernels.cl").write_text(PRELUDE + source_of(kernels, configuration))
    folder.run(["clang-14", *SOURCE_FLAGS, "kernels.cl", "-o", "kernels.bc"])
    folder.run(["llvm-spirv-15", "--spirv-ext=+all", "kernels.bc", "-o", "kernels.spv"])
    folder.run(["llvm-spirv-15", "-r", f"--spirv-target-env={names}", "kernels.spv",
                "-o", "spir.bc"])
    _retarget(folder, configuration)
    # The translator passes a builtin that it does not know through under OpenCL's name.
    declared = re.findall(r"^declare .*?@(_\w+)", (folder.path / "amdgpu.ll").read_text(), re.M)
    strays = [each for each in declared if ("__spirv_" in each) != (names == "SPV-IR")]
    require(declared and not strays, f"not the names of {names}: {strays}")
    folder.run(["clang", *TARGET.compile_flags(configuration), configuration.level, "-nogpulib",
                f"-fpass-plugin={os.environ['WAVELOWER_PLUGIN']}", "amdgpu.ll",
                "-o", "kernels.out"])
    program = Program(folder, configuration)
    for kernel in kernels:
        kernel.check(program)
    shutil.rmtree(folder.path)
