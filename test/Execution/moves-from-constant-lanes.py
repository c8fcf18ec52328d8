# REQUIRES: simulator
# RUN: %python %s
"""A constant source lane or distance lets a broadcast or shuffle use a cheaper instruction."""
from harness.configurations import deal, seeded
from harness.shapes import at_most, unstated
from reference import moves
from reference.grid import Grid
from tables.collectives import Operands, spread
from tables.run import check_kernels

SUB_GROUP_CASES = [each for each in moves.SUB_GROUP_BROADCASTS + moves.NON_UNIFORM_BROADCASTS
                   + moves.SHUFFLES if each.result.length == 1]
# No team is tiny, so that the constants can be large.
WHOLE_WAVES = unstated(Grid((256,), (128,)), Grid((16, 8), (8, 8)))
GROUPS = [unstated(Grid((250,), (150,))), unstated(Grid((19, 17), (11, 9))),
          unstated(Grid((9, 7, 9), (5, 4, 6))), at_most(32, Grid((60,), (32,)))]

for configuration, share in deal(SUB_GROUP_CASES + moves.WORK_GROUP_BROADCASTS):
    rng, form = seeded(configuration), Operands.CONSTANT_LANES
    in_waves = [each for each in share if each.scope == "sub_group"]
    in_groups = [each for each in share if each.scope == "work_group"]
    check_kernels(spread(in_waves[0::2], [WHOLE_WAVES], rng, operands=form)
                  + spread(in_waves[1::2], [WHOLE_WAVES], rng, operands=form, guarded=True)
                  + spread(in_groups, GROUPS, rng, operands=form), configuration)
