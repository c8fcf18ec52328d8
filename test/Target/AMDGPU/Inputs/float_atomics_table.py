"""Prints the table of docs/atomics.md for one LLVM, from the instructions that it emits.

The arguments are a clang command that loads the plugin, with its options, and emits assembly.
"""
import itertools
import re
import subprocess
import sys

CHIPS = ["gfx900", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"]
TYPES = {"half": "f16", "float": "f32", "double": "f64"}
OPERATIONS = ["add", "min", "max"]
COLUMNS = [("local", "default"), ("global", "default"), ("global", "device"), ("generic", "device")]


def source() -> str:
    lines = ["#pragma OPENCL EXTENSION cl_khr_fp16 : enable"]
    for space, name, operation, used in itertools.product(
            dict(COLUMNS), TYPES, OPERATIONS, (True, False)):
        call = f"atomic_fetch_{operation}_explicit(p, x, memory_order_relaxed)"
        lines.append(f"{name if used else 'void'} {space}_{name}_{operation}_{used}"
                     f"({space} atomic_{name} *p, {name} x) {{ {'return' * used} {call}; }}")
    return "\n".join(lines)


def native_functions(chip: str, memory: str) -> set[str]:
    command = [*sys.argv[1:], f"-mcpu={chip}", "-mllvm", f"-wave-lower-memory={memory}",
               "-x", "cl", "-"]
    assembly = subprocess.run(command, input=source(), text=True, stdout=subprocess.PIPE,
                              check=True).stdout
    return {function.split()[0] for function in assembly.split("-- Begin function ")[1:]
            if not re.search("_(cmpswap|cmpst|cmpstore)", function)}


def cell(space: str, native: set[str]) -> str:
    entries = []
    for operations in (["add"], ["min", "max"]):
        types = []
        for name, short in TYPES.items():
            used, unused = (all(f"{space}_{name}_{each}_{form}" in native for each in operations)
                            for form in (True, False))
            if used or unused:
                types.append(short if used else short + "†")
        if types:
            entries.append(f"{'/'.join(operations)} {', '.join(types)}")
    return "; ".join(entries) or "none"


def main() -> None:
    for chip in CHIPS:
        native = {memory: native_functions(chip, memory) for memory in ("default", "device")}
        row = " | ".join([chip, *(cell(space, native[memory]) for space, memory in COLUMNS)])
        sys.stdout.buffer.write(f"| {row} |\n".encode())


if __name__ == "__main__":
    main()
