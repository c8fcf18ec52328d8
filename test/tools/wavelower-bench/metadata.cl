// Names that YAML would take for other things, and a kernel with no arguments.
// RUN: %stand_in
// RUN: %bench %s --static | FileCheck %s
// CHECK:     Each kernel
// CHECK-DAG: {{^}}null unchecked
// CHECK-DAG: {{^}}yes unchecked

typedef int on;

kernel void null(void) {}
kernel void yes(global on *out, on value) { *out = value; }
