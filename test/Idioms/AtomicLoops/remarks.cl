// Each loop gets one remark, which names the option that would help.
//
// DEFINE: %{compile} = %wavecl -mcpu=gfx90a -O2 -fplugin=%plugin -S %s -o /dev/null \
// DEFINE:   -Rpass=wave-lower -Rpass-missed=wave-lower -fno-caret-diagnostics
// RUN: %{compile} 2>&1 | grep ' loop ' | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: %{compile} -mllvm -wave-lower-memory=shared 2>&1 | grep ' loop ' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SHARED
// RUN: %{compile} -mllvm -wave-lower-memory=device 2>&1 | FileCheck %s --check-prefix=DEVICE

#define UPDATE(new) for (int old; old = *p, atomic_cmpxchg(p, old, new) != old;)

// DEFAULT: [[@LINE+2]]:{{.*}} compare-and-swap loop rewritten as an atomic min [
// SHARED: [[@LINE+1]]:{{.*}} left as it is: the chip has no instruction for it on this memory
void minimum(volatile global int *p, int v) { UPDATE(v < old ? v : old); }

// DEVICE: [[@LINE+3]]:{{.*}} treats subnormals otherwise; native-float-atomics allows that
// DEFAULT-NEXT: [[@LINE+2]]:{{.*}} left as it is: {{.*}}; memory=device allows it
// SHARED-NEXT: [[@LINE+1]]:{{.*}} left as it is: the chip has no instruction
void add(volatile global int *p, float v) { UPDATE(as_int(as_float(old) + v)); }

// PCIe has no such update.
// DEFAULT-NEXT: [[@LINE+2]]:{{.*}} rewritten as an atomic or
// SHARED-NEXT: [[@LINE+1]]:{{.*}} left as it is: the chip has no instruction
void set(volatile global int *p, int v) { UPDATE(old | v); }

// CHECK-NEXT: [[@LINE+1]]:{{.*}} it compares floats, {{.*}}; native-float-atomics allows that
void ordered(volatile local int *p, float v) { UPDATE(as_float(old) < v ? as_int(v) : old); }

// CHECK-NEXT: [[@LINE+2]]:{{.*}} its add may be fused {{.*}}; native-float-atomics allows that
void fused(volatile local int *p, float v) {
  UPDATE(as_int(as_float(old) + v * v));
}

// CHECK-NEXT: [[@LINE+1]]:{{.*}} it is not known to be one add
void product(volatile local int *p, int v) { UPDATE(old * v); }

// CHECK-NEXT: [[@LINE+1]]:{{.*}} it does more than update one location
void counts(volatile local int *p, int v) { UPDATE(old + v) p[1] = 1; }

// CHECK-NEXT: [[@LINE+3]]:{{.*}} what follows depends on more than the old and the new value
int tries(volatile local int *p, int v) {
  int count = 0;
  UPDATE(old + v) count++;
  return count;
}

// CHECK-NEXT: [[@LINE+2]]:{{.*}} it waits for another work-item
void lock(volatile global int *p) {
  while (atomic_cmpxchg(p, 0, 1) != 0) {
  }
}

// CHECK-NEXT: rewritten as an atomic fadd [
kernel void reads_by_adding_zero(volatile local int *p, float v) {
  int old;
  if (get_local_id(0) == 0)
    do
      old = atomic_add(p, 0);
    while (atomic_cmpxchg(p, old, as_int(as_float(old) + v)) != old);
}
// CHECK-NOT: remark
