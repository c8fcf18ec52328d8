// Two modules agree on the name of an overloaded function, whose address spaces
// are renumbered in both.
// REQUIRES: simulator
// DEFINE: %{spir} = clang -cl-std=CL2.0 -target spir64 -O1 -emit-llvm -c %s
// RUN: %{spir} -DCALLER -o %t.caller.bc
// RUN: %{spir} -o %t.callee.bc
// RUN: wavelower-cc -mcpu=gfx90a -nogpulib %t.caller.bc %t.callee.bc -o %t
// RUN: wavelower-sim %t --kernel k --global 1 --local 1 --arg iota:i32:3 --arg iota:i32:6 \
// RUN:   --print 0 | FileCheck %s
// CHECK: arg 0: 2 1 50

// RUN: %if llvm-22 %{ wavelower-cc --target=nvptx64-nvidia-cuda -mcpu=sm_90 %t.caller.bc \
// RUN:   %t.callee.bc -o - 2>&1 | FileCheck %s --check-prefix=PTX --implicit-check-not=warning \
// RUN:   --implicit-check-not=.extern --implicit-check-not=ld.const %}
// PTX: .visible .entry k(

#ifdef CALLER
__attribute__((overloadable)) int first(const int *p);
__attribute__((overloadable)) int first(constant int *p);
kernel void k(global int *data, constant int *table) {
  data[0] = first(data + 2);
  data[2] = first(table + 5);
}
#else
__attribute__((overloadable)) int first(const int *p) { return *p; }
__attribute__((overloadable)) int first(constant int *p) { return 10 * *p; }
#endif
