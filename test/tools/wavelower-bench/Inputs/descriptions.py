"""Gives the reader of launch descriptions lines that it must refuse."""

import unittest

from wavelower_bench.description import parse_launch
from wavelower_bench.errors import InputError

MISTAKES = {
    "buffer int 1": ":3: unknown type 'int'",
    "buffer i32": ":3: expected 'buffer RECORD COUNT",
    "buffer i32 0": ":3: '0' is not a whole number from 1",
    "buffer i32 4000000000": ":3: a buffer may have at most 256 MiB",
    "buffer i32 1 laps=1": ":3: unknown option 'laps=1'",
    "buffer i32 1 order=sorted": ":3: order is 'fixed' or 'any'",
    "buffer f32 1 tolerance=nan": ":3: tolerance must be finite",
    "buffer i32 1 ignore=1": ":3: '1' is not a whole number from 0 to 0",
    "buffer i32 1 fill=1,2": ":3: fill has 2 entries for 1 fields",
    "buffer i32 1 fill=5..1": ":3: the range 5..1 is empty",
    "buffer u8 1 fill=256": ":3: '256' is not a value of type u8",
    "buffer u8 300 fill=index": ":3: fill=index outgrows its type",
    "pipe i32 4 packets=5": ":3: '5' is not a whole number from 0 to 4",
    "value i32 1.5": ":3: '1.5' is not a value of type i32",
    "global 1,1,1,1": ":3: a launch has at most three dimensions",
    "local 1,1": ":1: a launch needs 'global' and 'local', with the same number",
}


class Descriptions(unittest.TestCase):
    def test_mistakes_are_named(self) -> None:
        for line, message in MISTAKES.items():
            with self.subTest(line):
                with self.assertRaises(InputError) as caught:
                    parse_launch("global 1", "local 1", line)
                self.assertIn(message, str(caught.exception))


unittest.main()
