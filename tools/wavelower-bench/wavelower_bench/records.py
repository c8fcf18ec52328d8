"""The elements of buffers and pipes: their layout, and the data that fills them."""

import itertools
import random
import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

STRUCT_CODES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "u8": "B", "u16": "H", "u32": "I",
                "u64": "Q", "f16": "e", "f32": "f", "f64": "d"}
Values = tuple[float, ...]


def parse_number(text: str, element: str) -> float:
    """A number that fits the element type."""
    try:
        number = float(text) if element.startswith("f") else int(text, 0)
        struct.pack("<" + STRUCT_CODES[element], number)
    except (ValueError, OverflowError, struct.error):
        raise ValueError(f"'{text}' is not a value of type {element}") from None
    return number


@dataclass(frozen=True)
class Field:
    element: str
    width: int

    @property
    def is_float(self) -> bool:
        return self.element.startswith("f")

    def column(self, fill: str, count: int, source: random.Random) -> Iterable[float]:
        """Values for `count` records: N, LOW..HIGH, sum:LOW..HIGH or index."""
        if fill == "index":
            return range(count)
        if fill.startswith("sum:"):
            return itertools.accumulate(self.column(fill.removeprefix("sum:"), count - 1, source),
                                        initial=0)
        if ".." not in fill:
            return [parse_number(fill, self.element)] * count
        low, high = (parse_number(bound, self.element) for bound in fill.split("..", 1))
        if low > high:
            raise ValueError(f"the range {fill} is empty")
        if self.is_float:
            return [source.uniform(low, high) for _ in range(count)]
        return [source.randint(int(low), int(high)) for _ in range(count)]


@dataclass(frozen=True)
class Record:
    """Fields with no padding between them, written as in `f32x3,u32`."""

    fields: tuple[Field, ...]

    @staticmethod
    def parse(text: str) -> "Record":
        fields = []
        for part in text.split(","):
            match = re.fullmatch(r"([iuf]\d+)(?:x([1-9]\d{0,3}))?", part)
            if not match or match[1] not in STRUCT_CODES:
                raise ValueError(f"unknown type '{part}'; the types are {' '.join(STRUCT_CODES)}")
            fields.append(Field(match[1], int(match[2] or 1)))
        return Record(tuple(fields))

    @cached_property
    def layout(self) -> struct.Struct:
        return struct.Struct("<" + "".join(f"{field.width}{STRUCT_CODES[field.element]}"
                                           for field in self.fields))

    def generate(self, fill: str, count: int, seed: int) -> bytes:
        """`count` records. `fill` has one entry for all fields, or one for each."""
        fills = fill.split(",")
        if len(fills) not in (1, len(self.fields)):
            raise ValueError(f"fill has {len(fills)} entries for {len(self.fields)} fields")
        source = random.Random(seed)
        columns = [field.column(each, count, source)
                   for field, each in zip(self.fields, itertools.cycle(fills))
                   for _ in range(field.width)]
        try:
            return b"".join(self.layout.pack(*values) for values in zip(*columns))
        except (OverflowError, struct.error):
            raise ValueError(f"fill={fill} outgrows its type") from None

    def unpack(self, data: bytes, ignored: frozenset[int]) -> list[Values]:
        """The values of each record, without the fields at the `ignored` positions."""
        kept = [position not in ignored for position, field in enumerate(self.fields)
                for _ in range(field.width)]
        return [tuple(itertools.compress(values, kept)) for values in self.layout.iter_unpack(data)]
