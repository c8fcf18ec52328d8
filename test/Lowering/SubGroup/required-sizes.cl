// A required size picks the waves where the chip has both kinds, and otherwise
// splits them. A row of 16 needs no move through LDS, and no more steps.
// RUN: %emit_isa -mcpu=gfx90a %s | FileCheck %s --check-prefixes=CHECK,GFX9
// RUN: %emit_isa -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,GFX11

#define REQUIRE(N) __attribute__((intel_reqd_sub_group_size(N))) kernel
#define OWN data[get_local_id(0)]

// CHECK-LABEL: {{^}}sum_of_16:
// CHECK-COUNT-4: v_add_{{.*}}_dpp {{.*}} row_shl
// GFX9: row_newbcast:0
// GFX11: row_share:0
// CHECK-NOT: _dpp
// CHECK: s_endpgm
REQUIRE(16) void sum_of_16(global int *data) { OWN = sub_group_reduce_add(OWN); }

// CHECK-LABEL: {{^}}scan_of_16:
// CHECK-COUNT-4: v_add_{{.*}}_dpp {{.*}} row_shr
// CHECK-NOT: _dpp
// CHECK: s_endpgm
REQUIRE(16) void scan_of_16(global int *data) { OWN = sub_group_scan_inclusive_add(OWN); }

// CHECK-LABEL: {{^}}size_64:
// GFX11: .amdhsa_wavefront_size32 0
REQUIRE(64) void size_64(global int *data) { OWN = get_max_sub_group_size(); }

// CHECK-LABEL: {{^}}size_32:
// GFX11: .amdhsa_wavefront_size32 1
REQUIRE(32) void size_32(global int *data) { OWN = get_max_sub_group_size(); }

// CHECK-LABEL: {{^}}block:
// CHECK-DAG: global_load_{{dword|b32}} {{.*}} offset:64
// CHECK-DAG: global_store_{{dword|b32}} {{.*}} offset:320
__attribute__((reqd_work_group_size(16, 1, 1))) REQUIRE(16) void block(global uint *data) {
  intel_sub_group_block_write2(data + 64, intel_sub_group_block_read2(data));
}
