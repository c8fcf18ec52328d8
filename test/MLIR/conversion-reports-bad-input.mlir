// The calls and their packets need a device function and free names.

// RUN: %convert --split-input-file --verify-diagnostics %s

func.func @host(%n: index, %v: i32) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
             threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    // expected-error @below {{must be in a device function; outline the kernel before}}
    wave.reduce workgroup add %v : i32
    gpu.terminator
  }
  return
}

// -----
func.func private @__read_pipe_2()

func.func @f(%p: !wave.pipe<i32, read>) {
  // expected-error @below {{needs the symbol "__read_pipe_2", which is taken}}
  wave.pipe_read %p : !wave.pipe<i32, read>
  return
}
