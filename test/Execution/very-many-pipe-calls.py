# REQUIRES: simulator
# RUN: %python %s
"""A function with very many claims calls shared code for them, and passes small private packets
by value. Each must still be delivered once, and a refused read must leave its packet alone."""
from harness.configurations import STREAMING, configurations, seeded
from tables.pipes import ENDS, Packet, PipeKernel, Step
from tables.run import check_kernels

PACKETS = [Packet("int", 4), Packet("uchar", 1, 7), Packet("float8", 32), Packet("int", 4, 20)]

for index, configuration in enumerate(configurations()[1::2] + configurations()[:1]):
    rng = seeded(configuration)
    forms = ["single"] * 66 + ["item"] * rng.choice((0, 3))
    if index == 1:
        configuration, forms = configuration.with_option(STREAMING), forms + ["item"]
    steps = [Step(form, guarded=rng.random() < 0.2) for form in forms]
    check_kernels([PipeKernel(ENDS[index % 2], steps, PACKETS[index // 2 % len(PACKETS)],
                              staging="global" if index == 2 else "private")], configuration)
