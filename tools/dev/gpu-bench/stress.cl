// Each work-item claims one packet and then, in the mixed kernels, reserves
// counts[i] more. Packet k of work-item i is cell i * CELLS + k, with the single
// one last. Bit 0 of granted[i] tells of the single, bit 1 of the reservation.

#define CELLS 5

#define SINGLE(VERB)                                                           \
  size_t i = get_global_id(0);                                                 \
  global uint *own = cells + i * CELLS;                                        \
  granted[i] = VERB##_pipe(p, &own[CELLS - 1]) == 0;

#define KERNELS(VERB)                                                          \
  kernel void VERB##_singles(VERB##_only pipe uint p, global uint *cells,      \
                             global uchar *counts, global uchar *granted) {    \
    SINGLE(VERB)                                                               \
  }                                                                            \
  kernel void VERB##_mixed(VERB##_only pipe uint p, global uint *cells,        \
                           global uchar *counts, global uchar *granted) {      \
    SINGLE(VERB)                                                               \
    /* Some lanes sit out, so that a warp's claim has gaps. */                 \
    if (counts[i] == 0)                                                        \
      return;                                                                  \
    reserve_id_t id = reserve_##VERB##_pipe(p, counts[i]);                     \
    if (is_valid_reserve_id(id)) {                                             \
      for (uint k = 0; k < counts[i]; k++)                                     \
        VERB##_pipe(p, id, k, &own[k]);                                        \
      commit_##VERB##_pipe(p, id);                                             \
      granted[i] |= 2;                                                         \
    }                                                                          \
  }

KERNELS(read)
KERNELS(write)
