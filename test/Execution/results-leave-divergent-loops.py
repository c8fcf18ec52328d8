# REQUIRES: simulator
# RUN: %python %s
"""A work-item that leaves a loop keeps the result of its own last iteration. A ballot or a
non-uniform reduction is one scalar register for the wave, which later iterations overwrite."""
from generator.collective_calls import Call, collectives, converted
from generator.expressions import LOCAL_ID, binary, variable
from generator.kernels import Kernel, check_file
from generator.statements import branch, loop
from harness.configurations import configurations
from harness.shapes import unstated
from reference.ballots import BALLOT
from reference.grid import Grid
from reference.moves import FIRST_BROADCASTS
from reference.reductions import NON_UNIFORM_FOLDS, SUB_GROUP_VOTES
from reference.types import UINT

CASES = [BALLOT] + [each for each in SUB_GROUP_VOTES if each.may_diverge] + [
    each for each in FIRST_BROADCASTS + NON_UNIFORM_FOLDS
    if each.result.name == UINT.name and each.name.endswith(("first", "reduce_add"))]
SHAPE = unstated(Grid((256,), (128,)))
STAYS = binary(binary(LOCAL_ID, "%", 3), "==", 1)
TRIPS = binary(STAYS, "+", 2)
OTHER_TRIPS = binary(binary(variable("v2"), "%", 3), "+", 1)


def kernels_for(index, collective):
    # Chosen so that the result changes when the first work-items have left.
    value = STAYS if collective.name.endswith(("all", "first")) else binary(STAYS, "^", 1)
    operand = converted(value, collective.parameters[0].type, collective.operator)
    inner = loop("i", TRIPS, collectives(Call("v0", collective, (operand,))))
    return [Kernel(f"nested{index}", SHAPE, loop("j", OTHER_TRIPS, inner)),
            Kernel(f"under_condition{index}", SHAPE, branch(binary(variable("v1"), "&", 3), inner))]


for configuration in configurations()[1::2]:
    check_file([], [kernel for case in enumerate(CASES) for kernel in kernels_for(*case)],
               configuration)
