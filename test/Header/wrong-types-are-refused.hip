// A wrong type gets one static_assert that says what is accepted, and no errors
// from inside the header after it.
// RUN: not %barehip --offload-arch=gfx90a --offload-device-only -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

#include <wavelower/device.hpp>
using namespace wavelower;

struct Pair {
  float First, Second;
};
struct Counted {
  __attribute__((device)) Counted(const Counted &);
};
struct alignas(256) Page {};

// CHECK-DAG: error: {{.*}}a pipe's packets must be trivially copyable
template class wavelower::pipe<Counted>;
// CHECK-DAG: error: {{.*}}a pipe aligns its packets to at most 128 bytes
template class wavelower::pipe<Page>;

__attribute__((device)) void misuse(Pair P, const Counted &C) {
  // CHECK-DAG: error: {{.*}}this operator takes an integer of up to 64 bits, _Float16, float or double
  block::reduce(P, plus{});
  // CHECK-DAG: error: {{.*}}a bitwise operator takes an integer
  warp::inclusive_scan(1.0f, bit_or{});
  // CHECK-DAG: error: {{.*}}a logical operator takes a bool
  block::exclusive_scan(1, logical_or{});
  // CHECK-DAG: error: {{.*}}the operator must be one of this header's
  block::reduce(1, [](int A, int B) { return A + B; });
  // CHECK-DAG: error: {{.*}}a broadcast takes a trivially copyable type
  warp::broadcast(C, 0);
}
