// Each combiner keeps MLIR's meaning, also on i1, where true is -1 if signed.
// Work-item i of the 8 x 5 group starts with i - 3, and the sixth reports.

// REQUIRES: simulator
// RUN: %compilemlir gfx1100 %s %t
// RUN: wavelower-sim %t --kernel k --global 8,5 --local 8,5 --arg zero:i32:16 \
// RUN:   --arg zero:f32:4 --arg zero:i8:6 --print 0 --print 1 --print 2 | FileCheck %s
// CHECK: arg 0: 660 -3 0 36 -1 -6 -1 7 -4 16 4 400 10 -1 2 2
// CHECK: arg 1: -3 36 660 -1320
// CHECK: arg 2: 1 0 0 1 1 0

gpu.module @kernels {
  gpu.func @k(%integers: memref<16xi32, 1>, %floats: memref<4xf32, 1>, %truths: memref<6xi8, 1>)
      kernel attributes {known_block_size = array<i32: 8, 5, 1>} {
    %0 = arith.constant 0 : i32
    %2 = arith.constant 2 : i32
    %3 = arith.constant 3 : i32
    %5 = arith.constant 5 : i32
    %7 = arith.constant 7 : i32
    %1 = arith.constant 1 : i32
    %rank = wave.scan workgroup exclusive add %1 : i32
    %v = arith.subi %rank, %3 : i32

    %add = gpu.all_reduce add %v uniform {} : (i32) -> i32
    %minsi = wave.reduce workgroup minsi %v : i32
    %minui = wave.reduce workgroup minui %v : i32
    %maxsi = wave.reduce workgroup maxsi %v : i32
    %maxui = wave.reduce subgroup maxui %v : i32
    %nonzero = arith.cmpi ne, %v, %0 : i32
    %factor = arith.select %nonzero, %v, %1 : i32
    %mul = wave.scan workgroup exclusive mul %factor : i32
    %xor = wave.scan subgroup inclusive xor %v : i32
    %or = wave.scan subgroup inclusive or %rank : i32
    %negative = arith.subi %v, %5 : i32
    %and = gpu.subgroup_reduce and %negative cluster(size = 4) : (i32) -> i32
    %from_item = wave.broadcast workgroup %v from %3, %2 : i32
    %from_lane = wave.broadcast subgroup %v from %7 : i32
    %wave_sum = gpu.subgroup_reduce add %v uniform : (i32) -> i32
    %cluster = gpu.subgroup_reduce add %v cluster(size = 4) : (i32) -> i32
    %specific = gpu.subgroup_broadcast %v, specific_lane %2 : i32

    %f = arith.sitofp %v : i32 to f32
    %minf = wave.reduce workgroup minnumf %f : f32
    %maxf = gpu.all_reduce maxnumf %f uniform {} : (f32) -> f32
    %minus_two = arith.constant -2.0 : f32
    %g = arith.mulf %f, %minus_two : f32
    %pair = vector.from_elements %f, %g : vector<2xf32>
    %sums = wave.reduce workgroup add %pair : vector<2xf32>
    %sum_f, %sum_g = vector.to_elements %sums : vector<2xf32>

    %b_add = wave.reduce workgroup add %nonzero : i1
    %b_mul = wave.reduce workgroup mul %nonzero : i1
    %b_minui = wave.reduce workgroup minui %nonzero : i1
    %b_maxui = wave.reduce workgroup maxui %nonzero : i1
    %b_minsi = wave.reduce subgroup minsi %nonzero : i1
    %b_maxsi = gpu.subgroup_reduce maxsi %nonzero : (i1) -> i1

    %reports = arith.cmpi eq, %rank, %5 : i32
    scf.if %reports {
      %first = gpu.subgroup_broadcast %v, first_active_lane : i32
      %alone = gpu.subgroup_reduce add %v : (i32) -> i32

      %start = arith.constant 0 : index
      %i = vector.from_elements %add, %minsi, %minui, %maxsi, %maxui, %mul, %xor, %or, %and,
          %from_item, %from_lane, %wave_sum, %cluster, %specific, %first, %alone : vector<16xi32>
      vector.store %i, %integers[%start] : memref<16xi32, 1>, vector<16xi32>
      %r = vector.from_elements %minf, %maxf, %sum_f, %sum_g : vector<4xf32>
      vector.store %r, %floats[%start] : memref<4xf32, 1>, vector<4xf32>
      %b = vector.from_elements %b_add, %b_mul, %b_minui, %b_maxui, %b_minsi, %b_maxsi : vector<6xi1>
      %bytes = arith.extui %b : vector<6xi1> to vector<6xi8>
      vector.store %bytes, %truths[%start] : memref<6xi8, 1>, vector<6xi8>
    }
    gpu.return
  }
}
