# REQUIRES: simulator
# RUN: %python %s
"""work_group_broadcast in one to three dimensions. The source's linear id depends on the size of
the group itself, which in a short group is not the enqueued size."""
from harness.configurations import deal, seeded
from harness.shapes import LARGE, SEVERAL_WAVES, UNSTATED, one_wave
from reference.moves import WORK_GROUP_BROADCASTS
from tables.collectives import CollectiveKernel, spread
from tables.run import check_kernels

for configuration, share in deal(WORK_GROUP_BROADCASTS * 2):
    rng = seeded(configuration)
    kernels = spread(share, SEVERAL_WAVES + one_wave(configuration.wave_size) + [LARGE], rng)
    for dimensions in 1, 2, 3:
        if calls := [each for each in share if each.dimensions == dimensions]:
            kernels.append(CollectiveKernel(calls, UNSTATED, guarded=rng.random() < 0.3,
                                            in_helper=rng.random() < 0.3))
    check_kernels(kernels, configuration)
