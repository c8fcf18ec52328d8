# REQUIRES: simulator
# RUN: %python %s
"""A size attribute lets the plugin fold the number of waves, and drop the barrier for one wave.
The last group may still be short unless the kernel was compiled for uniform groups."""
from harness.configurations import deal, seeded
from harness.shapes import SEVERAL_WAVES, one_wave
from reference.reductions import WORK_GROUP_FOLDS, WORK_GROUP_VOTES
from tables.collectives import spread
from tables.run import check_kernels

for configuration, share in deal(WORK_GROUP_FOLDS + WORK_GROUP_VOTES * 10):
    shapes = SEVERAL_WAVES + one_wave(configuration.wave_size)
    check_kernels(spread(share, shapes, seeded(configuration)), configuration)
