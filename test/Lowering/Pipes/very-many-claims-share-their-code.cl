// The back end's time grows with the square of a function's blocks, so beyond 64
// claims they become calls. A private packet still stays out of memory.

// RUN: %emit_ir -mcpu=gfx90a -DLAST= %s | FileCheck %s --check-prefix=FEW
// RUN: %emit_ir -mcpu=gfx90a -DLAST=ONE %s | FileCheck %s --implicit-check-not=alloca

// FEW-NOT: @wavelower.
// CHECK-LABEL: define {{.*}} @k(
// CHECK-NOT: atomicrmw
// CHECK-COUNT-65: call {{.*}} @wavelower.write_pipe
// CHECK: define internal {{.*}} @wavelower.write_pipe
// CHECK: atomicrmw add

#define ONE { int packet = *in++; write_pipe(out, &packet); }
#define FOUR(X) X X X X
kernel void k(write_only pipe int out, global int *in) { FOUR(FOUR(FOUR(ONE))) LAST }
