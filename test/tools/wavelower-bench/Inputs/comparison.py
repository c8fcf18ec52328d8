"""Gives the result check final states that it must accept and reject."""

import math
import struct
import unittest

from wavelower_bench.description import parse_launch
from wavelower_bench.launch import Memory


def agree(line: str, expected: bytes, actual: bytes) -> bool:
    memory = parse_launch("global 1", "local 1", line).arguments[0]
    assert isinstance(memory, Memory)
    return memory.difference(expected, actual) is None


def ints(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def floats(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def pipe(read: int, written: int, *ring: int) -> bytes:
    return struct.pack("<3Q", read, written, len(ring)).ljust(128, b"\0") + ints(*ring)


class Comparison(unittest.TestCase):
    def test_order_counts_unless_it_is_free(self) -> None:
        self.assertFalse(agree("buffer i32 2", ints(1, 2), ints(2, 1)))
        self.assertTrue(agree("buffer i32 2 order=any", ints(1, 2), ints(2, 1)))

    def test_free_order_counts_repeats_and_keeps_records_whole(self) -> None:
        self.assertFalse(agree("buffer i32 3 order=any", ints(1, 1, 2), ints(1, 2, 2)))
        self.assertFalse(agree("buffer i32x2 2 order=any", ints(1, 2, 3, 4), ints(1, 4, 3, 2)))

    def test_tolerance_is_for_floats_alone(self) -> None:
        self.assertFalse(agree("buffer f32 1", floats(1), floats(1.0001)))
        self.assertTrue(agree("buffer f32 1 tolerance=1e-3", floats(1), floats(1.0001)))
        self.assertFalse(agree("buffer f32 1 tolerance=1e-3", floats(1), floats(1.01)))
        self.assertFalse(agree("buffer i32 1 tolerance=1e-3", ints(100000), ints(100001)))

    def test_nan_equals_only_nan(self) -> None:
        line = "buffer f32 2 order=any tolerance=1"
        self.assertTrue(agree(line, floats(math.nan, 1), floats(1, -math.nan)))
        self.assertFalse(agree(line, floats(1, 1), floats(1, math.nan)))

    def test_bits_tell_zeros_apart_unless_there_is_a_tolerance(self) -> None:
        strict, loose = parse_launch("global 1", "local 1", "buffer f32 2",
                                     "buffer f32 2 tolerance=1e-9").arguments
        states = floats(1, 0.0), floats(1, -0.0)
        self.assertEqual(strict.bit_difference(*states), "element 1 has other bits")
        self.assertIsNone(loose.bit_difference(*states))

    def test_only_the_named_field_is_ignored(self) -> None:
        self.assertTrue(agree("buffer i32,i32 1 ignore=1", ints(1, 2), ints(1, 3)))
        self.assertFalse(agree("buffer i32,i32 1 ignore=1", ints(1, 2), ints(3, 2)))

    def test_pipes_compare_by_their_unread_packets(self) -> None:
        expected = pipe(0, 2, 7, 8, 0)
        self.assertTrue(agree("pipe i32 3", expected, pipe(5, 7, 7, 99, 8)))
        self.assertFalse(agree("pipe i32 3 order=fixed", expected, pipe(5, 7, 7, 99, 8)))
        self.assertFalse(agree("pipe i32 3", expected, pipe(0, 2, 7, 9, 8)))
        self.assertFalse(agree("pipe i32 3", expected, pipe(0, 1, 7, 8, 0)))

    def test_a_pipe_index_may_not_overshoot(self) -> None:
        self.assertFalse(agree("pipe i32 2", pipe(0, 2, 7, 8), pipe(0, 3, 7, 8)))
        self.assertFalse(agree("pipe i32 2", pipe(2, 2, 7, 8), pipe(3, 2, 7, 8)))


unittest.main()
