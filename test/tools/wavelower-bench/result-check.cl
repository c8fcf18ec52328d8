// The figures mean nothing unless both builds compute the same, so a difference
// must fail the run and keep the chart from being drawn.
//
// REQUIRES: simulator
// RUN: %stand_in
// RUN: %bench %s --chart %t.svg | FileCheck %s --check-prefix=SAME
// RUN: grep -q '>append<' %t.svg && rm %t.svg
// SAME: append same
//
// Which slot a work-item gets depends on the schedule.
// RUN: sed 's/ order=any//' %s > %t.ordered.cl
// RUN: not %bench %t.ordered.cl 2>&1 | FileCheck %s --check-prefix=ORDERED
// ORDERED: error: append on gfx90a: rocm's own results depend on the schedule: argument 0
//
// RUN: %stand_in -DSTEP=2
// RUN: (%bench %s --chart %t.svg 2>&1 || echo "status $?") | FileCheck %s --check-prefix=WRONG
// RUN: test ! -e %t.svg
// WRONG: append different
// WRONG: error: append on gfx90a: wavelower differs from rocm: argument 1: element 0 is 256, not 512
// WRONG: status 1

// bench: global 256
// bench: local 256
// bench: buffer u32 512 order=any
// bench: buffer u32 1
kernel void append(global uint *list, global uint *size) {
  list[atomic_inc(size)] = get_local_id(0) + 1;
}
