# REQUIRES: simulator
# RUN: %python %s
"""Kernels that require sub-groups of another size than the flags' waves. In a split wave each
sub-group branches on its own, and must see nothing of its neighbours."""
from harness.configurations import deal, seeded, with_required_sizes
from harness.shapes import RAGGED, required
from reference import ballots, moves, reductions
from tables.collectives import CollectiveKernel, Operands
from tables.pipes import ENDS, PipeKernel, Step
from tables.run import check_kernels

rng = seeded()
UNIFORM = rng.sample(reductions.SUB_GROUP_FOLDS, 40) + reductions.SUB_GROUP_VOTES
OTHERS = (rng.sample(reductions.NON_UNIFORM_FOLDS, 15) + rng.sample(reductions.CLUSTERED_FOLDS, 10)
          + rng.sample(reductions.ALL_EQUAL, 3) + rng.sample(reductions.WORK_GROUP_FOLDS, 5)
          + [ballots.BALLOT, ballots.ELECT] + ballots.LANE_MASKS + ballots.MASK_READERS)
MOVES = (rng.sample(moves.SUB_GROUP_BROADCASTS, 8) + rng.sample(moves.FIRST_BROADCASTS, 4)
         + rng.sample(moves.NON_UNIFORM_BROADCASTS, 4) + rng.sample(moves.SHUFFLES, 24)
         + rng.sample(moves.INTEL_SHUFFLES, 8))

for configuration, share in deal(UNIFORM + OTHERS + MOVES, optimised_copies=1,
                                 among=with_required_sizes):
    moved = [each for each in share if each in MOVES]
    check_kernels([CollectiveKernel(share[0::3], RAGGED, guarded=True),
                   CollectiveKernel(share[1::3], RAGGED, guarded=True, in_helper=True),
                   CollectiveKernel(share[2::3], required(128), guarded=True),
                   CollectiveKernel(moved + share[:1], required(64), Operands.CONSTANT_LANES),
                   PipeKernel(rng.choice(ENDS), [Step("sub_group"), Step("single")], rounds=2)],
                  configuration)
