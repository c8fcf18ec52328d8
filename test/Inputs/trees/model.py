"""Runs a generated kernel in Python, to learn whether a launch has one right result, and which.

Kernels are written a statement to a line, in expressions that mean the same in C and in Python.
So each line is translated by itself, and each work-item becomes a Python generator.
"""
import dataclasses
import re
import types
from typing import Any, Iterator

from reference.grid import Grid, points
from trees import inputs
from trees.kinds import MACROS, UINT, Kind, Undefined
from trees.memory import Array, Bytes, Clock, atomic_add, in_lock_step

DECLARATION = re.compile(r"^(?:\w+ )+\*?(?=\w+ = )")
CHOICE = re.compile(r"= (.*) \? (.*) : (.*)")
SPELLINGS = [(re.compile(pattern), replacement) for pattern, replacement in (
    ("&&", "and"), (r"\|\|", "or"), ("/", "//"), (r"\b((?:ID|SIZE)_[XYZ])\b", r"CONTEXT.\1"),
    (r"\w+\(CONTEXT,", r"yield from \g<0>"), (r"\bPUT\((\w+),", r"PUT('\1', slot,"))]


def _statement(text: str) -> str:
    return CHOICE.sub(r"= (\2) if (\1) else (\3)", DECLARATION.sub("", text))


def _translate(name: str, body: str) -> Iterator[str]:
    yield f"def {name}(CONTEXT, row=0, x=None, y=None):"
    yield " yield from ()"
    # For each open block, the statement that ends it.
    ends: list[str] = []
    for pattern, replacement in SPELLINGS:
        body = pattern.sub(replacement, body)
    for number, line in enumerate(body.splitlines()):
        if line.startswith("}"):
            yield " " * (len(ends) + 1) + ends.pop()
        indent = " " * (len(ends) + 1)
        if loop := re.fullmatch(r"for \((.*); (.*); (.*)\) {", line):
            yield indent + _statement(loop[1])
            yield f"{indent}while {loop[2]}:"
            ends.append(loop[3])
        elif line.endswith("{"):
            yield indent + (line.removeprefix("} ").removesuffix("{") or "if True") + ":"
            ends.append("pass")
        elif line.endswith(("BARRIER;", "LOCK_STEP;")):
            yield f"{indent}yield {line[:-1]!r}, {name!r}, {number}"
        elif line.endswith(";"):
            yield indent + _statement(line[:-1])


@dataclasses.dataclass
class Outcome:
    # The name of each result's type and its value, by slot and index.
    results: dict[tuple[int, int], tuple[str, Any]]
    # The cells that each local array needs.
    lengths: dict[str, int]


class Model:
    def __init__(self, functions: dict[str, str], entry: str, arrays: dict[str, Kind],
                 lock_step_width: int) -> None:
        text = "\n".join(line for each in functions.items() for line in _translate(*each))
        self._code = compile(text, entry, "exec")
        self._entry, self._arrays, self._lock_step_width = entry, arrays, lock_step_width

    def run(self, grid: Grid, data: bytes, stride: int, bound: int) -> Outcome:
        """Raises Undefined if the results could depend on the schedule or the compiler."""
        outcome = Outcome({}, dict.fromkeys(self._arrays, 1))

        def put(type_name: str, slot: int, index: int, value: Any) -> None:
            outcome.results[slot, index] = type_name, value

        names: dict[str, Any] = {name: macro.meaning for name, macro in MACROS.items()}
        names.update(inputs=inputs.unpack(data), stride=stride, bound=bound, PUT=put, BYTES=Bytes,
                     ATOMIC_ADD=atomic_add, IN_LOCK_STEP=in_lock_step)
        exec(self._code, names)
        for number, group in enumerate(grid.work_groups()):
            clock = Clock(self._lock_step_width)
            local = {name: Array(kind, clock) for name, kind in self._arrays.items()}
            notes = Array(UINT, clock)
            names.update(local, notes=notes, GROUP=number)
            sizes = dict(zip(("SIZE_X", "SIZE_Y", "SIZE_Z"), group.shape))
            items = [names[self._entry](types.SimpleNamespace(ID_X=x, ID_Y=y, ID_Z=z, **sizes))
                     for x, y, z in points(group.shape)]
            _run_group(items, clock, {"LOCAL_BARRIER": [*local.values()], "GLOBAL_BARRIER": [notes],
                                      "FULL_BARRIER": [*local.values(), notes]})
            for name, array in local.items():
                outcome.lengths[name] = max(outcome.lengths[name], max(array.cells, default=0) + 1)
        return outcome


def _run_group(items: list[Iterator[tuple]], clock: Clock, fenced: dict[str, list[Array]]) -> None:
    running, returned = list(range(len(items))), set()
    waiting: dict[tuple, list[int]] = {}
    while running:
        clock.round += 1
        stepping = []
        for clock.item in running:
            stop = next(items[clock.item], None)
            if stop is None:
                returned.add(clock.item)
            elif stop[0] == "LOCK_STEP":
                stepping.append(clock.item)
            else:
                waiting.setdefault(stop, []).append(clock.item)
        running = stepping
        if waiting and not running:
            (barrier, *_), running = waiting.popitem()
            if waiting:
                raise Undefined("work-items at different barriers")
            for array in fenced[barrier]:
                array.fence(returned)
