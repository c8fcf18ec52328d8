"""The description of a work-group or sub-group builtin, and the kinds of its parameters."""
import dataclasses
from typing import Callable

from reference import samples
from reference.types import INT, UINT, Type


@dataclasses.dataclass(frozen=True)
class Parameter:
    # "value": data; "lane": picks a work-item; "cluster": a constant power of two.
    role: str
    type: Type
    # (rng, team) -> a valid argument for each active work-item.
    draw: Callable = None
    # (rng) -> one value that all work-items may pass.
    draw_shared: Callable = None


@dataclasses.dataclass(frozen=True)
class Collective:
    name: str
    result: Type
    parameters: tuple
    # (team, a list of arguments per parameter) -> a result for each active work-item, which is
    # None where the specification leaves it open.
    evaluate: Callable
    # Whether only some work-items of a team may call it.
    may_diverge: bool = False
    operator: str = ""
    # The most dimensions that the calling group may have.
    dimensions: int = 3

    @property
    def scope(self):
        return "work_group" if self.name.startswith("work_group") else "sub_group"

    def __repr__(self):
        return f"{self.name}({', '.join(each.type.name for each in self.parameters)})"


def value_parameter(kind, draw):
    """`draw(rng, count)` gives any number of values."""
    return Parameter("value", kind, lambda rng, team: draw(rng, len(team.lanes)),
                     lambda rng: draw(rng, 1)[0])


def bits_parameter(kind):
    return value_parameter(kind, lambda rng, count: kind.unpack(rng.randbytes(count * kind.size)))


def lane_parameter(draw, uniform, kind=UINT):
    """`draw(rng, team)` gives one value."""
    def draw_all(rng, team):
        if uniform:
            return [draw(rng, team)] * len(team.lanes)
        return [draw(rng, team) for _ in team.lanes]
    return Parameter("lane", kind, draw_all)


def same_for_all(compute):
    """The meaning of a builtin that gives the whole team one result."""
    return lambda team, *arguments: [compute(team, *arguments)] * len(team.lanes)


PREDICATE = value_parameter(INT, samples.predicates)
CLUSTER_SIZE = Parameter("cluster", UINT)
