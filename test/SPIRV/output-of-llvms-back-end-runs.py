# REQUIRES: simulator, llvm-spirv, llvm-22
# RUN: %python %s
# RUN: %if later-llvm-spirv %{ env PATH=%later_path %python %s %}
"""The driver takes the SPIR-V that clang writes itself, unoptimised and optimised, and the kernels
give the host's results."""
import shutil

from harness.compiler import EXTENSIONS_HEADER, PRELUDE
from harness.configurations import Configuration
from harness.programs import Folder, Program
from harness.shapes import RAGGED
from reference import ballots, moves, reductions
from reference.types import INT, UINT
from tables.atomics import Atomic, AtomicKernel
from tables.collectives import CollectiveKernel
from tables.pipes import PipeKernel, Step
from tables.run import source_of
from translated import one_of_each

CORE_FOLDS = [each for each in reductions.WORK_GROUP_FOLDS
              if each.name.endswith(("add", "min", "max"))]
COLLECTIVES = (one_of_each(CORE_FOLDS + reductions.SUB_GROUP_FOLDS + moves.FIRST_BROADCASTS)
               + reductions.WORK_GROUP_VOTES + [ballots.BALLOT, ballots.ELECT])
# That back end stops at a memory scope that is not a constant.
ATOMICS = [Atomic(f"atomic_{name}", name, kind, space, c11=False) for space in ("global", "local")
           for name, kind in (("add", INT), ("sub", UINT), ("and", UINT), ("xor", INT))]

for level, configuration in (("-O0", Configuration("gfx90a", 64)),
                             ("-O2", Configuration("gfx1100", 32).requiring(16))):
    kernels = [CollectiveKernel(COLLECTIVES, RAGGED),
               AtomicKernel(ATOMICS),
               PipeKernel("write", [Step("single"), Step("work_group")])]
    folder = Folder()
    print(folder.path, level, flush=True)
    (folder.path / "kernels.cl").write_text(PRELUDE + source_of(kernels, configuration))
    size = f"__attribute__((intel_reqd_sub_group_size({configuration.wave_size})))"
    folder.run(["clang", "--target=spirv64", "-cl-std=CL2.0", level, "-w",
                f"-Dkernel=kernel {size}",
                "-include", str(EXTENSIONS_HEADER), "-c", "kernels.cl", "-o", "kernels.spv"])
    folder.run(["wavelower-cc", f"-mcpu={configuration.chip}", "kernels.spv", "-o", "kernels.out"])
    for kernel in kernels:
        kernel.check(Program(folder, configuration))
    shutil.rmtree(folder.path)
