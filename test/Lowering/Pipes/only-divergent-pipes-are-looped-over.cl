// One claim serves the lanes that hold the same pipe. A kernel's argument is
// the same in all of them, and a function's need not be.

// RUN: %emit_ir -mcpu=gfx90a -Rpass-missed=wave-lower -DKIND= %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=FUNCTION
// RUN: %plaincl -mcpu=gfx90a -O2 -S -emit-llvm -DKIND=kernel %s -o - \
// RUN:   | %lower | llvm-extract -S -func=writes | FileCheck %s --check-prefix=KERNEL

// FUNCTION: remark: {{.*}}not provably the same in all lanes
// FUNCTION: icmp {{eq|ne}} ptr addrspace(1)
// KERNEL-NOT: icmp {{eq|ne}} ptr addrspace(1)
// KERNEL: atomicrmw add
KIND void writes(write_only pipe int p, global int *packet) {
  write_pipe(p, packet);
}
