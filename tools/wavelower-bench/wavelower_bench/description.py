"""Reads launch descriptions. docs/benchmark.md has their syntax."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .errors import InputError
from .launch import ONE_WAVE, Immediate, Launch, Memory, make_pipe
from .records import Record, parse_number

# The key of a description that names no kernel.
ANY_KERNEL = ""
LARGEST_BUFFER = 1 << 28
BUFFER_OPTIONS = {"fill": "0", "order": "fixed", "tolerance": "0", "ignore": ""}
PIPE_OPTIONS = BUFFER_OPTIONS | {"order": "any", "packets": "0", "laps": "0"}
USAGE = {"kernel": "NAME", "global": "X[,Y[,Z]]", "local": "X[,Y[,Z]]", "barriers": "COUNT",
         "value": "TYPE V[,V...]", "lds": "BYTES", "buffer": "RECORD COUNT [OPTION=VALUE...]",
         "pipe": "RECORD CAPACITY [OPTION=VALUE...]"}


def read_launches(source: Path) -> dict[str, Launch]:
    """The launches of a file's kernels, from NAME.launch or else from its comments."""
    side_file = source.with_suffix(".launch")
    if side_file.exists():
        return parse_launches(enumerate(_read_lines(side_file), 1), str(side_file))
    comments = ((number, match[1]) for number, line in enumerate(_read_lines(source), 1)
                if (match := re.match(r"\s*//\s*bench:(.*)", line)))
    return parse_launches(comments, str(source))


def parse_launch(*lines: str) -> Launch:
    """A launch that the benchmark describes for itself."""
    return parse_launches(enumerate(lines, 1), "launch")[ANY_KERNEL]


def parse_launches(lines: Iterable[tuple[int, str]], origin: str) -> dict[str, Launch]:
    drafts: dict[str, _Draft] = {}
    kernel = ANY_KERNEL
    for number, line in lines:
        try:
            match line.partition("#")[0].split():
                case []:
                    pass
                case ["kernel", kernel]:
                    if kernel in drafts:
                        raise ValueError(f"kernel {kernel} is described twice")
                    drafts[kernel] = _Draft(number)
                case words:
                    drafts.setdefault(kernel, _Draft(number)).add(words)
        except ValueError as error:
            raise InputError(f"{origin}:{number}: {error}") from None
    for draft in drafts.values():
        if not draft.grid or len(draft.grid) != len(draft.group):
            raise InputError(f"{origin}:{draft.line}: a launch needs 'global' and 'local', "
                             "with the same number of dimensions")
    return {name: Launch(draft.grid, draft.group, tuple(draft.arguments), draft.barrier_limit)
            for name, draft in drafts.items()}


@dataclass
class _Draft:
    line: int
    grid: tuple[int, ...] = ()
    group: tuple[int, ...] = ()
    barrier_limit: int | None = None
    arguments: list[Immediate | Memory] = field(default_factory=list)

    def add(self, words: list[str]) -> None:
        match words:
            case ["global", sizes]:
                self.grid = _sizes(sizes)
            case ["local", "wave"]:
                self.group = ONE_WAVE
            case ["local", sizes]:
                self.group = _sizes(sizes)
            case ["barriers", count]:
                self.barrier_limit = _count(count, 0)
            case ["value", element, values]:
                element = Record.parse(element).fields[0].element
                numbers = (str(parse_number(value, element)) for value in values.split(","))
                self.arguments.append(Immediate(f"{element}:{','.join(numbers)}"))
            case ["lds", size]:
                self.arguments.append(Immediate(f"local:{_count(size, 1)}"))
            case ["buffer" | "pipe" as kind, record, count, *options]:
                self.arguments.append(_memory(kind == "pipe", Record.parse(record),
                                              _count(count, 1), options, len(self.arguments)))
            case [keyword, *_] if keyword in USAGE:
                raise ValueError(f"expected '{keyword} {USAGE[keyword]}'")
            case _:
                raise ValueError(f"unknown keyword '{words[0]}'; "
                                 f"the keywords are {' '.join(USAGE)}")


def _memory(is_pipe: bool, record: Record, count: int, words: list[str], seed: int) -> Memory:
    options = dict(PIPE_OPTIONS if is_pipe else BUFFER_OPTIONS)
    for word in words:
        name, _, value = word.partition("=")
        if name not in options or not value:
            raise ValueError(f"unknown option '{word}'; the options are {'= '.join(options)}=")
        options[name] = value
    if count * record.layout.size > LARGEST_BUFFER:
        raise ValueError(f"a buffer may have at most {LARGEST_BUFFER >> 20} MiB")
    if options["order"] not in ("fixed", "any"):
        raise ValueError("order is 'fixed' or 'any'")
    tolerance = parse_number(options["tolerance"], "f64")
    if not 0 <= tolerance < math.inf:
        raise ValueError("tolerance must be finite and not negative")
    ignored = frozenset(_count(position, 0, len(record.fields) - 1)
                        for position in options["ignore"].split(",") if position)

    if is_pipe:
        packets = record.generate(options["fill"], _count(options["packets"], 0, count), seed)
        initial = make_pipe(record, count, packets, _count(options["laps"], 0, 2**63 // count))
    else:
        initial = record.generate(options["fill"], count, seed)
    return Memory(record, initial, is_pipe, options["order"] == "any", tolerance, ignored)


def _count(text: str, least: int, most: int = 2**32 - 1) -> int:
    if not text.isdecimal() or not least <= int(text) <= most:
        raise ValueError(f"'{text}' is not a whole number from {least} to {most}")
    return int(text)


def _sizes(text: str) -> tuple[int, ...]:
    if text.count(",") > 2:
        raise ValueError("a launch has at most three dimensions")
    return tuple(_count(size, 1) for size in text.split(","))


def _read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
