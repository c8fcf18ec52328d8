// The specification defines these: every size is 1 and every id is 0.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK: ret i64 1
size_t sizes(void) {
  return get_global_size(3) * get_local_size(4) * get_num_groups(-1) *
         get_enqueued_local_size(3);
}

// CHECK: ret i64 0
size_t ids(void) {
  return get_global_id(3) | get_local_id(4) | get_group_id(-1) |
         get_global_offset(3);
}
