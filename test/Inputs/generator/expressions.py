"""uint expressions without side effects, as source and as a function of the host's model."""
import dataclasses
import operator
from typing import Callable

from reference.grid import points
from reference.types import UINT


@dataclasses.dataclass(frozen=True)
class Expression:
    source: str
    # (group) -> a value for each of its work-items.
    evaluate: Callable

    def __str__(self):
        return self.source


def _same(source, compute):
    return Expression(source, lambda group: [compute(group)] * group.team.size)


def _per_sub_group(source, compute):
    return Expression(source, lambda group: [compute(index, team, lane)
                                             for index, team in enumerate(group.sub_groups)
                                             for lane in team.lanes])


def constant(value):
    return _same(f"{value}u", lambda group: value)


def argument(index):
    return _same(f"argument{index}", lambda group: group.launch.arguments[index])


def variable(name):
    return Expression(f"s->{name}", lambda group: list(group.values[name]))


def loop_counter(name):
    return Expression(name, lambda group: list(group.values[name]))


def local_id(axis):
    return Expression(f"(uint)get_local_id({axis})",
                      lambda group: [ids[axis] for ids in points(group.team.shape)])


def local_size(axis):
    return _same(f"(uint)get_local_size({axis})", lambda group: group.team.shape[axis])


_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "^": operator.xor,
              "&": operator.and_, "|": operator.or_, ">>": operator.rshift, "%": operator.mod,
              "<": operator.lt, "==": operator.eq, "!=": operator.ne}


def binary(left, symbol, right):
    right = constant(right) if isinstance(right, int) else right
    apply = _OPERATORS[symbol]
    return Expression(f"(uint)({left} {symbol} {right})", lambda group: [
        apply(*pair) & UINT.highest for pair in zip(left.evaluate(group), right.evaluate(group))])


GROUP_INDEX = _same("group_index()", lambda group: group.index)
GROUP_SIZE = binary(binary(local_size(0), "*", local_size(1)), "*", local_size(2))
LOCAL_ID = Expression("(uint)get_local_linear_id()", lambda group: list(group.team.lanes))
SUB_GROUP_ID = _per_sub_group("get_sub_group_id()", lambda index, team, lane: index)
SUB_GROUP_SIZE = _per_sub_group("get_sub_group_size()", lambda index, team, lane: team.size)
LANE = _per_sub_group("get_sub_group_local_id()", lambda index, team, lane: lane)
