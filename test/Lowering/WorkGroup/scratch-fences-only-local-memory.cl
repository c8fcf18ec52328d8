// A full fence would make every collective wait for the kernel's global stores.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --implicit-check-not='fence sync'

// CHECK: store {{.*}} addrspace(3)
// CHECK: fence syncscope("workgroup") release, !mmra ![[TAG:[0-9]+]]
// CHECK: @llvm.amdgcn.s.barrier
// CHECK: fence syncscope("workgroup") acquire, !mmra ![[TAG]]
// CHECK: load {{.*}} addrspace(3)
// CHECK: ![[TAG]] = {{.*}} !"local"}
#include "Inputs/kernel.h"

KERNEL(broadcast, x = work_group_broadcast(x, n))
