"""Compiles a file and reads the static figures of its kernels."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml  # type: ignore

from .errors import ToolError
from .process import run
from .results import Figures
from .toolchain import LANGUAGES, Build, Language

PADDING = {"s_nop", "s_code_end"}
# From gfx12 on a barrier is a signal and a wait.
BARRIERS = {"s_barrier", "s_barrier_wait"}
CALLS = {"s_swappc_b64", "s_swap_pc_i64"}

Metadata = dict[str, Any]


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
    wave_size: int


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
    is_hip = LANGUAGES[source.suffix] == Language.HIP
    if is_hip:
        build = build.with_rocm()
    compiled, tools = output if is_hip else output.with_suffix(".o"), build.compiler
    remarks = run(*build.command(source, chip, compiled), "-fno-caret-diagnostics",
                  "-Rpass-analysis=kernel-resource-usage").stderr
    try:
        if not is_hip:
            run(tools.linker, "--no-undefined", "-shared", compiled, "-o", output)
    except ToolError as error:
        symbol = undefined_symbol(str(error))
        if build.links_rocm or not symbol:
            raise
        return replace(compile_file(source, chip, build.with_rocm(), output), borrowed=symbol)

    disassembly = run(tools.objdump, "-d", output).stdout
    mnemonics = mnemonics_by_symbol(disassembly)
    occupancy = dict(re.findall(r"Function Name: (\S+)(?:(?!Function Name).)*?"
                                r"Occupancy \[waves/SIMD\]: (\d+)", remarks, re.DOTALL))
    kernels = [_read_kernel(entry, mnemonics, occupancy)
               for entry in _kernel_metadata(tools.readobj, output)]
    return CodeObject(output, build, {kernel.name: kernel for kernel in kernels}, disassembly)


def mnemonics_by_symbol(disassembly: str) -> dict[str, list[str]]:
    parts = re.split(r"^[0-9a-f]+ <(.+)>:$", disassembly, flags=re.MULTILINE)[1:]
    return {symbol: [name for name in re.findall(r"^\t([a-z]\w+)", body, re.MULTILINE)
                     if name not in PADDING]
            for symbol, body in zip(parts[::2], parts[1::2])}


def _kernel_metadata(readobj: Path, code: Path) -> list[Metadata]:
    [file] = json.loads(run(readobj, "--notes", "--elf-output-style=JSON", code).stdout)
    documents = [note["AMDGPU Metadata"] for section in file["NoteSections"]
                 for note in section["NoteSection"]["Notes"] if "AMDGPU Metadata" in note]
    # BaseLoader leaves every scalar a string, so a type named `on` does not become True.
    return [kernel for document in documents
            for kernel in yaml.load(document, yaml.BaseLoader)["amdhsa.kernels"]]


def _read_kernel(entry: Metadata, mnemonics: dict[str, list[str]],
                 occupancy: dict[str, str]) -> Kernel:
    name = entry[".symbol"].removesuffix(".kd")
    code = mnemonics[name]
    figures = Figures(instructions=len(code),
                      vgprs=int(entry[".vgpr_count"]),
                      sgprs=int(entry[".sgpr_count"]),
                      lds_bytes=int(entry[".group_segment_fixed_size"]),
                      scratch_bytes=int(entry[".private_segment_fixed_size"]),
                      barriers=sum(mnemonic in BARRIERS for mnemonic in code),
                      occupancy=int(occupancy[name]) if name in occupancy else None)
    parameters = tuple(
        Parameter(each[".value_kind"], each.get(".type_name", ""), int(each[".size"]))
        for each in entry.get(".args", []) if not each[".value_kind"].startswith("hidden_"))
    return Kernel(name, figures, parameters,
                  tuple(map(int, entry.get(".reqd_workgroup_size", []))),
                  int(entry[".max_flat_workgroup_size"]), not CALLS.isdisjoint(code),
                  int(entry[".wavefront_size"]))
