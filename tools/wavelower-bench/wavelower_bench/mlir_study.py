"""gpu.all_reduce through WaveLower, and by MLIR's own lowering."""

import json
import re
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from .code_object import mnemonics_by_symbol
from .description import parse_launch
from .errors import InputError, ToolError
from .process import run
from .simulation import UNCONTENDED, simulate
from .table import Table
from .toolchain import Tree

ITEMS = 256
REDUCTIONS = (("add", "f32"), ("add", "i32"), ("maximumf", "f32"))
KERNEL = """
gpu.module @kernels {{
  gpu.func @k(%data: memref<{items}x{type}, 1>) kernel
      attributes {{known_block_size = array<i32: {items}, 1, 1>}} {{
    %id = gpu.thread_id x
    %own = memref.load %data[%id] : memref<{items}x{type}, 1>
    %all = gpu.all_reduce {operator} %own uniform {{}} : ({type}) -> {type}
    memref.store %all, %data[%id] : memref<{items}x{type}, 1>
    gpu.return
  }}
}}
"""
# Both builds use our target, because the stock one needs an installation of ROCm.
PIPELINE = """builtin.module(gpu.module({first}
    convert-gpu-to-rocdl{{chipset={chip} use-bare-ptr-memref-call-conv}},
    reconcile-unrealized-casts), wave-attach-target{{chip={chip} O=3}},
    gpu-module-to-binary{{format=bin}})"""


@dataclass(frozen=True)
class Counts:
    """The last two are for one wave, on average."""

    instructions: int
    executed_instructions: float
    executed_barriers: float


@dataclass(frozen=True)
class Comparison:
    chip: str
    reduction: str
    mlir: Counts
    wavelower: Counts
    same_results: bool


def compare_with_mlir(tree: Tree, simulator: Path, chips: list[str],
                      folder: Path) -> list[Comparison]:
    plugin = (tree.prefix / "lib/WaveLowerMLIR.so").absolute()
    if not plugin.is_file():
        raise InputError(f"cannot find the MLIR plugin ({plugin})")
    source, code = folder / "kernel.mlir", folder / "kernel.hsaco"

    def measure(chip: str, first: str, element: str) -> tuple[Counts, bytes]:
        try:
            module = run(tree.llvm_tool("mlir-opt"), source, f"--load-dialect-plugin={plugin}",
                         f"--load-pass-plugin={plugin}",
                         "--pass-pipeline=" + PIPELINE.format(first=first, chip=chip)).stdout
            code.write_bytes(_code_object_in(module))
            # Whole numbers, so that the order of a sum does not show.
            launch = parse_launch(f"global {ITEMS}", f"local {ITEMS}",
                                  f"buffer {element} {ITEMS} fill=index")
            done = simulate(simulator, code, "k", launch, UNCONTENDED)
            listing = run(tree.llvm_tool("llvm-objdump"), "-d", code).stdout
        except ToolError as error:
            raise InputError(f"gpu.all_reduce on {chip}: {error}") from None
        totals = done.statistics
        return Counts(len(mnemonics_by_symbol(listing)["k"]),
                      totals["instructions"] / totals["waves"],
                      totals["barriers"] / totals["waves"]), done.memory[0]

    found = []
    for chip in chips:
        for operator, element in REDUCTIONS:
            source.write_text(KERNEL.format(items=ITEMS, type=element, operator=operator))
            theirs, expected = measure(chip, "", element)
            ours, result = measure(chip, "convert-wave-to-llvm,", element)
            found.append(Comparison(chip, f"{operator} {element}", theirs, ours,
                                    result == expected))
    return found


def _code_object_in(module: str) -> bytes:
    text = module.partition('bin = "')[2].partition('"')[0]
    return re.sub(rb"\\(\\|..)", lambda escape: escape[1] if escape[1] == b"\\"
                  else bytes.fromhex(escape[1].decode()), text.encode())


def show_comparisons(comparisons: list[Comparison], form: str) -> str:
    if form == "json":
        return json.dumps({"version": 1, "mlir": list(map(asdict, comparisons))}, indent=1) + "\n"
    table = Table(f"gpu.all_reduce of {ITEMS} work-items: WaveLower/MLIR",
                  ["Chip", "Reduction", "Instructions", "Executed", "Barriers"],
                  [[each.chip, each.reduction,
                    *(f"{ours:.0f}/{theirs:.0f}"
                      for ours, theirs in zip(astuple(each.wavelower), astuple(each.mlir)))]
                   for each in comparisons], text_columns=2)
    return table.as_markdown() if form == "markdown" else table.as_text()
