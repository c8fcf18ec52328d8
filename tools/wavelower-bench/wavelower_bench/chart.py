"""Draws each kernel's counts, relative to ROCm's, as an SVG bar chart."""

import itertools
from collections.abc import Iterator
from html import escape

from .results import Report, Row, by_set, mean_ratio, on_chip

PANELS = {"instructions": "Instructions in the kernel",
          "executed": "Executed, waves contending",
          "executed_uncontended": "Executed, no contention"}
# Mid tones on no background, which read on a light page and on a dark one.
INK = "#768390"
COLOURS = ("#2f81f7", "#d97706", "#2da44e", "#bf5bd9")
LABEL_WIDTH, PANEL_WIDTH, ROCM_WIDTH = 190, 230, 160
# A longer bar is cut off; its label still gives the ratio.
LONGEST_BAR = 1.15
TOP, BAR_HEIGHT, LINE_GAP, SET_GAP = 76, 9, 6, 12


def draw_chart(report: Report, set_titles: dict[str, str]) -> str:
    panels = [measure for measure in PANELS if mean_ratio(report.kernels, measure)]
    width = LABEL_WIDTH + PANEL_WIDTH * max(len(panels), 2)
    line_height = max(BAR_HEIGHT * len(report.chips), 12) + LINE_GAP
    shapes, y = list(_heading(report)), TOP
    for name, rows in by_set(report.kernels).items():
        kernels = dict.fromkeys((row.file, row.kernel) for row in rows)
        lines = [(kernel, [row for row in rows if (row.file, row.kernel) == (file, kernel)], "")
                 for file, kernel in kernels]
        mean = (f"{set_titles.get(name, name)}: geometric mean", rows, "bold")
        for label, members, style in [*lines, mean]:
            shapes.append(_text(LABEL_WIDTH - 8, y + (line_height - LINE_GAP) / 2 + 4, label,
                                f"end {style}"))
            for index, measure in enumerate(panels):
                shapes += _bars(report, members, measure, _panel_left(index), y, style)
            y += line_height
        y += SET_GAP
    axes = [shape for index, measure in enumerate(panels)
            for shape in _axes(PANELS[measure], _panel_left(index), y - SET_GAP)]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + 8}" '
        f'viewBox="0 0 {width} {y + 8}" role="img" font-family="sans-serif" font-size="12">',
        "<title>WaveLower's instruction counts relative to ROCm's</title>",
        f"<style>text{{fill:{INK}}} .bold{{font-weight:bold}} .end{{text-anchor:end}} "
        ".middle{text-anchor:middle} .small{font-size:9px} .title{font-size:15px}</style>",
        *axes, *shapes, "</svg>\n"])


def _panel_left(index: int) -> int:
    return LABEL_WIDTH + index * PANEL_WIDTH


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" class="{style.strip()}">{escape(text)}</text>'


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def _heading(report: Report) -> Iterator[str]:
    yield _text(8, 18, "WaveLower relative to the ROCm device libraries (shorter is better)",
                "bold title")
    x = 8
    for chip, colour in zip(report.chips, itertools.cycle(COLOURS)):
        yield _rectangle(x, 29, 10, 10, colour)
        yield _text(x + 14, 38, chip)
        x += 28 + 7 * len(chip)
    yield _text(x, 38, f"Clang {report.clang}. Counts from the compiler and a simulator, "
                "not times on hardware.")


def _axes(title: str, left: int, bottom: int) -> Iterator[str]:
    yield _text(left, TOP - 12, title, "bold")
    for ratio, label, opacity in ((0, "0", 0.6), (0.5, "0.5", 0.25), (1, "ROCm = 1", 0.6)):
        x = left + ratio * ROCM_WIDTH
        yield f'<path d="M{x:g} {TOP - 4}V{bottom}" stroke="{INK}" opacity="{opacity}"/>'
        yield _text(x, bottom + 14, label, "middle")


def _bars(report: Report, rows: list[Row], measure: str, left: int, top: int,
          style: str) -> Iterator[str]:
    for index, (chip, colour) in enumerate(zip(report.chips, itertools.cycle(COLOURS))):
        if ratio := mean_ratio(on_chip(rows, chip), measure):
            y, length = top + index * BAR_HEIGHT, round(min(ratio, LONGEST_BAR) * ROCM_WIDTH, 1)
            yield _rectangle(left, y, length, BAR_HEIGHT - 1, colour)
            yield _text(left + length + 3, y + BAR_HEIGHT - 1.5, f"{ratio:.2f}", f"small {style}")
