"""Prints a module that calls functions whose names only resemble those of builtins."""
import sys

WHOLE = [
    "_Z10atomic_addPU3AS1Vii",
    "_Z25atomic_fetch_add_explicitPU3AS1VU7_Atomicii12memory_order",
    "_Z30atomic_compare_exchange_strongPU3AS0VU7_AtomiciPU3AS0ii",
    "_Z19sub_group_broadcastDv16_fj",
    "_Z20work_group_broadcastDhm",
    "__work_group_reserve_write_pipe",
]

NAMES = {
    "truncated": {name[:length] for name in WHOLE for length in range(1, len(name))},
    "enormous": {
        *(f"_Z10atomic_add{level * depth}ii"
          for level in ("P", "PV", "Dv2_", "U3AS1", "F", "A1_", "1aI", "DTng")
          for depth in (60, 240, 100_000)),
        "_Z10atomic_addPU3AS1Vi" + "i" * 1_000_000,
        "_Z10atomic_addPU3AS1ViS999999999999999999999_",
        "_Z19sub_group_broadcastDv4294967298_fj",
        "_Z18446744073709551626atomic_addPU3AS1Vii",
        "_Z4294967306atomic_addPU3AS1Vii",
        "_Z10atomic_addPU99999999999999999999AS1Vii",
        "__read_pipe_2_" + "1" * 1000,
    },
}

names = sorted(NAMES[sys.argv[1]])
print("define void @caller() {", *(f'  call void @"{name}"()' for name in names), "  ret void\n}",
      *(f'declare void @"{name}"()' for name in names), sep="\n")
