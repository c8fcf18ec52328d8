// Each work-group writes its odd numbers to a pipe, in order, and adds them up.
gpu.module @kernels {
  gpu.func @compact(%numbers: memref<256xi32, 1>, %odd: !wave.pipe<i32, write>,
                    %sums: memref<2xi32, 1>) kernel
      attributes {known_block_size = array<i32: 128, 1, 1>} {
    %one = arith.constant 1 : i32
    %item = gpu.thread_id x
    %group = gpu.block_id x
    %size = arith.constant 128 : index
    %first = arith.muli %group, %size : index
    %id = arith.addi %first, %item : index
    %number = memref.load %numbers[%id] : memref<256xi32, 1>

    %keep = arith.andi %number, %one : i32
    %position = wave.scan workgroup exclusive add %keep : i32
    %count = wave.reduce workgroup add %keep : i32
    %slots, %has_room = wave.pipe_reserve workgroup %odd, %count : !wave.pipe<i32, write>
    scf.if %has_room {
      %is_odd = arith.trunci %keep : i32 to i1
      scf.if %is_odd {
        wave.pipe_write %number, %odd[%slots, %position] : !wave.pipe<i32, write>
      }
      wave.pipe_commit workgroup %odd, %slots : !wave.pipe<i32, write>
    }

    %term = arith.muli %number, %keep : i32
    %sum = gpu.all_reduce add %term uniform {} : (i32) -> i32
    memref.store %sum, %sums[%group] : memref<2xi32, 1>
    gpu.return
  }
}
