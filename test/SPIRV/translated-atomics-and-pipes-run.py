# REQUIRES: simulator, llvm-spirv
# RUN: %python %s
"""Atomics and pipes give the host's results under both sets of names that llvm-spirv can write.
A reservation has the type of a private pointer there, and must not be treated as one."""
from harness.configurations import Configuration
from reference.atomics import FETCHES
from reference.types import FLOAT, INT, ULONG
from tables.atomics import Atomic, AtomicKernel, accesses, fetches
from tables.pipes import ENDS, PipeKernel, Step
from translated import check_translated, one_of_each

# The translator aborts on a compare-exchange of floats.
ATOMICS = (one_of_each(fetches(FETCHES, [INT]) + accesses([INT, ULONG]))
           + one_of_each(fetches(("min", "max"), [ULONG]))
           + one_of_each(fetches(("add", "min", "max"), [FLOAT])
                         + accesses([FLOAT], names=("load", "store", "exchange")))
           + [Atomic(f"atomic_{name}", name, INT, "local", c11=False) for name in ("inc", "dec")])
STEPS = [Step(form) for form in ("single", "item", "sub_group", "work_group")]

for names, configuration in (("SPV-IR", Configuration("gfx90a", 64, "-O3")),
                             ("CL2.0", Configuration("gfx1200", 32, "-O0"))):
    check_translated([AtomicKernel(ATOMICS)] + [PipeKernel(end, STEPS) for end in ENDS],
                     configuration, names)
