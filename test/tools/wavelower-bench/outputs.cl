// Scripts read the JSON, and the docs are rewritten in place. The tool finds
// what it needs from wherever its tree is moved to.
//
// REQUIRES: simulator
// RUN: %stand_in
// RUN: rm -rf %t && mkdir -p "%t/new home/bin" "%t/new home/lib"
// RUN: launcher=$(command -v wavelower-bench)
// RUN: cp "$launcher" "%t/new home/bin" && cp %plugin "%t/new home/lib"
// RUN: cp -RL "${launcher%%/bin/*}/share" "%t/new home"
// RUN: printf 'Above\n<!-- begin wavelower-bench -->\nStale\n<!-- end wavelower-bench -->\nBelow\n' > %t/page.md
// RUN: "%t/new home/bin/wavelower-bench" --rocm %t.rocm --chip gfx90a --timing-runs 1 %s \
// RUN:   --format json -o %t/out.json --page %t/page.md --chart %t/chart.svg --save-isa %t/isa \
// RUN:   2>&1 | FileCheck %s --check-prefix=PROGRESS
// RUN: %python -m json.tool %t/out.json | FileCheck %s --check-prefix=JSON
// RUN: %python -c 'import sys, xml.dom.minidom as dom; dom.parse(sys.argv[1])' %t/chart.svg
// RUN: FileCheck %s --check-prefix=PAGE --implicit-check-not=Stale \
// RUN:   --implicit-check-not=Target < %t/page.md
// RUN: grep -q s_barrier %t/isa/*/outputs.gfx90a.wavelower.s
//
// PROGRESS: [1/3] outputs.cl on gfx90a
//
// JSON:      "version": 1,
// JSON:      "kernel": "waits",
// JSON:      "wavelower": {
// JSON-NEXT: "instructions": 2,
// JSON:      "barriers": 1,
// JSON-NEXT: "occupancy": 8,
// JSON:      "waves": 4,
// JSON-NEXT: "executed": 8,
// JSON:      "compile_ms": {{[0-9]}}
// JSON:      "check": "same",
//
// PAGE: Above
// PAGE: | waits | same | 2/2 1.00x |
// PAGE: Below
//
// A missed target fails the run only on request.
// RUN: (%bench %s --static --require-targets 2>&1 || echo "status $?") \
// RUN:   | FileCheck %s --check-prefix=MISSED
// MISSED: Barriers over the kernel's limit: at most +0 missed: +1 waits
// MISSED: error: missed on gfx90a: Barriers
// MISSED: status 3

// bench: global 256
// bench: local 256
// bench: barriers 0
kernel void waits(void) { __builtin_amdgcn_s_barrier(); }
