// Pipes and reservations pass through functions and loops, whose types the
// conversion must change too. A vector of three takes the room of four.

// REQUIRES: simulator
// RUN: %compilemlir gfx1030 %s %t
// RUN: printf '\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0%%104sabcde' '' > %t.pipe
// RUN: wavelower-sim %t --kernel k --global 1 --local 1 --arg buffer:%t.pipe \
// RUN:   --arg pipe:4:2 --arg zero:i32:6 --print 1:pipe:4 --print 2 | FileCheck %s
// CHECK: arg 1: pipe with 2 of 2 packets: 626262{{..}} 616161{{..}}
// CHECK: arg 2: 3 2 99 0 0 0

!in = !wave.pipe<i8, read>
!out = !wave.pipe<vector<3xi8>, write>

gpu.module @kernels {
  func.func private @forward(%in: !in, %slots: !wave.reservation, %index: i32, %out: !out) -> i1 {
    %byte, %found = wave.pipe_read %in[%slots, %index] : !in
    %three = vector.broadcast %byte : i8 to vector<3xi8>
    %written = wave.pipe_write %three, %out : !out
    return %written : i1
  }

  gpu.func @k(%in: !in, %out: !out, %results: memref<6xi32, 1>) kernel {
    %size = wave.pipe_size %in : !in
    %capacity = wave.pipe_capacity %out : !out

    %0 = arith.constant 0 : i32
    %1 = arith.constant 1 : i32
    %slots, %reserved = wave.pipe_reserve workitem %in, %capacity : !in
    %same = scf.for %i = %0 to %capacity step %1 iter_args(%held = %slots) -> !wave.reservation : i32 {
      %backwards = arith.subi %1, %i : i32
      func.call @forward(%in, %held, %backwards, %out) : (!in, !wave.reservation, i32, !out) -> i1
      scf.yield %held : !wave.reservation
    }
    %fits = func.call @forward(%in, %same, %0, %out) : (!in, !wave.reservation, i32, !out) -> i1
    wave.pipe_commit workitem %in, %same : !in

    %last, %found_last = wave.pipe_read %in : !in
    %none, %found_none = wave.pipe_read %in : !in
    %more, %has_more = wave.pipe_reserve subgroup %in, %1 : !in

    %last32 = arith.extui %last : i8 to i32
    %none32 = arith.extui %none : i8 to i32
    %fits32 = arith.extui %fits : i1 to i32
    %any = arith.ori %found_none, %has_more : i1
    %any32 = arith.extui %any : i1 to i32
    %all = vector.from_elements %size, %capacity, %last32, %none32, %fits32, %any32 : vector<6xi32>
    %start = arith.constant 0 : index
    vector.store %all, %results[%start] : memref<6xi32, 1>, vector<6xi32>
    gpu.return
  }
}
