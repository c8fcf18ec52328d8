// Even groups write and odd groups read, until each work-item has its quota.

#define QUOTA 16
#define ME (get_group_id(0) / 2 * get_local_size(0) + get_local_id(0))
#define SLEEP __asm volatile("nanosleep.u32 500;")

kernel void stream(write_only pipe uint to, read_only pipe uint from, global uint *log) {
  for (uint done = 0; done < QUOTA;) {
    uint at = ME * QUOTA + done, packet = at;
    if (get_group_id(0) % 2 ? read_pipe(from, &packet) : write_pipe(to, &packet)) {
      SLEEP;
      continue;
    }
    if (get_group_id(0) % 2)
      log[at] = packet;
    done++;
  }
}

// A packet spans two of the cache's sectors, and its first word gives the rest.
#define PACKET(number) ((uint16)(number) * (uint16)(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31))
#define TORN 0xffffffff

// Moves one work-item's share of a reservation, and commits that.
#define RESERVED(PREFIX, END, PIPE, COUNT, INDEX)                              \
  {                                                                            \
    reserve_id_t id = PREFIX##reserve_##END##_pipe(PIPE, COUNT);               \
    if (!is_valid_reserve_id(id))                                              \
      return false;                                                            \
    END##_pipe(PIPE, id, INDEX, packet);                                       \
    PREFIX##commit_##END##_pipe(PIPE, id);                                     \
    return true;                                                               \
  }

#define TRY(END)                                                               \
  static bool try_##END(END##_only pipe uint16 p, uint form, uint16 *packet) { \
    if (form == 1)                                                             \
      RESERVED(, END, p, 1, 0)                                                 \
    if (form == 2)                                                             \
      RESERVED(sub_group_, END, p, get_sub_group_size(), get_sub_group_local_id()) \
    if (form == 3)                                                             \
      RESERVED(work_group_, END, p, get_local_size(0), get_local_id(0))        \
    return END##_pipe(p, packet) == 0;                                         \
  }
TRY(read)
TRY(write)

// Each group takes two bits of `forms`, which say how it claims.
kernel void stress(write_only pipe uint16 to, read_only pipe uint16 from, global uint *log,
                   uint forms) {
  uint form = forms >> get_group_id(0) % 16 * 2 & 3;
  for (uint done = 0; done < QUOTA;) {
    uint at = ME * QUOTA + done;
    uint16 packet = PACKET(at);
    if (get_group_id(0) % 2 == 0) {
      done += try_write(to, form, &packet);
    } else if (try_read(from, form, &packet)) {
      uint16 odd = packet ^ PACKET(packet.s0);
      uint8 eight = odd.lo | odd.hi;
      uint4 four = eight.lo | eight.hi;
      log[at] = four.x | four.y | four.z | four.w ? TORN : packet.s0;
      done++;
    }
  }
}

// The usual search: the host launches this for each level's frontier.
kernel void search_level(global const uint *first_edge, global const uint *neighbours,
                         global uint *distances, global const uint *frontier, uint size,
                         global uint *next_frontier, global uint *next_size, uint distance) {
  if (get_global_id(0) >= size)
    return;
  uint vertex = frontier[get_global_id(0)];
  for (uint edge = first_edge[vertex]; edge < first_edge[vertex + 1]; edge++) {
    uint next = neighbours[edge];
    if (distances[next] > distance && atomic_min(&distances[next], distance) > distance)
      next_frontier[atomic_inc(next_size)] = next;
  }
}
