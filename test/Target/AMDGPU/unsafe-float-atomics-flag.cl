// Clang 19 marks functions with -munsafe-fp-atomics, which then means
// memory=device. Later ones leave no trace of that flag or of -fatomic-* in the
// IR, so there only a driver can translate them.

// RUN: %emit_isa -mcpu=gfx90a %s | FileCheck %s --check-prefix=SAFE
// RUN: %emit_isa -mcpu=gfx90a %with_options -mllvm -wave-lower-memory=device %s \
// RUN:   | FileCheck %s --check-prefix=NATIVE
// RUN: %if llvm-19 %{ %emit_isa -mcpu=gfx90a -munsafe-fp-atomics %s \
// RUN:   | FileCheck %s --check-prefix=NATIVE %}

// DEFINE: %{frontend} = %plaincl %extensions -mcpu=gfx90a -S -emit-llvm %s
// RUN: %if llvm-20-or-later %{ %{frontend} -o %t.ll && %{frontend} -o - \
// RUN:   -munsafe-fp-atomics | diff - %t.ll %}
// RUN: %if llvm-21-or-later %{ %{frontend} -o - -fatomic-ignore-denormal-mode \
// RUN:   -fatomic-fine-grained-memory -fatomic-remote-memory | diff - %t.ll %}

// SAFE: global_atomic_cmpswap
// NATIVE: global_atomic_add_f32
float add(global atomic_float *p, float x) {
  return atomic_fetch_add_explicit(p, x, memory_order_relaxed);
}
