// The linker loads the plugin and lowers bitcode that plain clang wrote, under
// full and thin LTO. A kernel's sub-group size then reaches other files too.
// REQUIRES: simulator
// DEFINE: %{compile} = %plaincl -mcpu=gfx90a -O3 -c %s
// DEFINE: %{link} = ld.lld -shared --no-undefined --load-pass-plugin=%plugin \
// DEFINE:   -plugin-opt=mcpu=gfx90a -mllvm -disable-machine-cse -o %t
// DEFINE: %{run} = wavelower-sim %t --global 96 --local 96 --arg iota:i32:96 --print 0 --kernel

// RUN: %{compile} -flto -DKERNELS -o %t.kernels.o && %{compile} -flto -o %t.helper.o
// RUN: %{link} %t.kernels.o %t.helper.o
// RUN: %{run} sum | FileCheck %s --check-prefix=SUM
// RUN: %{run} parts | FileCheck %s --check-prefix=PARTS
// RUN: %{link} --lto-O0 %t.kernels.o %t.helper.o
// RUN: %{run} sum | FileCheck %s --check-prefix=SUM
// RUN: %{run} parts | FileCheck %s --check-prefix=PARTS

// RUN: %{compile} -flto=thin -DKERNELS -o %t.thin-kernels.o && %{compile} -flto=thin -o %t.thin.o
// RUN: %{link} %t.thin-kernels.o %t.thin.o
// RUN: %{run} sum | FileCheck %s --check-prefix=SUM
// RUN: %{run} parts | FileCheck %s --check-prefix=PARTS
// SUM: arg 0: 4560 4560 {{.*}} 4560{{$}}
// PARTS: arg 0: {{(120 ){16}(376 ){16}(632)}}

// The options come from the environment.
// RUN: env WAVELOWER_OPTIONS=skip=work-group not %{link} %t.kernels.o %t.helper.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: undefined {{.*}}symbol: work_group_reduce_add
// RUN: env WAVELOWER_OPTIONS=fast not %{link} %t.kernels.o %t.helper.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: WAVELOWER_OPTIONS: wave-lower: unknown option 'fast'

// Code that was lowered already is not harmed by a second time.
// RUN: %{compile} -flto -DKERNELS -fpass-plugin=%plugin -w -o %t.lowered.o
// RUN: %{link} %t.lowered.o %t.helper.o
// RUN: %{run} sum | FileCheck %s --check-prefix=SUM
// RUN: %{run} parts | FileCheck %s --check-prefix=PARTS

// The driver lowers such objects itself.
// RUN: %{compile} -flto -DKERNELS -DALONE -o %t.alone.o
// RUN: wavelower-cc -mcpu=gfx90a %t.alone.o -o %t
// RUN: %{run} sum | FileCheck %s --check-prefix=SUM

int in_sub_group(int x);

#ifdef KERNELS
kernel void sum(global int *data) {
  data[get_global_id(0)] = work_group_reduce_add(data[get_global_id(0)]);
}

#ifndef ALONE
__attribute__((intel_reqd_sub_group_size(16))) kernel void parts(global int *data) {
  data[get_global_id(0)] = in_sub_group(data[get_global_id(0)]);
}
#endif
#else
int in_sub_group(int x) { return sub_group_reduce_add(x); }
#endif
