# REQUIRES: simulator, rocm, amdgpu-runner
# RUN: %python %s
"""A pipe left by a kernel built with ROCm's device libraries works in ours, and the other way
round. ROCm resets both indices when it empties a pipe, so only the packets are compared."""
from harness.checks import require, require_equal
from harness.configurations import STREAMING, configurations
from harness.programs import compiled_together
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

SOURCE = """
kernel void produce(write_only pipe uint p, global uint *values) {
  write_pipe(p, values + get_global_id(0));
}
kernel void consume(read_only pipe uint p, global uint *values) {
  read_pipe(p, values + get_global_id(0));
}
"""
CAPACITY = 200
# How many packets each launch writes and then reads. The pipe wraps, and is emptied twice.
TURNS = [(150, 100), (140, 190), (70, 30), (160, 200)]


def pass_packets(producer, consumer, pipe):
    for written, read in TURNS:
        waiting, values = pipe.unread(), bytearray(producer.rng.randbytes(4 * written))
        producer.launch("produce", Grid((written,), (10,)), pipe.data, values)
        queue = pipe.unread()
        require(queue[:len(waiting)] == waiting, "unread packets changed")
        require_equal("written packets", sorted(UINT.unpack(b"".join(queue[len(waiting):]))),
                      sorted(UINT.unpack(values)))

        values = bytearray(4 * read)
        consumer.launch("consume", Grid((read,), (10,)), pipe.data, values)
        require_equal("read packets", sorted(UINT.unpack(values)),
                      sorted(UINT.unpack(b"".join(queue[:read]))))
        require(pipe.unread() == queue[read:], "the wrong packets are left")


for configuration in configurations(("CL2.0",))[1::4]:
    peer = configuration.but(rocm=True, level="-O3", code_object_version=5)
    for ours, streaming, rocm in compiled_together(SOURCE, configuration,
                                                   configuration.with_option(STREAMING), peer):
        pipe = Pipe(ours.rng, 4, CAPACITY)
        pass_packets(streaming, rocm, pipe)
        pass_packets(ours, rocm, pipe)
        pass_packets(streaming, streaming, pipe)
        pass_packets(rocm, streaming, pipe)
        pass_packets(rocm, ours, pipe)
