// The target carries wave-lower's options, so a module can have streaming pipes.

// REQUIRES: simulator
// RUN: %wavemlir %s --pass-pipeline='builtin.module(wave-attach-target{ \
// RUN:   wave-lower={pipes=streaming;memory=device}})' | %wavemlir | FileCheck %s --check-prefix=KEPT
// KEPT: #wave.target<#rocdl.target, "pipes=streaming;memory=device">

// RUN: not %compilemlir gfx1100 %s %t pipes=fast 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: wave-lower: {{.*}}'fast'

// A default pipe shows a reservation at once, and a streaming one after its commit.
// DEFINE: %{run} = %python -c "print(end='\0' * 16 + '\4' + '\0' * 135)" > %t.pipe && \
// DEFINE:   wavelower-sim %t --kernel k --global 1 --local 1 --arg buffer:%t.pipe \
// DEFINE:   --arg buffer:%t.pipe --arg zero:i32:2 --print 2
// RUN: %compilemlir gfx1100 %s %t && %{run} | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: arg 2: 1 1
// RUN: %compilemlir gfx1100 %s %t pipes=streaming && %{run} | FileCheck %s --check-prefix=STREAMING
// STREAMING: arg 2: 0 1

!in = !wave.pipe<i32, read>
!out = !wave.pipe<i32, write>

gpu.module @kernels {
  gpu.func @k(%in: !in, %out: !out, %sizes: memref<2xi32, 1>) kernel {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 1 : i32
    %slot, %reserved = wave.pipe_reserve workitem %out, %1 : !out
    wave.pipe_write %1, %out[%slot, %0] : !out
    %before = wave.pipe_size %in : !in
    wave.pipe_commit workitem %out, %slot : !out
    %after = wave.pipe_size %in : !in

    %both = vector.from_elements %before, %after : vector<2xi32>
    %start = arith.constant 0 : index
    vector.store %both, %sizes[%start] : memref<2xi32, 1>, vector<2xi32>
    gpu.return
  }
}
