"""Reductions, scans and votes."""
import itertools

from reference import samples
from reference.collectives import (CLUSTER_SIZE, PREDICATE, Collective, Parameter, same_for_all,
                                   value_parameter)
from reference.operators import combiner, identity
from reference.types import FLOATS, INT, NARROW_INTEGERS, SCALARS, WIDE_INTEGERS


def _prefixes(operator, kind, values):
    """The results for the first 0, 1, 2 ... values. The extreme of NaNs alone is left open."""
    results = list(itertools.accumulate(values, combiner(operator, kind),
                                        initial=identity(operator, kind)))
    if operator in ("min", "max"):
        for index, _ in enumerate(itertools.takewhile(lambda value: value != value, values)):
            results[index + 1] = None
    return results


def _operand(operator, kind):
    return Parameter("value", kind,
                     lambda rng, team: samples.operands(rng, operator, kind, len(team.lanes)),
                     lambda rng: samples.shared_operand(rng, operator, kind))


_FORMS = {
    "reduce": lambda prefixes: prefixes[-1:] * (len(prefixes) - 1),
    "scan_inclusive": lambda prefixes: prefixes[1:],
    "scan_exclusive": lambda prefixes: prefixes[:-1],
}


def _fold(prefix, form, operator, kind, may_diverge=False):
    return Collective(f"{prefix}_{form}_{operator}", kind, (_operand(operator, kind),),
                      lambda team, values: _FORMS[form](_prefixes(operator, kind, values)),
                      may_diverge, operator)


def _clustered(operator, kind):
    def evaluate(team, values, sizes):
        if sizes[0] > team.full_size:
            return [None] * len(values)
        clusters = itertools.groupby(zip(team.lanes, values), lambda pair: pair[0] // sizes[0])
        return [result for _, cluster in clusters for result in
                _FORMS["reduce"](_prefixes(operator, kind, [value for _, value in cluster]))]
    return Collective(f"sub_group_clustered_reduce_{operator}", kind,
                      (_operand(operator, kind), CLUSTER_SIZE), evaluate, True, operator)


def _operations(integers):
    return [*itertools.product(("add", "min", "max", "mul"), integers + FLOATS),
            *itertools.product(("and", "or", "xor"), integers),
            *itertools.product(("logical_and", "logical_or", "logical_xor"), [INT])]


def _votes(prefix, may_diverge=False):
    return [Collective(f"{prefix}_{vote.__name__}", INT, (PREDICATE,),
                       same_for_all(lambda team, values, vote=vote: int(vote(values))), may_diverge)
            for vote in (all, any)]


def _all_equal(kind):
    def compute(team, values):
        # A lone NaN has nothing but itself to be unequal to.
        if len(values) == 1 and values[0] != values[0]:
            return None
        return int(all(value == values[0] for value in values))
    operand = value_parameter(kind, lambda rng, count: samples.nearly_equal(rng, kind, count))
    return Collective("sub_group_non_uniform_all_equal", INT, (operand,), same_for_all(compute),
                      True)


WORK_GROUP_FOLDS = [_fold("work_group", form, *operation)
                    for form in _FORMS for operation in _operations(WIDE_INTEGERS)]
SUB_GROUP_FOLDS = [_fold("sub_group", *choice)
                   for choice in itertools.product(_FORMS, ("add", "min", "max"), SCALARS)]
NON_UNIFORM_FOLDS = [_fold("sub_group_non_uniform", form, *operation, may_diverge=True)
                     for form in _FORMS
                     for operation in _operations(NARROW_INTEGERS + WIDE_INTEGERS)]
CLUSTERED_FOLDS = [_clustered(*operation)
                   for operation in _operations(NARROW_INTEGERS + WIDE_INTEGERS)]

WORK_GROUP_VOTES = _votes("work_group")
SUB_GROUP_VOTES = _votes("sub_group") + _votes("sub_group_non_uniform", may_diverge=True)
ALL_EQUAL = [_all_equal(kind) for kind in SCALARS]
