"""Assignments and control flow, as source and as a function of the host's model."""
import dataclasses
import textwrap
from typing import Callable


@dataclasses.dataclass(frozen=True)
class Statement:
    source: str
    # (group, the local ids of the active work-items) -> None.
    run: Callable


class _Jump(Exception):
    """A break, continue or return. The whole group takes it together."""


def _indented(statement):
    return textwrap.indent(statement.source, "  ")


def block(*statements):
    def run(group, active):
        for statement in statements:
            statement.run(group, active)
    return Statement("".join(statement.source for statement in statements), run)


def assignment_source(name, value):
    return f"s->{name} = {value};\ns->hash = s->hash * 31 + s->{name};\n"


def assign(name, value):
    def run(group, active):
        values = value.evaluate(group)
        group.assign(name, active, [values[item] for item in active])
    return Statement(assignment_source(name, value), run)


def branch(condition, then, otherwise=block()):
    def run(group, active):
        holds = condition.evaluate(group)
        for body, wanted in (then, True), (otherwise, False):
            if items := [item for item in active if bool(holds[item]) == wanted]:
                body.run(group, items)
    rest = f" else {{\n{_indented(otherwise)}}}" if otherwise.source else ""
    return Statement(f"if ({condition}) {{\n{_indented(then)}}}{rest}\n", run)


def jump(keyword):
    def run(group, active):
        raise _Jump(keyword)
    return Statement(f"{keyword};\n", run)


def loop(counter, count, body):
    """`count` is evaluated once."""
    def run(group, active):
        counts = count.evaluate(group)
        for iteration in range(max(counts[item] for item in active)):
            group.values[counter] = [iteration] * group.team.size
            try:
                body.run(group, [item for item in active if iteration < counts[item]])
            except _Jump as taken:
                if taken.args == ("break",):
                    return
                if taken.args == ("return",):
                    raise
    return Statement(f"for (uint {counter} = 0, {counter}_end = {count}; "
                     f"{counter} < {counter}_end; {counter}++) {{\n{_indented(body)}}}\n", run)


class Helper:
    """A function with access to all that the kernel has."""

    def __init__(self, name, body, linkage="static __attribute__((noinline))"):
        self.signature = f"{linkage} void {name}(PARAMETERS)"
        self.source = f"{self.signature} {{\n{_indented(body)}}}\n"
        self.call = Statement(f"{name}(ARGUMENTS);\n", self._run)
        self._body = body

    def _run(self, group, active):
        try:
            self._body.run(group, active)
        except _Jump:
            pass
