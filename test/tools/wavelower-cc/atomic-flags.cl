// Clang's flags about atomics choose the pass's kind of memory, and an explicit
// option overrides them.
// DEFINE: %{isa} = wavelower-cc -mcpu=gfx90a -S %s -o -
// RUN: %{isa} | FileCheck %s --check-prefix=DEFAULT
// RUN: %{isa} -munsafe-fp-atomics | FileCheck %s --check-prefix=DEVICE
// RUN: %{isa} -munsafe-fp-atomics -mno-unsafe-fp-atomics | FileCheck %s --check-prefix=DEFAULT
// RUN: %{isa} -mllvm -wave-lower-memory=device | FileCheck %s --check-prefix=DEVICE
// RUN: %{isa} -mllvm=-wave-lower-memory=default -munsafe-fp-atomics -### 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: "-wave-lower-memory=device" "-mllvm" "-wave-lower-memory=default"
// RUN: %if llvm-21-or-later %{ %{isa} -fno-atomic-remote-memory -fno-atomic-fine-grained-memory | FileCheck %s --check-prefix=DEVICE %}
// RUN: %if llvm-21-or-later %{ %{isa} -munsafe-fp-atomics -fatomic-fine-grained-memory | FileCheck %s --check-prefix=SHARED %}
// RUN: %if llvm-21-or-later %{ %{isa} -fatomic-remote-memory | FileCheck %s --check-prefix=SHARED %}
// RUN: %if llvm-21-or-later %{ %{isa} -mllvm -wave-lower-memory=device -fatomic-remote-memory | FileCheck %s --check-prefix=DEVICE %}

// DEFAULT-LABEL: {{^}}add:
// DEFAULT: global_atomic_cmpswap
// DEVICE-LABEL: {{^}}add:
// DEVICE: global_atomic_add_f32
// SHARED-LABEL: {{^}}add:
// SHARED: global_atomic_cmpswap
kernel void add(global atomic_float *f) {
  atomic_fetch_add_explicit(f + get_local_id(0), 1.0f, memory_order_relaxed);
}
