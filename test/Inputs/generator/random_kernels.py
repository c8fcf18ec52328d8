"""Draws a file of helpers and kernels in which every builtin is called legally.

A statement's level says which work-items reach it together. A condition or a loop count lowers
the level to its own, and only variables of that level or a narrower one are assigned under it.
"""
import dataclasses
import math

from generator import expressions, memory_calls, statements
from generator.collective_calls import Call, collectives, converted
from generator.expressions import binary, constant
from generator.kernels import Kernel
from generator.machine import COUNTERS, VARIABLES, Level
from harness import shapes
from reference import ballots, moves, reductions
from reference.grid import Grid
from tables.pipes import ENDS

_QUERIES = {
    Level.GROUP: [expressions.GROUP_INDEX, expressions.GROUP_SIZE],
    Level.SUB_GROUP: [expressions.SUB_GROUP_ID, expressions.SUB_GROUP_SIZE],
    Level.ITEM: [expressions.LOCAL_ID, expressions.LANE, *map(expressions.local_id, range(3))],
}
EXPORTED = ("", "__attribute__((noinline))")
_ANY_LINKAGE = EXPORTED + tuple(f"static {each}" for each in EXPORTED)
_SCOPE_LEVELS = {"work_group": Level.GROUP, "sub_group": Level.SUB_GROUP}

# The builtins whose results are specified for every work-item, by the level that they need.
_FAMILIES = {
    Level.GROUP: [reductions.WORK_GROUP_FOLDS, reductions.WORK_GROUP_FOLDS,
                  reductions.WORK_GROUP_VOTES, moves.WORK_GROUP_BROADCASTS],
    Level.SUB_GROUP: [reductions.SUB_GROUP_FOLDS, reductions.SUB_GROUP_VOTES,
                      [each for each in moves.SUB_GROUP_BROADCASTS + moves.SHUFFLES
                       if each.result.length == 1 and each.name.endswith(("cast", "shuffle"))]],
    Level.ITEM: [reductions.NON_UNIFORM_FOLDS, reductions.CLUSTERED_FOLDS,
                 moves.FIRST_BROADCASTS + reductions.ALL_EQUAL,
                 [ballots.BALLOT, ballots.ELECT]
                 + [each for each in reductions.SUB_GROUP_VOTES if each.may_diverge]],
}


@dataclasses.dataclass(frozen=True)
class _Place:
    level: Level
    depth: int
    # Pairs of a loop counter in scope and its level.
    counters: tuple = ()
    jumps: tuple = ()

    def inside(self, level, **changes):
        return dataclasses.replace(self, level=level, depth=self.depth - 1, **changes)


def _result_level(collective):
    differs = any(word in collective.name for word in ("scan", "cluster", "shuffle", "elect"))
    return Level.ITEM if differs else _SCOPE_LEVELS[collective.scope]


