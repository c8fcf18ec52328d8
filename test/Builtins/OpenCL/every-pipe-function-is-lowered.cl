// Pipe functions are part of the language, so no header lists them.

// RUN: %wavecl -mcpu=gfx90a -O0 -Werror %s -o %t.hsaco
// RUN: %emit_ir -mcpu=gfx1200 %s | FileCheck %s --implicit-check-not=_pipe
// RUN: %emit_ir -mcpu=gfx1030 -cl-std=CL3.0 %s \
// RUN:   | FileCheck %s --implicit-check-not=_pipe

// CHECK: {{^}}define {{.*}} @reads(
// CHECK: {{^}}define {{.*}} @writes(
#define RESERVED(GROUP, VERB)                                                  \
  id = GROUP##reserve_##VERB##_##pipe(p, 2);                                   \
  *status += is_valid_reserve_id(id) + VERB##_##pipe(p, id, 1, packet);        \
  GROUP##commit_##VERB##_##pipe(p, id);

#define KERNEL(VERB)                                                           \
  kernel void VERB##s(VERB##_only pipe short3 p, global short3 *packet,        \
                      global int *status) {                                    \
    *status = VERB##_##pipe(p, packet);                                        \
    *status += get_pipe_num_packets(p) + get_pipe_max_packets(p);              \
    reserve_id_t RESERVED(, VERB) RESERVED(sub_group_, VERB)                   \
        RESERVED(work_group_, VERB)                                            \
  }

KERNEL(read)
KERNEL(write)
