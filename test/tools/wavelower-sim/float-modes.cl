// The descriptor and s_setreg choose the rounding and whether denormals are kept.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=1 --local=1 --print=0:x32 \
// DEFINE:   --arg=values:f32:1,1e-10,1e-40,0
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t
// RUN: %{run} | FileCheck %s -DDENORMAL=00022d84
// RUN: %simcl -O2 -mcpu=gfx1100 -cl-denorms-are-zero %s -o %t
// RUN: %{run} | FileCheck %s -DDENORMAL=00000000

// CHECK: arg 0: 3f800000 3f800001 [[DENORMAL]] 3f000000

kernel void k(global float *data) {
  float one = data[0], tiny = data[1], up, clamped;
  __asm volatile("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1\n"
                 "v_add_f32 %0, %1, %2\n"
                 "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0"
                 : "=v"(up) : "v"(one), "v"(tiny));
  __asm volatile("v_add_f32 %0, |%1|, %1 clamp" : "=v"(clamped) : "v"(one));
  data[0] = one + tiny;
  data[1] = up;
  data[2] *= 2;
  data[3] = clamped / 2;
}
