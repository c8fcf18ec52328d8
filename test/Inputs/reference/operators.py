"""The binary operators that collectives and atomics apply."""
import operator


def _ignoring_nan(pick):
    return lambda left, right: right if left != left else left if right != right \
        else pick(left, right)


_OPERATORS = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "min": _ignoring_nan(min),
    "max": _ignoring_nan(max),
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "logical_and": lambda left, right: int(bool(left) and bool(right)),
    "logical_or": lambda left, right: int(bool(left) or bool(right)),
    "logical_xor": lambda left, right: int(bool(left) != bool(right)),
}


def combiner(name, kind):
    """Integers wrap. Floats are not rounded: the samples keep every partial result exact."""
    combine = _OPERATORS[name]
    if kind.is_float or name not in ("add", "sub", "mul"):
        return combine
    return lambda left, right: kind.convert(combine(left, right))


def identity(name, kind):
    return kind.convert({"mul": 1, "logical_and": 1, "and": -1,
                         "min": kind.highest, "max": kind.lowest}.get(name, 0))
