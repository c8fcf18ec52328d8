"""The steps of one benchmark run."""

import shutil
import signal
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .chart import draw_chart
from .errors import InputError
from .files import page_with, require_writable, write_whole
from .measure import Bench, Unit
from .mlir_study import compare_with_mlir, show_comparisons
from .options import parse_options
from .pipe_studies import study_pipes
from .progress import Progress
from .report import as_json, as_tables
from .results import Report
from .sources import Source, collect_sources, title_sets
from .table import Table
from .targets import Verdict, judge_targets
from .timing import time_compiles
from .toolchain import (GROUP_CLAIM, OTHER_LLVM, ROCM, WAVELOWER, Build, Compiler, Language, Tree,
                        find_rocm_libraries)

WRONG_RESULTS, BAD_INPUT, MISSED_TARGET = 1, 2, 3
EMPTY_FILES = {
    Language.OPENCL: ("empty.cl", "kernel void empty_kernel(void) {}\n"),
    Language.HIP: ("empty.hip", '#include <hip/hip_runtime.h>\n'
                   'extern "C" __global__ void empty_kernel() {}\n'),
}


def main(prefix: Path, arguments: list[str]) -> int:
    options = parse_options(arguments)
    try:
        return (_study_mlir if options.mlir else _benchmark)(Tree(prefix), options)
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except InputError as error:
        _complain(str(error))
    except OSError as error:
        _complain(f"{error.filename or 'output'}: {error.strerror}")
    return BAD_INPUT


def _complain(message: str) -> None:
    print(f"wavelower-bench: error: {message}", file=sys.stderr)


def _study_mlir(tree: Tree, options: Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="wavelower-bench-") as folder:
        found = compare_with_mlir(tree, tree.simulator(options.simulator), options.chips,
                                  Path(folder))
    _emit(show_comparisons(found, options.format), options.output)
    wrong = [each for each in found if not each.same_results]
    for each in wrong:
        _complain(f"{each.reduction} on {each.chip}: the results differ")
    return WRONG_RESULTS if wrong else 0


def _benchmark(tree: Tree, options: Namespace) -> int:
    for path in (options.output, options.chart, options.page):
        if path:
            require_writable(path)
    if options.page:
        page_with(options.page, "")
    paths = (options.paths + [tree.hip_kernels] * options.hip
             + [tree.hand_written_kernels] * options.hand_written)
    sources = collect_sources(paths or [tree.kernels], tree)
    simulator = None if options.static else tree.simulator(options.simulator)
    builds = _builds(tree, options)
    if options.save_isa:
        options.save_isa.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory(prefix="wavelower-bench-") as folder:
        builds = [_with_own_plugin(build, Path(folder)) for build in builds]
        report = _measure(Bench(builds, simulator, Path(folder)), sources, tree, options)
    verdicts = judge_targets(report)
    _write(report, verdicts, title_sets(sources, tree.kernels), options)

    wrong = [row for row in report.every_row() if row.is_wrong]
    for row in wrong:
        _complain(f"{row.kernel} on {row.chip}: {'; '.join(row.notes)}")
    if wrong:
        return WRONG_RESULTS
    missed = [verdict for verdict in verdicts if options.require_targets and not verdict.met]
    for verdict in missed:
        _complain(f"missed on {verdict.chip}: {verdict.target}; measured {verdict.detail}")
    return MISSED_TARGET if missed else 0


def _builds(tree: Tree, options: Namespace) -> list[Build]:
    rocm = Build(ROCM, Compiler.at(tree.clang(options.clang)), find_rocm_libraries(options.rocm),
                 tuple(options.flags))
    ours = replace(rocm, name=WAVELOWER, plugin=tree.plugin(options.plugin),
                   plugin_options=tuple(options.plugin_options))
    builds = [rocm.with_rocm(), ours]
    if options.pipe_studies and "group-claim" not in ours.plugin_options:
        builds.append(replace(ours, name=GROUP_CLAIM,
                              plugin_options=(*ours.plugin_options, "group-claim")))
    if options.other_build:
        other = Tree(options.other_build)
        builds.append(replace(ours, name=OTHER_LLVM, compiler=Compiler.at(other.clang()),
                              plugin=other.plugin()))
    return builds


