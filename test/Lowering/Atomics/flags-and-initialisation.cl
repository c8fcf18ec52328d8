// A flag is a word that is exchanged with 1, and atomic_init is not atomic.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK-LABEL: @test_and_set(
// CHECK: %[[OLD:.+]] = atomicrmw xchg {{.*}}, i32 1 {{.*}} seq_cst
// CHECK: icmp ne i32 %[[OLD]], 0
bool test_and_set(global atomic_flag *f) { return atomic_flag_test_and_set(f); }

// CHECK-LABEL: @clear(
// CHECK: store atomic i32 0, {{.*}} seq_cst
void clear(global atomic_flag *f) { atomic_flag_clear(f); }

// CHECK-LABEL: @initialise(
// CHECK: store double
void initialise(global atomic_double *p) { atomic_init(p, 1.5); }
