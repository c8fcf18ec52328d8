// A file that is not a usable code object gets a message, never a crash.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t.good
// RUN: %simcl -O2 -mcpu=gfx90a -c %s -o %t.unlinked
// RUN: %simcl -O2 -mcpu=gfx803 %s -o %t.old
// RUN: %simcl -O2 -mcpu=gfx90a -c -DUNDEFINED %s -o %t.o && ld.lld -shared %t.o -o %t.undefined
// RUN: head -c 700 %t.good > %t.cut
// RUN: env LC_ALL=C sed 's/wavefront_size@/wavefront_size!/' %t.good > %t.wave
// RUN: env LC_ALL=C sed 's/\.symbol/.cymbal/' %t.good > %t.field
// RUN: for file in %t.missing %s %python %t.{unlinked,old,undefined,cut,wave,field}; do \
// RUN:   not wavelower-sim $file --kernel=k --global=1 --local=1 2>&1; done | FileCheck %s

// CHECK:      error: '{{.*}}.missing': {{[Nn]}}o such file
// CHECK-NEXT: not an ELF file
// CHECK-NEXT: not an amdgcn-amd-amdhsa code object
// CHECK-NEXT: the code object is not linked
// CHECK-NEXT: unsupported target 'amdgcn-amd-amdhsa--gfx803'
// CHECK-NEXT: undefined symbol elsewhere
// CHECK-NEXT: .cut': section header table goes past the end of the file
// CHECK-NEXT: kernel k has a malformed wave size
// CHECK-NEXT: missing value at kernel metadata..symbol

#ifdef UNDEFINED
__attribute__((visibility("default"))) void elsewhere(void);
#else
static void elsewhere(void) {}
#endif

kernel void k(void) { elsewhere(); }
