"""Compiles a file and reads the static figures of its kernels."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from .errors import ToolError
from .process import run
from .results import Figures
from .toolchain import Build

PADDING = {"s_nop", "s_code_end"}
# From gfx12 on a barrier is a signal and a wait.
BARRIERS = {"s_barrier", "s_barrier_wait"}
CALLS = {"s_swappc_b64", "s_swap_pc_i64"}


@dataclass(frozen=True)
class Parameter:
    kind: str
    type_name: str
    size: int


@dataclass(frozen=True)
class Kernel:
    name: str
    figures: Figures
    parameters: tuple[Parameter, ...]
    required_group: tuple[int, ...]
    largest_group: int
    makes_calls: bool


@dataclass(frozen=True)
class CodeObject:
    path: Path
    build: Build
    kernels: dict[str, Kernel]
    disassembly: str
    # The first function that made a WaveLower build link ROCm's libraries too.
    borrowed: str | None = None


def undefined_symbol(message: str) -> str | None:
    match = re.search(r"undefined (?:\w+ )?symbol: (.*)", message)
    return match[1] if match else None


def compile_file(source: Path, chip: str, build: Build, output: Path) -> CodeObject:
    """Compiles and links. Math is not WaveLower's job, so a file that needs it gets ROCm's."""
    unlinked, tools = output.with_suffix(".o"), build.compiler
    remarks = run(*build.command(source, chip, unlinked), "-fno-caret-diagnostics",
                  "-Rpass-analysis=kernel-resource-usage").stderr
    try:
        run(tools.linker, "--no-undefined", "-shared", unlinked, "-o", output)
    except ToolError as error:
        symbol = undefined_symbol(str(error))
        if build.links_rocm or not symbol:
            raise
        return replace(compile_file(source, chip, build.with_rocm(), output), borrowed=symbol)

    disassembly = run(tools.objdump, "-d", output).stdout
    mnemonics = _mnemonics_by_symbol(disassembly)
    occupancy = dict(re.findall(r"Function Name: (\S+)(?:(?!Function Name).)*?"
                                r"Occupancy \[waves/SIMD\]: (\d+)", remarks, re.DOTALL))
    notes = run(tools.readelf, "--notes", output).stdout
    kernels = [_read_kernel(entry, mnemonics, occupancy) for entry in _list_entries(notes, 2)
               if ".symbol:" in entry]
    return CodeObject(output, build, {kernel.name: kernel for kernel in kernels}, disassembly)


def _mnemonics_by_symbol(disassembly: str) -> dict[str, list[str]]:
    parts = re.split(r"^[0-9a-f]+ <(.+)>:$", disassembly, flags=re.MULTILINE)[1:]
    return {symbol: [name for name in re.findall(r"^\t([a-z]\w+)", body, re.MULTILINE)
                     if name not in PADDING]
            for symbol, body in zip(parts[::2], parts[1::2])}


# The metadata is YAML as LLVM prints it: kernels at one indent, their arguments at another.
def _list_entries(text: str, indent: int) -> list[str]:
    pattern = rf"^ {{{indent}}}- (\..*\n(?: {{{indent + 2}}}.*\n)*)"
    return [" " * (indent + 2) + entry for entry in re.findall(pattern, text, re.MULTILINE)]


def _fields(entry: str, indent: int) -> dict[str, str]:
    pairs = re.findall(rf"^ {{{indent}}}\.(\w+): +(?:!str )?(.+)$", entry, re.MULTILINE)
    return {key: value.strip("'\"") for key, value in pairs}


def _read_kernel(entry: str, mnemonics: dict[str, list[str]], occupancy: dict[str, str]) -> Kernel:
    fields = _fields(entry, 4)
    name = fields["symbol"].removesuffix(".kd")
    code = mnemonics[name]
    figures = Figures(instructions=len(code),
                      vgprs=int(fields["vgpr_count"]),
                      sgprs=int(fields["sgpr_count"]),
                      lds_bytes=int(fields["group_segment_fixed_size"]),
                      scratch_bytes=int(fields["private_segment_fixed_size"]),
                      barriers=sum(mnemonic in BARRIERS for mnemonic in code),
                      occupancy=int(occupancy[name]) if name in occupancy else None)
    arguments = (_fields(argument, 8) for argument in _list_entries(entry, 6))
    parameters = tuple(Parameter(each["value_kind"], each.get("type_name", ""), int(each["size"]))
                       for each in arguments if not each["value_kind"].startswith("hidden_"))
    required = re.search(r"\.reqd_workgroup_size:" + r"\s+- (\d+)" * 3, entry)
    return Kernel(name, figures, parameters, tuple(map(int, required.groups())) if required else (),
                  int(fields["max_flat_workgroup_size"]), not CALLS.isdisjoint(code))
