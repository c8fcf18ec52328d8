// Between our two stages the optimiser must neither rename a pipe function nor
// move a claim across control flow. It may merge queries.

// RUN: %plaincl -mcpu=gfx90a -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s \
// RUN:   -o - | %waveopt -S -passes=wave-lower-prepare | FileCheck %s

// CHECK-DAG: declare {{.*}} @__write_pipe_2({{.*}} #[[PIPE:[0-9]+]]
// CHECK-DAG: declare {{.*}} @_Z13get_global_idj({{.*}} #[[QUERY:[0-9]+]]
// CHECK-DAG: attributes #[[PIPE]] = { convergent nobuiltin
// CHECK-DAG: attributes #[[QUERY]] = { nobuiltin {{.*}}memory(none)
void caller(write_only pipe int p, global int *in) {
  write_pipe(p, &in[get_global_id(0)]);
}
