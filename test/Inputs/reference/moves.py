"""Broadcasts, shuffles and rotations: builtins that move bits between work-items."""
from reference.collectives import (CLUSTER_SIZE, Collective, bits_parameter, lane_parameter,
                                   same_for_all)
from reference.types import (DOUBLE, FLOAT, FLOATS, HALF, INT, LONG, NARROW_INTEGERS, SCALARS, UINT,
                             ULONG, WIDE_INTEGERS, Opaque)


def _vectors(elements):
    return [Opaque(element, length) for element in elements for length in (1, 2, 3, 4, 8, 16)]


def _move(name, kind, controls, source, may_diverge=True, inputs=1, dimensions=3):
    """`source(team, lane, *controls)` is the lane that a work-item reads, or None.

    With two inputs, the lanes of the second are numbered after a full team's.
    """
    def evaluate(team, *arguments):
        values = {position * team.full_size + lane: value
                  for position in range(inputs)
                  for lane, value in zip(team.lanes, arguments[position])}
        return [values.get(source(team, *each)) for each in zip(team.lanes, *arguments[inputs:])]
    return Collective(name, kind, (bits_parameter(kind),) * inputs + tuple(controls), evaluate,
                      may_diverge, dimensions=dimensions)


def _edge_or_any(rng, choices):
    return rng.choice((choices[0], choices[-1], rng.choice(choices), rng.choice(choices)))


def _local_id(axis):
    return lane_parameter(lambda rng, team: _edge_or_any(rng, range(team.shape[axis])), True, ULONG)


def _linear_id(team, lane, x, y=0, z=0):
    return x + team.shape[0] * (y + team.shape[1] * z)


def _given(team, lane, index):
    return index


def _xor(team, lane, mask):
    return lane ^ mask


def _rotated(team, lane, delta):
    # The specification's remainder of a negative sum is only clear for a power of two.
    if lane + delta < 0 and team.full_size.bit_count() > 1:
        return None
    return (lane + delta) % team.full_size


def _rotated_in_cluster(team, lane, delta, size):
    return lane - lane % size + (lane + delta) % size if size <= team.full_size else None


def _distance(rng, team):
    return rng.choice((1, 2, 4, 8, 16, 32, rng.randrange(team.size))) % team.size


_ONE_LANE = lane_parameter(lambda rng, team: _edge_or_any(rng, team.lanes), True)
_ANY_LANE = lane_parameter(lambda rng, team: rng.choice(team.lanes), False)
_DISTANCE = lane_parameter(_distance, False)
_ROTATION = lane_parameter(lambda rng, team: rng.choice((1, -1, 16, rng.randint(-70, 140))),
                           True, INT)

_SCALARS = [Opaque(element) for element in SCALARS]
_INTEL_TYPES = (_vectors([INT, UINT, FLOAT]) + _vectors(NARROW_INTEGERS)[::3]
                + [Opaque(each) for each in (LONG, ULONG, HALF, DOUBLE)])

WORK_GROUP_BROADCASTS = [
    _move("work_group_broadcast", Opaque(element), map(_local_id, range(dimensions)), _linear_id,
          may_diverge=False, dimensions=dimensions)
    for element in WIDE_INTEGERS + FLOATS for dimensions in (1, 2, 3)]

SUB_GROUP_BROADCASTS = [_move("sub_group_broadcast", kind, [_ONE_LANE], _given, may_diverge=False)
                        for kind in _vectors(SCALARS)]

NON_UNIFORM_BROADCASTS = [_move("sub_group_non_uniform_broadcast", kind, [_ONE_LANE], _given)
                          for kind in _vectors(SCALARS)]

FIRST_BROADCASTS = [Collective("sub_group_broadcast_first", kind, (bits_parameter(kind),),
                               same_for_all(lambda team, values: values[0]), True)
                    for kind in _SCALARS]

SHUFFLES = [collective for kind in _SCALARS for collective in (
    _move("sub_group_shuffle", kind, [_ANY_LANE], _given),
    _move("sub_group_shuffle_xor", kind, [_DISTANCE], _xor),
    _move("sub_group_shuffle_up", kind, [_DISTANCE], lambda team, lane, delta: lane - delta),
    _move("sub_group_shuffle_down", kind, [_DISTANCE], lambda team, lane, delta: lane + delta),
    _move("sub_group_rotate", kind, [_ROTATION], _rotated),
    _move("sub_group_clustered_rotate", kind, [_ROTATION, CLUSTER_SIZE], _rotated_in_cluster),
)]

INTEL_SHUFFLES = [collective for kind in _INTEL_TYPES for collective in (
    _move("intel_sub_group_shuffle", kind, [_ANY_LANE], _given),
    _move("intel_sub_group_shuffle_xor", kind, [_DISTANCE], _xor),
    _move("intel_sub_group_shuffle_up", kind, [_DISTANCE],
          lambda team, lane, delta: team.full_size + lane - delta, inputs=2),
    _move("intel_sub_group_shuffle_down", kind, [_DISTANCE],
          lambda team, lane, delta: lane + delta, inputs=2),
)]
