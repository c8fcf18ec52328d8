# REQUIRES: simulator
# RUN: %python %s
"""A collective of a kernel argument or a constant needs no exchange, only the number of
work-items. That must count active lanes alone, and must not turn 0 * INFINITY into NaN."""
from harness.configurations import deal, seeded
from harness.shapes import RAGGED, required
from reference import moves, reductions
from tables.collectives import Operands, spread
from tables.run import check_kernels

MOVES = moves.WORK_GROUP_BROADCASTS + moves.FIRST_BROADCASTS + moves.SHUFFLES[::5]
CASES = (reductions.WORK_GROUP_FOLDS + reductions.SUB_GROUP_FOLDS[::2]
         + reductions.NON_UNIFORM_FOLDS[::2] + reductions.CLUSTERED_FOLDS[::2]
         + reductions.WORK_GROUP_VOTES + reductions.SUB_GROUP_VOTES + reductions.ALL_EQUAL + MOVES)

for configuration, share in deal(CASES, optimised_copies=1):
    # Without optimisation an argument goes through the stack, so only constants are uniform.
    forms = [Operands.CONSTANT_VALUES] + [Operands.ARGUMENT_VALUES] * (configuration.level != "-O0")
    kernels = []
    for index, form in enumerate(forms):
        calls, rng = share[index::len(forms)], seeded(configuration, form)
        kernels += spread([each for each in calls if not each.may_diverge],
                          [RAGGED, required(65)], rng, operands=form)
        kernels += spread([each for each in calls if each.may_diverge], [RAGGED], rng,
                          operands=form, guarded=True)
    check_kernels(kernels, configuration)
