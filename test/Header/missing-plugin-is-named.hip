// Without the plugin, the error says so, at any level and for either vendor.
// RUN: not %barehip --offload-arch=gfx90a --offload-device-only -O0 -S %s -o %t 2>&1 | FileCheck %s
// RUN: not %barehip --offload-arch=gfx90a --offload-device-only -O3 -S %s -o %t 2>&1 | FileCheck %s
// RUN: not %barecuda --offload-arch=sm_80 --offload-device-only -O0 -S %s -o %t 2>&1 | FileCheck %s
// RUN: not %barecuda --offload-arch=sm_80 --offload-device-only -O3 -S %s -o %t 2>&1 | FileCheck %s
// CHECK: error: {{.*}}block_reduce_add{{.*}}the WaveLower plugin is missing: compile with -fpass-plugin=

// Including the header asks for nothing.
// RUN: %barehip --offload-arch=gfx90a --offload-device-only -O0 -S %s -o %t -DUNUSED

#include <wavelower/device.hpp>

#ifndef UNUSED
__attribute__((device, used)) void sum(int *Data) {
  *Data = wavelower::block::reduce(*Data, wavelower::plus{});
}
#endif
