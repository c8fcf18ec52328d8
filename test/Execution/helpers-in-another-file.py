# REQUIRES: simulator, amdgpu-runner
# RUN: %python %s
"""Random kernels whose helpers are in a second file, joined by link-time optimisation. Each file
is lowered without seeing the other's collectives, barriers or reservations."""
from generator.kernels import check_file
from generator.random_kernels import EXPORTED, RandomFile
from harness.configurations import configurations, seeded

for configuration in configurations():
    if "-flto" not in configuration.level:
        configuration = configuration.but(level=f"{configuration.level} -flto")
    file = RandomFile(seeded(configuration), configuration.wave_size, EXPORTED, least_helpers=2)
    check_file(file.helpers, file.kernels, configuration, helpers_apart=True)
