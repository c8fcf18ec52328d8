"""What atomic operations do to a cell, and whether what they returned fits one order."""
import collections

from harness.checks import require
from reference.operators import combiner

FETCHES = ("add", "sub", "min", "max", "and", "or", "xor")


def updater(operation, kind):
    """A function (old value, operand, expected value) -> new value."""
    if operation in FETCHES:
        combine = combiner(operation, kind)
        return lambda old, operand, expected: combine(old, operand)
    return {
        "inc": lambda old, operand, expected: kind.convert(old + 1),
        "dec": lambda old, operand, expected: kind.convert(old - 1),
        "load": lambda old, operand, expected: old,
        "store": lambda old, operand, expected: operand,
        "exchange": lambda old, operand, expected: operand,
        "compare_exchange": lambda old, operand, expected: operand if old == expected else old,
    }[operation]


def _key(value):
    return "NaN" if value != value else value


def check_history(what, initial, final, updates):
    """The (old, new) pairs must chain, in some order, from the initial value to the final one.

    That is an Euler path: every value is left as often as it is reached, and all are connected.
    """
    initial, final = _key(initial), _key(final)
    balance = collections.Counter({initial: 1})
    balance[final] -= 1
    successors = collections.defaultdict(list)
    for old, new in updates:
        old, new = _key(old), _key(new)
        balance[old] -= 1
        balance[new] += 1
        successors[old].append(new)
    pending = [initial]
    while pending:
        pending += successors.pop(pending.pop(), ())
    require(not successors and not any(balance.values()),
            f"{what}: no order of the {len(updates)} updates (old, new) {updates[:4]} "
            f"leads from {initial} to {final}")
