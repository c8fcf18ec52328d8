// LLVM widens an 8- or 16-bit atomic to its word, which may reach past the end
// of a buffer or of LDS. That is allowed, and a real word there is not.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --global=100 --local=100 --print=0
// DEFINE: %{good} = (%{run} --kernel=bytes --arg=zero:u8:3 --arg=local:3; \
// DEFINE:   %{run} --kernel=halves --arg=zero:f16:3 --arg=local:6; \
// DEFINE:   %{run} --kernel=neighbours --arg=zero:u8:2 --arg=local:2) | FileCheck %s
// RUN: %simcl -O0 -mcpu=gfx942 %s -o %t && %{good}
// RUN: %simcl -O2 -mcpu=gfx1100 %s -o %t && %{good}
// RUN: %simcl -O2 -mcpu=gfx1200 %s -o %t && %{good}
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t && %{good}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// CHECK: arg 0: 200 15 100
kernel void bytes(global uchar *out, local uchar *lds) {
  if (LID < 3)
    lds[LID] = 0;
  BARRIER();
  ADD(&lds[2], 1);
  ADD(&out[0], 2);
  __atomic_fetch_or(&out[1], 1 << LID % 4, __ATOMIC_RELAXED);
  BARRIER();
  if (LID == 0)
    __atomic_exchange_n(&out[2], lds[2], __ATOMIC_RELAXED);
}

// CHECK-NEXT: arg 0: 50 0 100
kernel void halves(global half *out, local half *lds) {
  lds[2] = 0;
  BARRIER();
  ADD(&lds[2], 0.5h);
  ADD(&out[2], 1.0h);
  BARRIER();
  out[0] = lds[2];
}

// Nor does the wider atomic race with a store to the byte beside it.
// CHECK-NEXT: arg 0: 1 7
kernel void neighbours(global uchar *out, volatile local uchar *lds) {
  lds[0] = 0;
  BARRIER();
  if (LID == 0)
    __atomic_fetch_or(&lds[0], 1, __ATOMIC_RELAXED);
  if (LID == 99)
    lds[1] = 7;
  BARRIER();
  out[LID % 2] = lds[LID % 2];
}

// RUN: for kernel in read_global write_global add_global or_global swap_global \
// RUN:               read_local add_local next_word; do \
// RUN:   not %{run} --kernel=$kernel --arg=zero:u8:6 --arg=local:6 2>&1 \
// RUN:     | FileCheck %s --check-prefix=BAD -DKERNEL=$kernel || exit 1; done
// BAD: error: out-of-bounds {{.*}} of 4 bytes {{.*}} which has 6 bytes
// BAD-NEXT: '{{(global|ds|s)_.*}}' at 0x{{.*}} in [[KERNEL]]
#define KERNEL(NAME) kernel void NAME(volatile global int *out, volatile local int *lds)
KERNEL(read_global) { out[0] = out[1]; }
KERNEL(write_global) { out[1] = 0; }
KERNEL(add_global) { ADD(&out[1], 1); }
KERNEL(or_global) { __atomic_fetch_or(&out[1], 1 << 20, __ATOMIC_RELAXED); }
KERNEL(swap_global) { __atomic_exchange_n(&out[1], 1, __ATOMIC_RELAXED); }
KERNEL(read_local) { out[0] = lds[1]; }
KERNEL(add_local) { ADD(&lds[1], 1); }
KERNEL(next_word) { ADD((local short *)&lds[2], 1); }
