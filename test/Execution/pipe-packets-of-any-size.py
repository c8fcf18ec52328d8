# REQUIRES: simulator
# RUN: %python %s
"""Single packets of every size and alignment, in private, global and local memory, through pipes
that are overfilled, over-read and wrapped. A copy must move each byte and touch no other."""
from harness.configurations import deal, seeded
from tables.pipes import ENDS, Packet, PipeKernel, Step
from tables.run import check_kernels

PACKETS = [Packet("char", 1), Packet("short", 2), Packet("float", 4), Packet("long", 8),
           Packet("int4", 16), Packet("float8", 32), Packet("double16", 128), Packet("uchar", 1, 3),
           Packet("uchar", 1, 8), Packet("uchar", 1, 37), Packet("short", 2, 3),
           Packet("short", 2, 32), Packet("int", 4, 5), Packet("int", 4, 65), Packet("long", 8, 3),
           Packet("int4", 16, 70)]

for configuration, share in deal([(end, each) for end in ENDS for each in PACKETS],
                                 optimised_copies=1):
    rng, kernels = seeded(configuration), []
    for end, packet in share:
        staging = rng.choice(["global"] + ["private"] * 2 * (packet.size <= 260)
                             + ["local"] * (packet.size <= 64))
        form = "item" if staging != "local" and rng.random() < 0.25 else "single"
        kernels.append(PipeKernel(end, [Step(form, guarded=rng.random() < 0.5)], packet,
                                  staging=staging))
    check_kernels(kernels, configuration)
