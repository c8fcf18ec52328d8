// minimumf and maximumf give a NaN if any operand is one, and put -0 below +0.
// Each group of four has its own operands, and each work-item stores four results.

// REQUIRES: simulator
// RUN: %compilemlir gfx90a %s %t
// RUN: %python -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("8f", \
// RUN:   0, -0.0, 2, -3, 1, float("nan"), -5, 7))' > %t.in
// RUN: wavelower-sim %t --kernel k --global 8 --local 4 --arg buffer:%t.in \
// RUN:   --arg zero:f32:32 --print 1 | FileCheck %s
// CHECK:      arg 1: -3 -3 -3 -3 NaN NaN NaN NaN
// CHECK-SAME: {{^}} 2 2 2 2 NaN NaN NaN NaN
// CHECK-SAME: {{^}} +Inf 0 -0 -0 +Inf 1 NaN NaN
// CHECK-SAME: {{^}} 0 0 2 2 1 NaN NaN NaN{{$}}

gpu.module @kernels {
  gpu.func @k(%in: memref<8xf32, 1>, %out: memref<4x8xf32, 1>) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %3 = arith.constant 3 : index
    %item = gpu.thread_id x
    %group = gpu.block_id x
    %size = gpu.block_dim x
    %first = arith.muli %group, %size : index
    %id = arith.addi %first, %item : index
    %v = memref.load %in[%id] : memref<8xf32, 1>

    %least = gpu.all_reduce minimumf %v uniform {} : (f32) -> f32
    %half = arith.truncf %v : f32 to f16
    %most_half = gpu.subgroup_reduce maximumf %half : (f16) -> f16
    %most = arith.extf %most_half : f16 to f32
    %before = wave.scan workgroup exclusive minimumf %v : f32
    %double = arith.extf %v : f32 to f64
    %so_far_double = wave.scan subgroup inclusive maximumf %double : f64
    %so_far = arith.truncf %so_far_double : f64 to f32

    memref.store %least, %out[%0, %id] : memref<4x8xf32, 1>
    memref.store %most, %out[%1, %id] : memref<4x8xf32, 1>
    memref.store %before, %out[%2, %id] : memref<4x8xf32, 1>
    memref.store %so_far, %out[%3, %id] : memref<4x8xf32, 1>
    gpu.return
  }
}
