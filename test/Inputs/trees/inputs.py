"""The data that each work-item of a generated kernel starts from."""
import collections
import math
import random
import struct

SOURCE = """\
typedef struct {
  float f0, f1, f2, f3;
  double d;
  ulong l;
  int i, small;
  uint bits;
  half h0, h1;
} Input;
"""
LAYOUT = struct.Struct("<4fdQiiI2e")
Input = collections.namedtuple("Input", "f0 f1 f2 f3 d l i small bits h0 h1")

# For each float field, a magnitude below which numbers are subnormal.
SUBNORMAL = (1e-38,) * 4 + (2e-308, 6e-5, 6e-5)


def _real(rng: random.Random, style: str, subnormal: float) -> float:
    match style:
        case "ties":
            return rng.choice((-1.0, -0.0, 0.0, 0.5, 1.0, 1.0))
        case "zeros":
            return rng.choice((-0.0, -0.0, 0.0))
        case "negative zeros":
            return -0.0
        case "subnormals":
            return rng.uniform(-1, 1) * subnormal
        case "NaNs" if rng.random() < 0.02:
            return math.nan
        case "infinities" if rng.random() < 0.01:
            return rng.choice((math.inf, -math.inf))
    return rng.uniform(-2, 2)


def random_inputs(rng: random.Random, count: int) -> bytes:
    """Most floats round differently in every order. The others are the special values."""
    style = rng.choice(("rounding",) * 7 + ("ties", "ties", "zeros", "negative zeros",
                                            "subnormals", "NaNs", "NaNs", "infinities"))
    width = rng.choice((2, 32, 32, 32))
    # With one sign, padding a minimum or a maximum with zeros shows.
    least = rng.choice((-1 << width - 1,) * 3 + (1,))
    sign = rng.choice((1, -1))
    records = []
    for _ in range(count):
        reals = [_real(rng, style, subnormal) for subnormal in SUBNORMAL]
        if least == 1 and style == "rounding":
            reals = [math.copysign(real, sign) for real in reals]
        integer = rng.randrange(least, 1 << width - 1) * (sign if least == 1 else 1)
        records.append(LAYOUT.pack(*reals[:5], rng.getrandbits(64), integer,
                                   rng.getrandbits(8) - 128, rng.getrandbits(32), *reals[5:]))
    return b"".join(records)


def unpack(data: bytes) -> list[Input]:
    return list(map(Input._make, LAYOUT.iter_unpack(data)))
