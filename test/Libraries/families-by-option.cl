// only= and skip= decide, family by family, what is left for a library.
// DEFINE: %{clang} = %wavecl -fplugin=%plugin -mcpu=gfx90a -O2 -c %s -o %t.o
// DEFINE: %{left} = llvm-nm --undefined-only --just-symbol-name --demangle %t.o
// RUN: %{clang} && %{left} | count 0

// DEFINE: %{family} =
// DEFINE: %{skip} = %{clang} -mllvm -wave-lower-skip=%{family} && %{left} > %t.txt \
// DEFINE:   && count 1 < %t.txt && FileCheck %s --check-prefix=%{family} < %t.txt
// REDEFINE: %{family} = pipes
// RUN: %{skip}
// pipes: __write_pipe_2
// REDEFINE: %{family} = atomics
// RUN: %{skip}
// atomics: atomic_inc
// REDEFINE: %{family} = work-group
// RUN: %{skip}
// work-group: work_group_reduce_add
// REDEFINE: %{family} = sub-group
// RUN: %{skip}
// sub-group: sub_group_reduce_max
// REDEFINE: %{family} = work-item
// RUN: %{skip}
// work-item: get_global_id
// REDEFINE: %{family} = fences
// RUN: %{skip}
// fences: mem_fence
// REDEFINE: %{family} = address-spaces
// RUN: %{skip}
// address-spaces: __to_global

// DEFINE: %{only} = FileCheck %s --check-prefix=ONLY --implicit-check-not=_pipe --implicit-check-not=atomic_
// RUN: %{clang} -mllvm -wave-lower-only=pipes,atomics && %{left} | %{only}
// RUN: %plaincl -mcpu=gfx90a -O2 -c -emit-llvm %s -o - \
// RUN:   | %waveopt -passes='wave-lower<only=pipes+atomics>' -o %t.o
// RUN: %{left} | %{only}
// ONLY-DAG: work_group_reduce_add
// ONLY-DAG: sub_group_reduce_max
// ONLY-DAG: get_global_id
// ONLY-DAG: mem_fence
// ONLY-DAG: __to_global

// A skipped family comes from ROCm and works with the rest.
// DEFINE: %{mixed} = %rocmcl -fpass-plugin=%plugin -fplugin=%plugin -mcpu=gfx90a -O2 %s -o %t \
// DEFINE:   -mllvm -wave-lower-skip=work-group,work-item && \
// DEFINE:   wavelower-sim %t --kernel k --global 128 --local 128 --arg pipe:i32:1 --arg zero:i32:1 \
// DEFINE:   --print 0:pipe:i32 --print 1 | FileCheck %s --check-prefix=MIXED
// RUN: %if rocm && simulator %{ %{mixed} %}
// MIXED: arg 0: pipe with 1 of 1 packets: 8128
// MIXED: arg 1: 128

kernel void k(write_only pipe int p, global int *counter) {
  int x = sub_group_reduce_max(work_group_reduce_add((int)get_global_id(0)));
  write_pipe(p, &x);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_inc(to_global((int *)counter));
}
