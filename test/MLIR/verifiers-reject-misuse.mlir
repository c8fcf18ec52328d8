// A mistake is reported at its operation, not later at a call in LLVM IR.

// RUN: %wavemlir --split-input-file --verify-diagnostics %s

// expected-error @below {{a packet must be i8 to i64, f16 to f64, or a vector of 2, 3, 4, 8 or 16 of them, not 'index'}}
func.func private @f(!wave.pipe<index, read>)

// -----
// expected-error @below {{not 'vector<4xi1>'}}
func.func private @f(!wave.pipe<vector<4xi1>, read>)

// -----
func.func @f(%p: !wave.pipe<i32, write>) {
  // expected-error @below {{needs the read end of a pipe}}
  wave.pipe_read %p : !wave.pipe<i32, write>
  return
}

// -----
func.func @f(%p: !wave.pipe<i32, read>, %v: i32) {
  // expected-error @below {{needs the write end of a pipe}}
  wave.pipe_write %v, %p : !wave.pipe<i32, read>
  return
}

// -----
func.func @f(%p: !wave.pipe<i32, write>, %v: f32) {
  // expected-error @below {{the value is a packet of the pipe}}
  "wave.pipe_write"(%v, %p) : (f32, !wave.pipe<i32, write>) -> i1
  return
}

// -----
func.func @f(%p: !wave.pipe<i32, read>, %r: !wave.reservation) {
  // expected-error @below {{needs both a reservation and an index, or neither}}
  "wave.pipe_read"(%p, %r) : (!wave.pipe<i32, read>, !wave.reservation) -> (i32, i1)
  return
}

// -----
func.func @f(%p: !wave.pipe<i32, read>, %q: !wave.pipe<i32, write>, %n: i32) {
  %r, %ok = wave.pipe_reserve workitem %p, %n : !wave.pipe<i32, read>
  // expected-error @below {{uses a reservation that was made on a '!wave.pipe<i32, read>'}}
  wave.pipe_write %n, %q[%r, %n] : !wave.pipe<i32, write>
  return
}

// -----
func.func @f(%p: !wave.pipe<i32, read>, %n: i32) {
  %r, %ok = wave.pipe_reserve workitem %p, %n : !wave.pipe<i32, read>
  // expected-error @below {{must have the scope of its reservation}}
  wave.pipe_commit workgroup %p, %r : !wave.pipe<i32, read>
  return
}

// -----
func.func @f(%v: i32) {
  // expected-error @below {{needs one lane}}
  wave.broadcast subgroup %v from %v, %v : i32
  return
}

// -----
func.func @f(%v: i32) {
  // expected-error @below {{needs one, two or three local ids}}
  wave.broadcast workgroup %v from %v, %v, %v, %v : i32
  return
}

// -----
func.func @f(%v: i32) {
  // expected-error @below {{other than workitem}}
  wave.reduce workitem add %v : i32
  return
}

// -----
func.func @f(%v: i32) {
  // expected-error @below {{cannot apply minnumf to 'i32'}}
  wave.reduce workgroup minnumf %v : i32
  return
}

// -----
func.func @f(%v: vector<2xf32>) {
  // expected-error @below {{cannot apply xor to 'f32'}}
  wave.scan subgroup inclusive xor %v : vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<5xi32>) {
  // expected-error @below {{must be i1, i8 to i64, f16 to f64, or a vector}}
  wave.reduce workgroup add %v : vector<5xi32>
  return
}
