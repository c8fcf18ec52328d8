// A loop that retries a failed call expects the other end to run, which only
// streaming mode allows. A loop that stops at a failure, or goes on regardless,
// does not.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning:
// RUN: %wavecl -mcpu=gfx90a -O0 -S %s -o %t -fno-caret-diagnostics 2>&1 | %{check}
// RUN: %wavecl -mcpu=gfx90a -O3 -S %s -o %t -fno-caret-diagnostics 2>&1 | %{check}
// RUN: %wavecl -mcpu=gfx90a -O3 -S %s -o %t -fplugin=%plugin -mllvm -wave-lower-pipes=streaming \
// RUN:   -fno-caret-diagnostics 2>&1 | %{check} --check-prefix=STREAMING

#define KERNEL(name) kernel void name(read_only pipe int p, global int *data, int n)

// CHECK-DAG: warning: {{.*}}polls{{.*}}: read_pipe: this loop retries {{.*}} streaming mode (-wave-lower-pipes=streaming)
KERNEL(polls) {
  while (read_pipe(p, data)) {}
}

// CHECK-DAG: warning: {{.*}}counts_successes{{.*}}: read_pipe: this loop retries
KERNEL(counts_successes) {
  for (int done = 0; done < n;)
    if (read_pipe(p, data + done) == 0)
      done++;
}

// CHECK-DAG: warning: {{.*}}gives_up{{.*}}: read_pipe: this loop retries
KERNEL(gives_up) {
  for (int tries = 0; tries < n; tries++)
    if (read_pipe(p, data) == 0)
      break;
}

// CHECK-DAG: warning: {{.*}}serves_a_queue{{.*}}: read_pipe: this loop retries
KERNEL(serves_a_queue) {
  while (atomic_load((global atomic_int *)data)) {
    int packet;
    if (read_pipe(p, &packet) == 0)
      atomic_sub(data, packet);
  }
}

// CHECK-DAG: warning: {{.*}}commits_late{{.*}}: reserve_read_pipe: this loop retries
// STREAMING: warning: {{.*}}commits_late{{.*}}: reserve_read_pipe: {{.*}} commit before the next barrier
KERNEL(commits_late) {
  reserve_id_t id;
  do
    id = reserve_read_pipe(p, 2);
  while (!is_valid_reserve_id(id));
  barrier(CLK_GLOBAL_MEM_FENCE);
  commit_read_pipe(p, id);
}

// CHECK-DAG: warning: {{.*}}commits_in_time{{.*}}: reserve_read_pipe: this loop retries
KERNEL(commits_in_time) {
  while (n) {
    reserve_id_t id = reserve_read_pipe(p, 2);
    n -= is_valid_reserve_id(id);
    commit_read_pipe(p, id);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  commit_read_pipe(p, reserve_read_pipe(p, 1));
}

KERNEL(drains) {
  while (read_pipe(p, data) == 0)
    data++;
}

KERNEL(drains_by_reservations) {
  for (reserve_id_t id; is_valid_reserve_id(id = reserve_read_pipe(p, 2));)
    read_pipe(p, id, 1, data++);
}

KERNEL(goes_on_regardless) {
  int misses = 0;
  for (int i = 0; i < n; i++)
    if (read_pipe(p, data + i))
      misses++;
  *data = misses;
}
