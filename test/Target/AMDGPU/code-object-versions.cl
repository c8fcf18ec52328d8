// Version 4 has the grid's sizes in the dispatch packet, and later versions in
// the implicit arguments. The global offset moves too.

// RUN: %emit_ir -mcpu=gfx90a -mcode-object-version=4 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,V4
// RUN: %emit_ir -mcpu=gfx90a -mcode-object-version=5 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LATER
// RUN: %emit_ir -mcpu=gfx90a -mcode-object-version=6 %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LATER

// CHECK-LABEL: @size(
// V4: @llvm.amdgcn.dispatch.ptr
// V4: getelementptr {{.*}}, i64 8
// LATER: @llvm.amdgcn.implicitarg.ptr
// LATER: getelementptr {{.*}}, i64 16
size_t size(void) { return get_enqueued_local_size(2); }

// CHECK-LABEL: @offset(
// CHECK: @llvm.amdgcn.implicitarg.ptr
// V4: getelementptr {{.*}}, i64 8
// LATER: getelementptr {{.*}}, i64 48
size_t offset(void) { return get_global_offset(1); }
