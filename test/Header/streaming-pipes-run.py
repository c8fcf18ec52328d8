# REQUIRES: simulator, hip
# RUN: %python %s
"""Even blocks write to a small streaming_pipe while odd ones read it, each in one of the four
ways. Every packet must arrive once and whole."""
from harness.checks import require
from header_programs import CONFIGURATIONS, compiled
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

BLOCK, BLOCKS, QUOTA = 128, 8, 3
SOURCE = """
struct Packet { unsigned Number, Check; };
using Pipe = wavelower::streaming_pipe<Packet>;
static_assert(sizeof(Pipe) == sizeof(void *));

#define TRY(END) \\
  template <typename Reservation> \\
  __device__ __forceinline__ bool END(Reservation slots, unsigned index, Packet &packet) { \\
    bool done = slots.END(index, packet); \\
    slots.commit(); \\
    return done; \\
  } \\
  __device__ __forceinline__ void move_##END(Pipe pipe, unsigned way, Packet &packet) { \\
    using namespace wavelower; \\
    unsigned lanes = warp::count(true), lane = warp::exclusive_scan(1u, plus{}); \\
    while (way == 0 ? !pipe.try_##END(packet) \\
         : way == 1 ? !END(pipe.reserve_##END(1), 0, packet) \\
         : way == 2 ? !END(warp::reserve_##END(pipe, lanes), lane, packet) \\
                    : !END(block::reserve_##END(pipe, blockDim.x), TID, packet)) {} \\
  }
TRY(read) TRY(write)

KERNEL stream(Pipe pipe, Packet *log, unsigned quota) {
  for (unsigned done = 0; done < quota; ++done) {
    unsigned at = (blockIdx.x / 2 * blockDim.x + TID) * quota + done;
    if (Packet packet{at, ~at}; blockIdx.x % 2 == 0)
      move_write(pipe, blockIdx.x / 2 % 4, packet);
    else
      move_read(pipe, blockIdx.x / 2 % 4, log[at]);
  }
}
"""

TOTAL = BLOCK * BLOCKS // 2 * QUOTA
for configuration in CONFIGURATIONS:
    for program in compiled(SOURCE, configuration):
        pipe, log = Pipe(program.rng, 8, 2 * BLOCK + 5), UINT.buffer([0] * 2 * TOTAL)
        program.launch("stream", Grid((BLOCK * BLOCKS,), (BLOCK,)), pipe.data, log,
                       UINT.pack([QUOTA]))
        words = UINT.unpack(log)
        require(sorted(zip(words[::2], words[1::2]))
                == [(number, 2**32 - 1 - number) for number in range(TOTAL)],
                "packets were lost, torn or repeated")
