// The pass looks at OpenCL too, once for each kernel, unless it is told not to.
//
// DEFINE: %{compile} = %wavecl -mcpu=gfx90a -O2 -fplugin=%plugin -S %s -o /dev/null \
// DEFINE:   -Rpass-missed=wave-lower -fno-caret-diagnostics
// RUN: %{compile} 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{compile} -mllvm -wave-lower-idioms=false 2>&1 | count 0

static void triple(global int *p) {
  for (int old = *p, seen; (seen = atomic_cmpxchg(p, old, 3 * old)) != old;)
    old = seen;
}

// CHECK: [[@LINE+1]]:{{.*}} remark: compare-and-swap loop left as it is
kernel void examined(global int *p) { triple(p); }

__attribute__((annotate("wavelower-no-idioms"))) kernel void exempt(global int *p) { triple(p); }
