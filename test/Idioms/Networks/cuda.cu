// The first warp takes over a tree in CUDA too, with `redux` where the chip has it.
// REQUIRES: llvm-22
// DEFINE: %{compile} = clang -x cuda --cuda-device-only -nocudainc -nocudalib -O2 -S %s -o - \
// DEFINE:   --cuda-feature=+ptx78 -Wno-unknown-cuda-version -fpass-plugin=%plugin
// RUN: %{compile} --offload-arch=sm_80 | FileCheck %s --check-prefixes=CHECK,REDUX
// RUN: %{compile} --offload-arch=sm_75 | FileCheck %s --check-prefixes=CHECK,SHUFFLES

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
