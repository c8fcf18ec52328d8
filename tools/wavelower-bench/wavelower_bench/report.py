"""Turns a report into tables or JSON."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict

from .results import Report, Row, by_set, in_language, mean_ratio, on_chip, total_ratio
from .table import Table
from .targets import Verdict
from .toolchain import GROUP_CLAIM, OTHER_LLVM, ROCM, WAVELOWER, Language

JSON_VERSION = 1
RATIO_MEASURES = {"instructions": "Instructions", "executed": "Executed",
                  "executed_uncontended": "Uncontended", "compile_ms": "Compile ms"}
RESOURCES = {"vgprs": "VGPRs", "sgprs": "SGPRs", "occupancy": "Occupancy", "lds_bytes": "LDS",
             "scratch_bytes": "Scratch", "barriers": "Barriers"}
PER_WAVE = ("executed", "executed_uncontended", "global_atomics", "lds_round_trips",
            "executed_barriers")
TITLES = RATIO_MEASURES | RESOURCES | {"global_atomics": "Atomics",
                                       "lds_round_trips": "Round trips",
                                       "executed_barriers": "Executed barriers"}


def as_json(report: Report, verdicts: list[Verdict]) -> str:
    means = [{"chip": chip, "set": name} | {key: mean_ratio(rows, key) for key in RATIO_MEASURES}
             for chip in report.chips for name, rows in _sets(report, chip)]
    return json.dumps({"version": JSON_VERSION, **asdict(report), "means": means,
                       "targets": list(map(asdict, verdicts))}, indent=2) + "\n"


def as_tables(report: Report, verdicts: list[Verdict], set_titles: dict[str, str],
              render: Callable[[Table], str]) -> str:
    options = [*report.flags, *(f"-wave-lower-{option}" for option in report.plugin_options)]
    legend = (f"Clang {' '.join([report.clang, *options])}. Pairs are WaveLower/ROCm, and means "
              "are geometric.\nExecuted instructions and global atomics are per wave, on the "
              "simulator.\n")
    if in_language(report.kernels, Language.HIP):
        legend += "For HIP, ROCm means the same clang and libraries without the plugin.\n"
    tables = [_means(report, set_titles), _hand_written(report), _targets(report, verdicts),
              *_kernel_tables(report), *_study_tables(report), _notes(report)]
    return "\n".join([legend, *(render(table) for table in tables if table.rows)])


def _sets(report: Report, chip: str) -> list[tuple[str, list[Row]]]:
    rows = on_chip(report.kernels, chip)
    sets = list(by_set(rows).items())
    return sets + [("all", rows)] if len(sets) > 1 else sets


def _ratio(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}x"


def _figure(row: Row, measure: str, build: str) -> str:
    value = row.per_wave(measure, build) if measure in PER_WAVE else row.get(measure, build)
    if value is None:
        return "-"
    if measure == "compile_ms":  # A time has too much noise for a third digit.
        value = float(f"{value:.2g}")
    is_small_count = value < 100 and measure in ("global_atomics", "lds_round_trips",
                                                 "executed_barriers")
    return f"{round(value, 2):g}" if is_small_count else f"{value:.0f}"


def _cell(row: Row, measure: str, build: str = WAVELOWER, base: str = ROCM) -> str:
    pair = f"{_figure(row, measure, build)}/{_figure(row, measure, base)}"
    ratio = row.ratio(measure, build, base)
    return f"{pair} {_ratio(ratio)}" if ratio and measure in RATIO_MEASURES else pair


def _means(report: Report, set_titles: dict[str, str]) -> Table:
    sets = [(chip, set_titles.get(name, name), rows) for chip in report.chips
            for name, rows in [*_sets(report, chip),
                               ("empty kernel", on_chip(report.empty_kernel, chip))] if rows]
    return Table("Means", ["Chip", "Set", "Kernels", "Instructions", "Executed", "Uncontended",
                           "Compile time"],
                 [[chip, name, str(sum(row.ratio("instructions") is not None for row in rows)),
                   *(_ratio(mean_ratio(rows, measure)) for measure in RATIO_MEASURES)]
                  for chip, name, rows in sets], text_columns=2)


def _hand_written(report: Report) -> Table:
    def worst(rows: list[Row], measure: str) -> float | None:
        return max((ratio for row in rows if (ratio := row.ratio(measure)) is not None),
                   default=None)

    compared = [row for row in report.kernels if row.is_hand_written and row.ratio("executed")]
    return Table("Hand-written collectives",
                 ["Chip", "Set", "Kernels", "Executed", "Worst", "Executed barriers", "Worst"],
                 [[chip, name, str(len(rows)),
                   *map(_ratio, (mean_ratio(rows, "executed"), worst(rows, "executed"),
                                 total_ratio(rows, "executed_barriers"),
                                 worst(rows, "executed_barriers")))]
                  for chip in report.chips
                  for name, rows in by_set(on_chip(compared, chip)).items()], text_columns=2)


def _kernel_tables(report: Report) -> Iterator[Table]:
    for chip in report.chips:
        rows = on_chip(report.kernels, chip)
        measures = [measure for measure in ("instructions", *RESOURCES, *PER_WAVE, "compile_ms")
                    if any(row.get(measure, build) is not None
                           for row in rows for build in row.builds)]
        if not any(row.is_hand_written for row in rows):
            measures = [measure for measure in measures if measure != "executed_barriers"]
        yield Table(f"Each kernel on {chip}",
                    ["Kernel", "Results", *(TITLES[measure] for measure in measures)],
                    [[row.kernel, row.check, *(_cell(row, measure) for measure in measures)]
                     for row in rows], text_columns=2, collapsed=True)


def _study_tables(report: Report) -> Iterator[Table]:
    def per_chip(title: str, label: list[str], lines: list[tuple[list[str], list[Row]]],
                 measures: list[str], build: str = WAVELOWER, base: str = ROCM) -> Table:
        """Each of `lines` is a label and its rows, one for each chip."""
        header = [f"{TITLES[measure]}, {chip}" for chip in report.chips for measure in measures]
        return Table(title, label + header,
                     [text + [_cell(row, measure, build, base)
                              for row in rows for measure in measures]
                      for text, rows in lines if len(rows) == len(report.chips)], collapsed=True)

    def having(build: str) -> list[tuple[list[str], list[Row]]]:
        return _across_chips([row for row in report.kernels if build in row.builds])

    def studied(study: dict[int, list[Row]]) -> list[tuple[list[str], list[Row]]]:
        return sorted((([*name, f"{size:,}"], rows) for size, all_rows in study.items()
                       for name, rows in _across_chips(all_rows)), key=lambda line: line[0][0])

    yield per_chip("Contention", ["Kernel", "Work-items"], studied(report.contention),
                   ["global_atomics", "executed"])
    yield per_chip("A pipe that has wrapped", ["Kernel", "Laps"], studied(report.wrapping),
                   ["executed_uncontended"])
    yield per_chip("WaveLower with/without group-claim", ["Kernel"], having(GROUP_CLAIM),
                   ["instructions", "executed", "global_atomics"], GROUP_CLAIM, WAVELOWER)
    yield per_chip(f"WaveLower with clang {report.other_clang}/{report.clang}", ["Kernel"],
                   having(OTHER_LLVM), ["instructions", "executed"], OTHER_LLVM, WAVELOWER)


def _across_chips(rows: list[Row]) -> list[tuple[list[str], list[Row]]]:
    kernels: dict[tuple[str, str, str], list[Row]] = {}
    for row in rows:
        kernels.setdefault((row.set, row.file, row.kernel), []).append(row)
    return [([same[0].kernel], same) for same in kernels.values()]


def _notes(report: Report) -> Table:
    chips: dict[tuple[str, str], dict[str, None]] = {}
    for row in report.every_row():
        for note in row.notes:
            chips.setdefault((row.kernel, note), {})[row.chip] = None
    return Table("Notes", ["Kernel", "Chips", "Note"],
                 [[kernel, " ".join(where), note] for (kernel, note), where in chips.items()],
                 text_columns=3)


def _targets(report: Report, verdicts: list[Verdict]) -> Table:
    cells: dict[str, dict[str, str]] = {}
    for each in verdicts:
        cells.setdefault(each.target, {})[each.chip] = (
            f"{'met' if each.met else 'missed'}: {each.detail}")
    return Table("Targets", ["Target", *report.chips],
                 [[target, *(by_chip.get(chip, "-") for chip in report.chips)]
                  for target, by_chip in cells.items()], text_columns=1 + len(report.chips))