class RandomFile:
    def __init__(self, rng, wave_size, linkages=_ANY_LINKAGE, least_helpers=0):
        self._rng, self._loops = rng, 0
        kernel_shapes = [self._shape(wave_size) for _ in range(2)]
        locals_ = [grid.local for shape in kernel_shapes for grid in shape.grids]
        self._dimensions = max(map(len, locals_))
        self._largest_cluster = min(wave_size, *map(math.prod, locals_))
        # A file without reservations gets the wait-free form of single packets.
        self._reserves = rng.random() < 0.6
        self.helpers, self._helper_levels = [], []
        for index in range(rng.randint(least_helpers, 3)):
            level = rng.choice((Level.GROUP, Level.GROUP, Level.SUB_GROUP, Level.ITEM))
            body = self._block(_Place(level, 1, jumps=("return",)), 3)
            self.helpers.append(statements.Helper(f"helper{index}", body, rng.choice(linkages)))
            self._helper_levels.append(level)
        self.kernels = [Kernel(f"kernel{index}", shape, self._block(_Place(Level.GROUP, 2), 7))
                        for index, shape in enumerate(kernel_shapes)]

    def _shape(self, wave_size):
        rng = self._rng
        local = rng.choice(((rng.randint(1, 256),), (rng.randint(65, 256),),
                            (rng.randint(1, 16), rng.randint(1, 16)),
                            (rng.randint(1, 6), rng.randint(1, 6), rng.randint(1, 7))))
        if rng.random() < 0.25:
            local = rng.choice(((32, rng.randint(2, 8)), (64, rng.randint(2, 4)), (128, 2),
                                (32, rng.randint(1, 2), rng.randint(2, 4)), (64, 1, 3)))
        # The last group on each axis is short by any amount, or by none.
        grid = Grid(tuple(length + rng.randint(0, length) for length in local), local)
        stated = shapes.Shape(shapes.required(*local).attribute, (grid,))
        return rng.choice((shapes.unstated(grid), shapes.unstated(grid), stated, stated,
                           shapes.at_most(math.prod(local), grid), rng.choice(shapes.SEVERAL_WAVES),
                           rng.choice(shapes.one_wave(wave_size))))

    def _provably_uniform(self):
        return self._rng.choice((expressions.argument(0), expressions.argument(1),
                                 constant(self._rng.getrandbits(self._rng.choice((2, 6, 32))))))

    def _value(self, place, level=Level.ITEM, depth=2):
        """An expression that is the same within `level`."""
        rng = self._rng
        if depth and rng.random() < 0.6:
            left = self._value(place, level, depth - 1)
            if rng.random() < 0.2:
                return binary(left, ">>", rng.randrange(1, 20))
            return binary(left, rng.choice("++-*^^"),
                          self._value(place, Level(rng.randint(0, level)), depth - 1))
        return rng.choice([*map(expressions.variable, VARIABLES[level] * 2), *_QUERIES[level],
                           *(expressions.loop_counter(name) for name, its_level in place.counters
                             if its_level <= level), self._provably_uniform()])

    def _condition(self, place, level=Level.ITEM):
        remainder = binary(self._value(place, level), "%", self._rng.choice((2, 3, 5, 67)))
        return binary(remainder, self._rng.choice(("<", "!=", "==")), 1)

    def _narrower(self, level):
        return Level(self._rng.choice((level, self._rng.randint(level, Level.ITEM))))

    def _target(self, level):
        return self._rng.choice(VARIABLES[self._narrower(level)])

    def _block(self, place, most):
        return statements.block(*(self._statement(place)
                                  for _ in range(self._rng.randint(1 + most // 2, most))))

    def _statement(self, place):
        whole_group = place.level == Level.GROUP
        weights = {
            self._assignment: 1,
            self._collectives: 7,
            self._atomic: 1,
            self._pipe: 2,
            self._local_memory: 2 * whole_group,
            self._branch: 2 * (place.depth > 0),
            self._loop: 2 * (place.depth > 0),
            self._jump: bool(whole_group and place.jumps),
            self._helper_call: 4 * bool(self._callable(place)),
        }
        return self._rng.choices(list(weights), weights.values())[0](place)

    def _assignment(self, place):
        level = self._narrower(place.level)
        return statements.assign(self._target(level), self._value(place, level))

    def _branch(self, place):
        inner = place.inside(self._narrower(place.level))
        return statements.branch(self._condition(place, inner.level),
                                 *(self._block(inner, 2) for _ in range(self._rng.randint(1, 2))))

    def _loop(self, place):
        self._loops += 1
        name, level = f"i{self._loops}", self._narrower(place.level)
        count = binary(binary(self._value(place, level), "%", 3), "+", self._rng.randrange(3))
        inner = place.inside(level, counters=place.counters + ((name, level),),
                             jumps=place.jumps + ("break", "continue"))
        return statements.loop(name, count, self._block(inner, 3))

    def _jump(self, place):
        return statements.branch(self._condition(place, Level.GROUP),
                                 statements.jump(self._rng.choice(place.jumps)))

    def _callable(self, place):
        return [helper for helper, level in zip(self.helpers, self._helper_levels)
                if place.level <= level]

    def _helper_call(self, place):
        return self._rng.choice(self._callable(place)).call

    def _collectives(self, place):
        return collectives(*(self._call(place) for _ in range(self._rng.choice((1, 1, 1, 2, 4)))))

    def _call(self, place):
        family = self._rng.choice(_FAMILIES[self._narrower(place.level)])
        collective = self._rng.choice([each for each in family
                                       if each.dimensions >= self._dimensions])
        operands = tuple(self._operand(place, collective, position)
                         for position in range(len(collective.parameters)))
        return Call(self._target(max(place.level, _result_level(collective))), collective, operands)

    def _operand(self, place, collective, position):
        rng, parameter = self._rng, collective.parameters[position]
        if parameter.role == "cluster":
            return constant(1 << rng.randrange(self._largest_cluster.bit_length()))
        if parameter.role == "value":
            value = rng.choice((self._value(place), self._value(place), self._value(place),
                                self._condition(place), self._provably_uniform()))
            return converted(value, parameter.type, collective.operator)
        if rng.random() < 0.3:
            return constant(0)
        size = expressions.SUB_GROUP_SIZE
        if collective.scope == "work_group":
            size = expressions.local_size(position - 1)
        # LLVM 19 and 22 miscompile an unsigned remainder of what looks like a small negative
        # number, such as the difference of two sizes.
        index = binary(self._value(place, _result_level(collective)), "&", 0xFFFF)
        return binary(index, "%", size)

    def _local_memory(self, place):
        rng, value = self._rng, self._value(place)
        return rng.choice((
            memory_calls.barrier(rng.choice(("0", "CLK_GLOBAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE"))),
            memory_calls.exchange(self._target(Level.ITEM), value, rng.randrange(1, 100)),
            memory_calls.local_sum(self._target(Level.GROUP), value)))

    def _atomic(self, place):
        rng, value = self._rng, self._value(place)
        return rng.choice((
            memory_calls.update_counter(rng.choice(COUNTERS), value,
                                        rng.choice(("relaxed", "acq_rel", "seq_cst"))),
            memory_calls.update_own_cell(self._target(Level.ITEM), rng.choice(COUNTERS), value)))

    def _pipe(self, place):
        end, value = self._rng.choice(ENDS), self._value(place)
        choices = [memory_calls.single_packet(end, value)]
        if self._reserves:
            count = binary(self._value(place, self._narrower(Level.GROUP)), "%", 4)
            choices.append(memory_calls.item_reservation(end, value, count))
            choices += [memory_calls.team_reservation(scope, end, value)
                        for scope, level in _SCOPE_LEVELS.items() if place.level <= level]
        return self._rng.choice(choices)
