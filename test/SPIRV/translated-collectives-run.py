# REQUIRES: simulator, llvm-spirv
# RUN: %python %s
"""Every collective that llvm-spirv translates gives the host's result. SPIR-V moves the scope, the
kind of scan and the signedness out of the name, so each is decoded afresh."""
from harness.configurations import Configuration
from harness.shapes import RAGGED
from reference import ballots, moves, reductions
from reference.types import FLOAT, INT, ULONG
from tables.collectives import CollectiveKernel
from translated import check_translated, one_of_each


def of_each_kind(folds):
    """SPIR-V has one operation for signed, one for unsigned and one for float operands."""
    return [each for each in folds if each.result in (INT, ULONG, FLOAT)]


# The translator leaves a work-group's bitwise and logical operators as they are.
ARITHMETIC = [each for each in reductions.WORK_GROUP_FOLDS
              if each.name.endswith(("add", "mul", "min", "max"))]
UNIFORM = (of_each_kind(ARITHMETIC) + reductions.WORK_GROUP_VOTES
           + one_of_each(reductions.SUB_GROUP_FOLDS + moves.SUB_GROUP_BROADCASTS))
# Clang 14 does not declare the rotations.
MOVES = [each for each in moves.SHUFFLES + moves.INTEL_SHUFFLES + moves.NON_UNIFORM_BROADCASTS
         + moves.FIRST_BROADCASTS if "rotate" not in each.name]
NON_UNIFORM = (of_each_kind(reductions.CLUSTERED_FOLDS) + reductions.SUB_GROUP_VOTES
               + one_of_each(reductions.NON_UNIFORM_FOLDS + reductions.ALL_EQUAL + MOVES)
               + [ballots.BALLOT, ballots.ELECT] + ballots.LANE_MASKS + ballots.MASK_READERS)

check_translated([CollectiveKernel(UNIFORM, RAGGED)]
                 + [CollectiveKernel([each], RAGGED) for each in moves.WORK_GROUP_BROADCASTS[:3]],
                 Configuration("gfx1100", 32, "-O2"))
check_translated([CollectiveKernel(NON_UNIFORM, RAGGED, guarded=True, in_helper=True)],
                 Configuration("gfx1030", 64, "-O1"))
