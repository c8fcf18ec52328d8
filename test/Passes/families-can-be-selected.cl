// only= and skip= leave the other families to a library, from clang and from opt.

// DEFINE: %{clang} = %emit_ir -mcpu=gfx90a %with_options %s -mllvm
// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{^declare.*@_}}' \
// DEFINE:   --check-prefixes
// RUN: %{clang} -wave-lower-skip=atomics,fences | %{check}=ATOMICS,FENCES
// RUN: %{clang} -wave-lower-only=atomics,fences,pipes,address-spaces \
// RUN:   | %{check}=ITEM,GROUP,WAVE

// RUN: %plaincl -mcpu=gfx90a -O0 -S -emit-llvm %s -o %t.ll
// DEFINE: %{opt} = %waveopt -S %t.ll -passes
// RUN: %{opt}='wave-lower<skip=pipes+work-item>' | %{check}=ITEM,PIPES
// RUN: %{opt}='wave-lower<skip=sub-group;skip=address-spaces>' \
// RUN:   | %{check}=WAVE,SPACES
// RUN: %{opt}='wave-lower<only=work-item+work-group+sub-group>' \
// RUN:   | %{check}=ATOMICS,FENCES,PIPES,SPACES

kernel void caller(global int *p, write_only pipe int out) {
  // ITEM: {{^declare.*@_}}Z13get_global_id
  int x = get_global_id(0);
  // ATOMICS: {{^declare.*@_}}Z10atomic_add
  x = atomic_add(p, x);
  // GROUP: {{^declare.*@_}}Z21work_group_reduce_add
  x = work_group_reduce_add(x);
  // WAVE: {{^declare.*@_}}Z20sub_group_reduce_add
  x = sub_group_reduce_add(x);
  // FENCES: {{^declare.*@_}}Z7barrier
  barrier(CLK_LOCAL_MEM_FENCE);
  // PIPES: {{^declare.*@_}}_write_pipe
  write_pipe(out, &x);
  // SPACES: {{^declare.*@_}}_to_global
  *to_global(p) = x;
}
