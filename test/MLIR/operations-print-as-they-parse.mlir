// Every operation survives printing, also in the generic form and as bytecode.
// No pass may merge or drop one that communicates.

// RUN: %wavemlir %s | %wavemlir --mlir-print-op-generic | %wavemlir --emit-bytecode \
// RUN:   | %wavemlir --canonicalize --cse | FileCheck %s

func.func @all(%in: !wave.pipe<f32, read>, %out: !wave.pipe<f32, write>, %n: i32) -> (i32, i32) {
  // CHECK: wave.pipe_reserve subgroup %arg0, %arg2 : !wave.pipe<f32, read>
  %slots, %reserved = wave.pipe_reserve subgroup %in, %n : !wave.pipe<f32, read>
  // CHECK: wave.pipe_read %arg0[%{{.*}}, %arg2] : !wave.pipe<f32, read>
  %v, %found = wave.pipe_read %in[%slots, %n] : !wave.pipe<f32, read>
  // CHECK: wave.pipe_commit subgroup %arg0, %{{.*}} : !wave.pipe<f32, read>
  wave.pipe_commit subgroup %in, %slots : !wave.pipe<f32, read>
  // CHECK: wave.pipe_size %arg1
  %before = wave.pipe_size %out : !wave.pipe<f32, write>
  // CHECK-COUNT-2: wave.pipe_write %{{.*}}, %arg1 : !wave.pipe<f32, write>
  wave.pipe_write %v, %out : !wave.pipe<f32, write>
  wave.pipe_write %v, %out : !wave.pipe<f32, write>
  // CHECK: wave.pipe_size %arg1
  %after = wave.pipe_size %out : !wave.pipe<f32, write>
  // CHECK-NOT: wave.pipe_capacity
  wave.pipe_capacity %out : !wave.pipe<f32, write>
  // CHECK: wave.broadcast workgroup %{{.*}} from %arg2, %arg2, %arg2 : f32
  wave.broadcast workgroup %v from %n, %n, %n : f32
  // CHECK: wave.reduce subgroup minnumf %{{.*}} : f32
  wave.reduce subgroup minnumf %v : f32
  // CHECK: wave.scan workgroup exclusive xor %arg2 : i32
  wave.scan workgroup exclusive xor %n : i32
  return %before, %after : i32, i32
}
