# REQUIRES: simulator
# RUN: %python %s
"""atomic_* and atom_*. Signedness is only in the mangled name, and all return the old value."""
from harness.configurations import ALL_LANGUAGES, deal
from reference.atomics import FETCHES
from reference.types import FLOAT, INT, UINT, WIDE_INTEGERS
from tables.atomics import Atomic, AtomicKernel
from tables.run import check_kernels

OPERATIONS = {name: name for name in FETCHES + ("inc", "dec")} | {
    "xchg": "exchange", "cmpxchg": "compare_exchange"}
SPACES = ("global", "local")
CASES = [Atomic(f"{prefix}_{name}", operation, kind, space, c11=False)
         for prefix, kinds in (("atomic", (INT, UINT)), ("atom", WIDE_INTEGERS))
         for name, operation in OPERATIONS.items() for kind in kinds for space in SPACES]
CASES += [Atomic("atomic_xchg", "exchange", FLOAT, space, c11=False) for space in SPACES]

for configuration, share in deal(CASES, ALL_LANGUAGES, optimised_copies=1):
    check_kernels([AtomicKernel(share)], configuration)
