"""The bundled pipe kernels under growing contention, and on a pipe that has wrapped."""

from pathlib import Path

from .description import parse_launch
from .errors import InputError
from .launch import Launch
from .measure import Bench
from .results import BASIC, Report
from .sources import Source

WORK_ITEMS = (256, 2048, 16384)
# These leave bit 31 of the index clear. ROCm 6.4.3 sign-extends it and loses
# packets, so there would be nothing to check our results against.
LAPS = (0, 1, 5_000_000, 10**15)
WRAPPING_ITEMS = 256


def study_pipes(bench: Bench, bundled: Path, chip: str, report: Report) -> None:
    writer, reader = (bench.compile(Source(bundled / f"{name}.cl", BASIC, {}), chip)
                      for name in ("pipe_write", "pipe_read"))
    if not writer.objects or not reader.objects:
        raise InputError(f"the pipe studies do not build: {(writer.errors | reader.errors)}")
    for items in WORK_ITEMS:
        report.contention.setdefault(items, []).extend([
            bench.measure_kernel(writer, "pipe_write", _writing(items, laps=0)),
            bench.measure_kernel(reader, "pipe_read", _reading(items))])
    for laps in LAPS:
        report.wrapping.setdefault(laps, []).append(
            bench.measure_kernel(writer, "pipe_write", _writing(WRAPPING_ITEMS, laps)))


def _writing(items: int, laps: int) -> Launch:
    return parse_launch(f"global {items}", "local 256", f"buffer i32 {items} fill=index",
                        f"pipe i32 {items + 1001} laps={laps}", f"buffer i32 {items} fill=7")


def _reading(items: int) -> Launch:
    return parse_launch(f"global {items}", "local 256",
                        f"pipe i32 {items + 1001} packets={items + 1} fill=index",
                        f"buffer i32 {items} order=any", f"buffer i32 {items} fill=7")
