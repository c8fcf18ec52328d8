"""Operands for one team, chosen so that a lost, repeated or misplaced one changes the result.

Floating-point sums and products are exact in any order, so they need no tolerance.
"""
import math

from reference.types import INT

MOST_OPERANDS = 1024
NON_FINITE = (math.inf, -math.inf, math.nan)


def _sprinkle(rng, values, specials):
    for special in specials:
        values[rng.randrange(len(values))] = special
    return values


def _some(rng, choices):
    """Half of the time nothing, else one or two of the choices."""
    return rng.sample(choices, rng.choice((0, 0, 1, 2)))


def integers(rng, kind, count):
    values = kind.unpack(rng.randbytes(count * kind.size))
    return _sprinkle(rng, values, _some(rng, (kind.lowest, kind.highest, 0, kind.convert(-1))))


def predicates(rng, count):
    """Mostly unanimous or nearly so. True is any non-zero value."""
    truths = rng.choices((1, 2, -1, 256, 1 << 16, INT.lowest), k=count)
    return rng.choice((
        lambda: truths,
        lambda: [0] * count,
        lambda: _sprinkle(rng, truths, [0]),
        lambda: _sprinkle(rng, [0] * count, truths[:1]),
        lambda: truths[:-1] + [0],
        lambda: [0] * (count - 1) + truths[:1],
        lambda: [truth * rng.getrandbits(1) for truth in truths],
    ))()


def nearly_equal(rng, kind, count):
    if kind.is_float:
        common, other = rng.choice(((1.5, -1.5), (0.0, -0.0), (math.inf, math.nan),
                                    (math.nan, math.nan), (0.0, kind.smallest)))
    else:
        common = integers(rng, kind, 1)[0]
        other = kind.convert(common ^ 1 << rng.choice((0, kind.width - 1)))
    return _sprinkle(rng, [common] * count, [other] * rng.getrandbits(1))


def addends(rng, kind, count):
    bound = (1 << kind.precision) // MOST_OPERANDS
    largest_unit = 2.0 ** (math.frexp(kind.largest)[1] - kind.precision - 1)
    unit = rng.choice((1.0, 0.125, kind.smallest, largest_unit))
    return [unit * value for value in rng.choices(range(-bound, bound + 1), k=count)]


def _float_factors(rng, count):
    factors = _sprinkle(rng, rng.choices((1.0, -1.0), k=count), (2.0, 0.5, 3.0, -0.25, 4.0, 5.0))
    return _sprinkle(rng, factors, _some(rng, NON_FINITE + (0.0,)))


def _ordered(rng, kind, count):
    """Sorted runs make every step of a scan count, and one sign exposes a wrong identity."""
    if kind.is_float:
        low, high = rng.choice(((-999, 999), (-999, -1), (1, 999)))
        values = [value / 4 for value in rng.choices(range(low, high), k=count)]
        specials = _some(rng, NON_FINITE + (math.nan, kind.largest, -kind.largest, kind.smallest))
    else:
        values, specials = integers(rng, kind, count), []
        top = 1 << kind.width - 1
        # The last keeps the high half of all values equal, so that the low half decides.
        keep, add = rng.choice(((-1, 0), (top - 1, 0), (top - 1, top),
                                ((1 << kind.width // 2) - 1, top)))
        values = [kind.convert(value & keep | add) for value in values]
    if rng.getrandbits(1):
        values.sort(reverse=rng.getrandbits(1))
    return _sprinkle(rng, values, specials)


def _sparse_bits(rng, kind, count):
    bits = [1 << rng.randrange(kind.width) for _ in range(min(count, kind.width) // 2 + 1)]
    return _sprinkle(rng, [0] * count, bits)


def operands(rng, operator, kind, count):
    if operator.startswith("logical"):
        return predicates(rng, count)
    if operator in ("min", "max"):
        return _ordered(rng, kind, count)
    if kind.is_float and operator == "mul":
        return _float_factors(rng, count)
    if kind.is_float:
        return _sprinkle(rng, addends(rng, kind, count), _some(rng, NON_FINITE))
    if operator in ("and", "or"):
        flip = -1 if operator == "and" else 0
        return [kind.convert(bits ^ flip) for bits in _sparse_bits(rng, kind, count)]
    values = integers(rng, kind, count)
    # A few even factors would make every product zero.
    return [value | 1 for value in values] if operator == "mul" else values


def shared_operand(rng, operator, kind):
    """A value that every work-item of a team may pass."""
    if not kind.is_float:
        return operands(rng, operator, kind, 1)[0]
    finite = (1.0, -1.0, 0.0) if operator == "mul" else (1.0, -2.0, 0.25, -kind.smallest)
    return rng.choice(finite + finite + NON_FINITE)


def active_lanes(rng, size):
    """Sets of lanes with gaps at the places where a wave's rows and halves meet."""
    lanes, cut = range(size), rng.randrange(size)
    return list(rng.choice((
        lambda: lanes,
        lambda: [cut],
        lambda: lanes[cut:],
        lambda: lanes[:cut],
        lambda: lanes[rng.randrange(2)::rng.choice((2, 3, 16))],
        lambda: [lane for lane in lanes if lane // 16 != cut // 16],
        lambda: [lane for lane in lanes if lane % 16 not in (0, 15)],
        lambda: [lane for lane in lanes if rng.random() < 0.15],
        lambda: [lane for lane in lanes if rng.random() < 0.5],
        lambda: [lane for lane in lanes if rng.random() < 0.9],
    ))())