def _with_own_plugin(build: Build, folder: Path) -> Build:
    """A run takes minutes. A rebuild meanwhile must not change what it measures."""
    if not build.plugin:
        return build
    return replace(build, plugin=Path(shutil.copy(build.plugin, folder / f"{build.name}.so")))


def _measure(bench: Bench, sources: list[Source], tree: Tree, options: Namespace) -> Report:
    versions = {build.name: build.compiler.version for build in bench.builds}
    report = Report(versions[WAVELOWER], options.flags, options.plugin_options, options.chips,
                    versions.get(OTHER_LLVM))
    empty = [_build_empty_kernel(bench, chip, language) for chip in options.chips
             for language in dict.fromkeys(source.language for source in sources)]
    jobs = [(source, chip) for chip in options.chips for source in sources]
    studied_chips = options.chips if options.pipe_studies else []
    timed = len(jobs) + len(empty) if options.timing_runs else 0
    progress = Progress(len(jobs) + len(studied_chips) + timed, options.quiet)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        units = []
        for unit in pool.map(lambda job: bench.measure(*job), jobs):
            progress.step(f"{unit.source.path.name} on {unit.chip}")
            units.append(unit)
            report.kernels += unit.rows
        if not report.kernels:
            raise InputError("the files define no kernel")
        for chip in studied_chips:
            progress.step(f"pipe studies on {chip}")
            study_pipes(bench, tree.kernels, chip, report)
        if options.timing_runs:
            for unit in units + empty:
                progress.step(f"timing {unit.source.path.name} on {unit.chip}")
                time_compiles(unit, options.timing_runs)
            report.empty_kernel = [row for unit in empty for row in unit.rows]
    finally:
        pool.shutdown(cancel_futures=True)
        progress.clear()
    if options.save_isa:
        _save_isa(units, options.save_isa)
    return report


def _build_empty_kernel(bench: Bench, chip: str, language: Language) -> Unit:
    """Gives the floor of the compile time, and tells a bad chip or flag from a bad kernel."""
    name, text = EMPTY_FILES[language]
    path = bench.folder / name
    path.write_text(text)
    unit = bench.compile(Source(path, "", {}), chip)
    for build, error in unit.errors.items():
        raise InputError(f"{build} cannot build an empty kernel for {chip}: {error}")
    unit.rows = [unit.static_row(name) for name in unit.kernels]
    return unit


def _save_isa(units: list[Unit], folder: Path) -> None:
    for unit in units:
        (folder / unit.source.set).mkdir(parents=True, exist_ok=True)
        for build, code in unit.objects.items():
            name = f"{unit.source.path.stem}.{unit.chip}.{build}.s"
            write_whole(folder / unit.source.set / name, code.disassembly)


def _write(report: Report, verdicts: list[Verdict], set_titles: dict[str, str],
           options: Namespace) -> None:
    text = {"json": as_json(report, verdicts),
            "markdown": as_tables(report, verdicts, set_titles, Table.as_markdown),
            "table": as_tables(report, verdicts, set_titles, Table.as_text)}[options.format]
    # The figures of wrong code are not for publishing.
    if not any(row.is_wrong for row in report.every_row()):
        if options.chart:
            write_whole(options.chart, draw_chart(report, set_titles))
        if options.page:
            # A page gives the figures alone, with no verdicts on them.
            figures = as_tables(report, [], set_titles, Table.as_markdown)
            write_whole(options.page, page_with(options.page, figures))
    _emit(text, options.output)


def _emit(text: str, output: Path | None) -> None:
    if output:
        write_whole(output, text)
    else:
        print(text, end="", flush=True)
