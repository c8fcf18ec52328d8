"""Calls of collectives on uint expressions, converted so that every result is exact."""
import dataclasses

from generator.expressions import Expression
from generator.statements import Statement, assignment_source
from reference.ballots import MASK
from reference.collectives import Collective
from reference.types import FLOAT, UINT, ULONG, Opaque

_SPREAD = 0x9E3779B97F4A7C15


@dataclasses.dataclass(frozen=True)
class Call:
    target: str
    collective: Collective
    operands: tuple


def _mapped(source, value, convert):
    return Expression(source, lambda group: list(map(convert, value.evaluate(group))))


def converted(value, kind, operator):
    """A uint expression as an operand of type `kind` for a collective that applies `operator`."""
    if kind.is_float:
        if operator == "mul":
            return _mapped(f"({kind.name})({value} & 1 ? -1 : 1)", value,
                           lambda number: -1.0 if number & 1 else 1.0)
        bound = 2 if operator == "add" else 1000
        return _mapped(f"({kind.name})((int)({value} % {2 * bound + 1}) - {bound})", value,
                       lambda number: float(number % (2 * bound + 1) - bound))
    factor, odd = _SPREAD if kind.size == ULONG.size else 1, int(operator == "mul")
    wrap = (lambda bits: bits % (1 << kind.width)) if isinstance(kind, Opaque) else kind.convert
    source = f"{value}{f' * {factor:#x}u' * (factor != 1)}{' | 1' * odd}"
    return _mapped(kind.from_bits(source), value, lambda number: wrap(number * factor | odd))


def _folded_source(kind, name):
    """Makes a uint of a result. Adding 0 hides the sign of a zero, which is unspecified."""
    if kind is MASK:
        return f"{name}.x + {name}.y + {name}.z + {name}.w"
    if kind.is_float:
        return f"as_uint((float){name} + 0.0f)"
    bits = f"(ulong){kind.to_bits(name)}"
    return f"(uint)({bits} + ({bits} >> 32))"


def _folded(kind, value):
    if kind.is_float:
        return FLOAT.bits_of(value + 0.0)
    bits = value % (1 << kind.width)
    return UINT.convert(bits + (bits >> 32) + (bits >> 64) + (bits >> 96))


def collectives(*calls):
    """Evaluates all operands, then makes all calls, then assigns all results."""
    def run(group, active):
        operands = [[operand.evaluate(group) for operand in call.operands] for call in calls]
        for call, columns in zip(calls, operands):
            for team, items in group.teams(call.collective.scope, active):
                results = call.collective.evaluate(
                    team, *([column[item] for item in items] for column in columns))
                group.assign(call.target, items,
                             [_folded(call.collective.result, each) for each in results])

    source = "".join(f"{call.collective.result.name} result{index} = {call.collective.name}"
                     f"({', '.join(map(str, call.operands))});\n"
                     for index, call in enumerate(calls))
    source += "".join(
        assignment_source(call.target, _folded_source(call.collective.result, f"result{index}"))
        for index, call in enumerate(calls))
    return Statement(f"{{\n{source}}}\n", run)
