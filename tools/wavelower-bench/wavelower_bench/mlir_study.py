"""gpu.all_reduce through WaveLower, and by MLIR's own lowering."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from .description import parse_launch
from .errors import InputError, ToolError
from .process import run
from .simulation import UNCONTENDED, Run, simulate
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
class Comparison:
    """The counts are of what one wave executes, on average."""

    chip: str
    reduction: str
    mlir_instructions: float
    wavelower_instructions: float
    mlir_barriers: float
    wavelower_barriers: float
    same_results: bool


def compare_with_mlir(tree: Tree, simulator: Path, chips: list[str],
                      folder: Path) -> list[Comparison]:
    plugin = (tree.prefix / "lib/WaveLowerMLIR.so").absolute()
    if not plugin.is_file():
        raise InputError(f"cannot find the MLIR plugin ({plugin})")
    source, code = folder / "kernel.mlir", folder / "kernel.hsaco"

    def measure(chip: str, first: str, element: str) -> Run:
        try:
            module = run(tree.mlir_opt(), source, f"--load-dialect-plugin={plugin}",
                         f"--load-pass-plugin={plugin}",
                         "--pass-pipeline=" + PIPELINE.format(first=first, chip=chip)).stdout
            code.write_bytes(_code_object_in(module))
            # Whole numbers, so that the order of a sum does not show.
            launch = parse_launch(f"global {ITEMS}", f"local {ITEMS}",
                                  f"buffer {element} {ITEMS} fill=index")
            return simulate(simulator, code, "k", launch, UNCONTENDED)
        except ToolError as error:
            raise InputError(f"gpu.all_reduce on {chip}: {error}") from None

    found = []
    for chip in chips:
        for operator, element in REDUCTIONS:
            source.write_text(KERNEL.format(items=ITEMS, type=element, operator=operator))
            runs = [measure(chip, first, element) for first in ("", "convert-wave-to-llvm,")]
            instructions, barriers = ([each.statistics[count] / each.statistics["waves"]
                                       for each in runs] for count in ("instructions", "barriers"))
            found.append(Comparison(chip, f"{operator} {element}", instructions[0], instructions[1],
                                    barriers[0], barriers[1], runs[0].memory == runs[1].memory))
    return found


def _code_object_in(module: str) -> bytes:
    text = module.partition('bin = "')[2].partition('"')[0]
    return re.sub(rb"\\(\\|..)", lambda escape: escape[1] if escape[1] == b"\\"
                  else bytes.fromhex(escape[1].decode()), text.encode())


def show_comparisons(comparisons: list[Comparison], form: str) -> str:
    if form == "json":
        return json.dumps({"version": 1, "mlir": list(map(asdict, comparisons))}, indent=1) + "\n"
    table = Table(f"gpu.all_reduce of {ITEMS} work-items, executed by each wave",
                  ["Chip", "Reduction", "MLIR", "WaveLower", "MLIR's barriers", "WaveLower's"],
                  [[each.chip, each.reduction,
                    *(f"{count:.0f}" for count in (
                        each.mlir_instructions, each.wavelower_instructions, each.mlir_barriers,
                        each.wavelower_barriers))] for each in comparisons], text_columns=2)
    return table.as_markdown() if form == "markdown" else table.as_text()
