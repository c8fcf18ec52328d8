# REQUIRES: simulator
# RUN: %python %s
"""A reduction or scan of a comparison's result can be a ballot and a bit count."""
from harness.configurations import deal, seeded
from harness.shapes import RAGGED, required
from reference import reductions
from reference.types import FLOAT, INT, UCHAR, UINT, ULONG
from tables.collectives import Operands, spread
from tables.run import check_kernels

FOLDS = (reductions.WORK_GROUP_FOLDS + reductions.SUB_GROUP_FOLDS + reductions.NON_UNIFORM_FOLDS
         + reductions.CLUSTERED_FOLDS)
CASES = [each for each in FOLDS if each.result == INT
         or each.operator == "add" and each.result in (UCHAR, UINT, ULONG, FLOAT)]

for configuration, share in deal(CASES):
    if configuration.level != "-O0":
        rng, form = seeded(configuration), Operands.BOOLEAN_VALUES
        check_kernels(spread([each for each in share if not each.may_diverge],
                             [RAGGED, required(1024), required(32)], rng, operands=form)
                      + spread([each for each in share if each.may_diverge], [RAGGED], rng,
                               operands=form, guarded=True), configuration)
