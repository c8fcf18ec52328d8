// The first warp takes over a tree, with `redux` where the chip has it.
//
// REQUIRES: llvm-22
// DEFINE: %{cuda} = -x cuda --cuda-device-only -nocudainc -nocudalib -w
// DEFINE: %{flags} = --cuda-feature=+ptx78 -fpass-plugin=%plugin -O2 -S
// RUN: clang %{cuda} %{flags} --offload-arch=sm_80 %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,REDUX
// RUN: clang %{cuda} %{flags} --offload-arch=sm_75 %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SHUFFLES

// CHECK: .entry sum(
// REDUX: redux.sync.add
// SHUFFLES: shfl.sync
extern "C" __attribute__((global)) void sum(int *Data) {
  __attribute__((shared)) int Sums[256];
  unsigned Me = __nvvm_read_ptx_sreg_tid_x();
  Sums[Me] = Data[Me];
  for (unsigned Step = __nvvm_read_ptx_sreg_ntid_x() / 2; Step; Step /= 2) {
    __syncthreads();
    if (Me < Step)
      Sums[Me] += Sums[Me + Step];
  }
  if (Me == 0)
    *Data = Sums[0];
}
