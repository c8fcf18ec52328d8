// The back end emits a native atomic only if it is promised memory on which
// that works. A false promise loses updates silently.

// DEFINE: %{emit} = %emit_ir -mcpu=gfx90a %with_options %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not='!amdgpu.no.'
// RUN: %{emit} | %{check} --check-prefixes=CHECK,INT
// RUN: %{emit} -mllvm -wave-lower-memory=device \
// RUN:   | %{check} --check-prefixes=CHECK,INT,ALL
// RUN: %{emit} -mllvm -wave-lower-memory=shared | %{check}

void updates(global atomic_int *i, global atomic_float *f) {
  // CHECK: atomicrmw or
  // INT-SAME: !amdgpu.no.fine.grained.memory {{.*}} !amdgpu.no.remote.memory
  atomic_fetch_or(i, 1);
  // CHECK: atomicrmw xor
  // ALL-SAME: !amdgpu.no.fine.grained.memory {{.*}} !amdgpu.no.remote.memory
  atomic_fetch_xor_explicit(i, 1, memory_order_relaxed,
                            memory_scope_all_svm_devices);
  // CHECK: atomicrmw fadd
  // ALL-SAME: !amdgpu.no.fine.grained.memory {{.*}} !amdgpu.no.remote.memory
  atomic_fetch_add(f, 1.0f);
}
