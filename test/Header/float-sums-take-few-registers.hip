// The carry between the rows of a float sum keeps no registers of zeros waiting.
// DEFINE: %{flags} = -O3 --offload-device-only -fpass-plugin=%plugin -S -emit-llvm %s -o -
// RUN: %barehip --offload-arch=gfx90a %{flags} | FileCheck %s --check-prefixes=CHECK,GFX9
// RUN: %barehip --offload-arch=gfx1030 %{flags} | FileCheck %s --check-prefixes=CHECK,GFX10

#include <wavelower/device.hpp>
using namespace wavelower;

struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

#define OWN Data[__builtin_amdgcn_workitem_id_x()]
#define KERNEL extern "C" __attribute__((global)) void

// CHECK-LABEL: define {{.*}} @of_doubles(
// GFX9-COUNT-2: update.dpp.i32(i32 0, i32 %{{.*}}, i32 322, i32 10,
// GFX9: [[ZERO:%.*]] = {{.*}} @llvm.amdgcn.sad.u8(i32 [[WORD:%[^,]*]], i32 [[WORD]], i32 0)
// GFX9: update.dpp.i32(i32 [[ZERO]], i32 [[WORD]], i32 323, i32 12,
// GFX10: @llvm.amdgcn.permlanex16
// GFX10: asm "", "=v,0"
// GFX10-NOT: update.dpp
// GFX10: select i1 %{{.*}}, double %{{.*}}, double 0.0
KERNEL of_doubles(double *Data) { OWN = warp::inclusive_scan(OWN, plus{}); }

// Here the zeros fuse with the sum.
// CHECK-LABEL: define {{.*}} @of_integers(
// CHECK-NOT: call {{.*}}sad.u8
// CHECK: ret void
KERNEL of_integers(int *Data) { OWN = warp::inclusive_scan(OWN, plus{}); }
