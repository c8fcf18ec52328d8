"""Checks the benchmark kernels in a code object against results computed here.

Usage: rocm_kernels.py CODE_OBJECT
"""
import random
import struct
import subprocess
import sys

ITEMS, GROUP = 1024, 256
rng = random.Random(1)
ints = [rng.randrange(-1000, 1000) for _ in range(ITEMS)]


def run(kernel, *args, grid=ITEMS, group=GROUP, show):
    """Returns the words that each --print in `show` gives."""
    command = ["wavelower-sim", sys.argv[1], f"--kernel={kernel}", f"--global={grid}",
               f"--local={group}", f"--seed={rng.randrange(1000)}"]
    command += [f"--arg={arg}" for arg in args] + [f"--print={spec}" for spec in show]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [[float(word) for word in line.rpartition(":")[2].split()] for line in lines]


def values(kind, numbers):
    return f"values:{kind}:" + ",".join(map(str, numbers))


def full_pipe(words, packet_words):
    """A pipe of 32-bit words with room for one more packet, as a buffer."""
    count = len(words) // packet_words
    header = struct.unpack("<32i", struct.pack("<3Q104x", 0, count, count + 1))
    return values("i32", [*header, *words, *[0] * packet_words])


def chunks(items, size=GROUP):
    return [items[at:at + size] for at in range(0, len(items), size)]


def check_atomics():
    stats, seen = run("atomic_c11", values("i32", ints), "zero:i32:2", "zero:i32:1", show=[1, 2])
    assert stats[0] == max(ints) and stats[1] in ints and seen == [1]

    data = [x % 256 for x in ints]
    bins, = run("atomic_histogram", values("u8", data), "zero:u32:256", show=[1])
    assert bins == [data.count(x) for x in range(256)]


def check_broadcasts():
    out, = run("group_broadcast", values("f32", ints), "u32:77", show=[0])
    assert out == [g[77] for g in chunks(ints) for _ in g]

    out, = run("group_broadcast_one_wave", values("i32", ints), group=32, show=[0])
    assert out == [x + g[5] for g in chunks(ints, 32) for x in g]

    out, = run("group_broadcast_3d", values("i64", ints), grid="8,4,32", group="8,4,4", show=[0])
    assert out == [g[7 + 8 + 64] - g[0] for g in chunks(ints, 128) for _ in g]


def check_collectives():
    out, kept = run("group_compact", values("i32", ints), f"zero:i32:{ITEMS}", "zero:u32:1",
                    show=[1, 2])
    positive = [x for x in ints if x > 0]
    assert kept == [len(positive)] and sorted(out[:len(positive)]) == sorted(positive)

    out, = run("group_normalize", values("f32", ints), show=[0])
    exact = [x - sum(g) / GROUP for g in chunks(ints) for x in g]
    assert all(abs(x - y) < 1e-3 for x, y in zip(out, exact, strict=True))

    votes = [1] * GROUP + [-1] * GROUP + [1] * (GROUP - 1) + [-1] + ints[:GROUP]
    out, = run("group_vote", values("i32", votes), "zero:i32:4", show=[1])
    assert out == [0, 2, 1, 1]


def check_pipes():
    packets, status = run("pipe_write", values("i32", ints), "pipe:i32:2000",
                          f"zero:i32:{ITEMS}", show=[1, 2])
    assert sorted(packets) == sorted(ints) and status == [0] * ITEMS

    # ROCm loses packets when readers empty a pipe, so each read leaves some.
    out, left = run("pipe_read", full_pipe(ints + [7], 1), f"zero:i32:{ITEMS}",
                    f"zero:i32:{ITEMS}", show=[1, "0:pipe:i32"])
    assert sorted(out) == sorted(ints) and left == [7]

    out, = run("pipe_reserve_group", full_pipe(ints + [0] * 4, 4), f"zero:i32:{ITEMS}",
               grid=256, group=128, show=[1])
    assert sorted(chunks(out, 512)) == sorted(chunks(ints, 512))

    counts = [x % 4 for x in ints]
    packets, = run("pipe_reserve_item", values("u32", counts), "pipe:u32:4000", show=[1])
    assert sorted(packets) == [i for i, count in enumerate(counts) for _ in range(count)]

    rays = [[i, i + 1, i + 2, i, i % 7] for i in range(ITEMS + 1)]
    out, = run("pipe_filter_struct", full_pipe(sum(rays, []), 5), "pipe:20:1024", show=["1:i32"])
    written = chunks(out[32:], 5)[:int(out[2])]
    assert sorted(written) == [[*r[:4], r[4] + 1] for r in rays[:ITEMS] if r[4] < 4]


check_atomics()
check_broadcasts()
check_collectives()
check_pipes()
