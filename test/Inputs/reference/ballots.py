"""sub_group_elect and the builtins that make or read a bit per lane."""
from reference.collectives import (PREDICATE, Collective, Parameter, lane_parameter, same_for_all,
                                   value_parameter)
from reference.types import INT, UINT, Opaque

MASK = Opaque(UINT, 4)


def _draw_mask(rng):
    """Has bits past the end of the sub-group too, which must be ignored."""
    mask = rng.getrandbits(128)
    for _ in range(rng.randrange(4)):
        mask &= rng.getrandbits(128)
    return mask


_ANY_MASK = value_parameter(MASK, lambda rng, count: [_draw_mask(rng) for _ in range(count)])
_ONE_MASK = Parameter("value", MASK, lambda rng, team: [_draw_mask(rng)] * len(team.lanes))
_INDEX = lane_parameter(lambda rng, team: rng.randrange(team.size), False)


def _below(count):
    return (1 << count) - 1


def _per_lane(name, result, parameters, compute):
    """`compute(lane, the mask of a full sub-group, *arguments)`."""
    def evaluate(team, *arguments):
        return [compute(lane, _below(team.full_size), *rest)
                for lane, *rest in zip(team.lanes, *arguments)]
    return Collective(name, result, parameters, evaluate, may_diverge=True)


def _highest_bit(mask):
    return mask.bit_length() - 1 if mask else None


def _ballot(team, predicates):
    return sum(1 << lane for lane, predicate in zip(team.lanes, predicates) if predicate)


ELECT = Collective("sub_group_elect", INT, (), lambda team: [1] + [0] * (len(team.lanes) - 1), True)
BALLOT = Collective("sub_group_ballot", MASK, (PREDICATE,), same_for_all(_ballot), True)

MASK_READERS = [
    _per_lane("sub_group_inverse_ballot", INT, (_ONE_MASK,),
              lambda lane, full, mask: mask >> lane & 1),
    _per_lane("sub_group_ballot_bit_extract", INT, (_ANY_MASK, _INDEX),
              lambda lane, full, mask, index: mask >> index & 1),
    _per_lane("sub_group_ballot_bit_count", UINT, (_ANY_MASK,),
              lambda lane, full, mask: (mask & full).bit_count()),
    _per_lane("sub_group_ballot_inclusive_scan", UINT, (_ANY_MASK,),
              lambda lane, full, mask: (mask & _below(lane + 1)).bit_count()),
    _per_lane("sub_group_ballot_exclusive_scan", UINT, (_ANY_MASK,),
              lambda lane, full, mask: (mask & _below(lane)).bit_count()),
    _per_lane("sub_group_ballot_find_lsb", UINT, (_ANY_MASK,),
              lambda lane, full, mask: _highest_bit(mask & -mask & full)),
    _per_lane("sub_group_ballot_find_msb", UINT, (_ANY_MASK,),
              lambda lane, full, mask: _highest_bit(mask & full)),
]

LANE_MASKS = [
    _per_lane("get_sub_group_eq_mask", MASK, (), lambda lane, full: 1 << lane),
    _per_lane("get_sub_group_ge_mask", MASK, (), lambda lane, full: full & ~_below(lane)),
    _per_lane("get_sub_group_gt_mask", MASK, (), lambda lane, full: full & ~_below(lane + 1)),
    _per_lane("get_sub_group_le_mask", MASK, (), lambda lane, full: _below(lane + 1)),
    _per_lane("get_sub_group_lt_mask", MASK, (), lambda lane, full: _below(lane)),
]
