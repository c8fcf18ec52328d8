// SPIR's local and private pointers have 64 bits and a null of 0; AMDGPU's have
// neither. Sizes, comparisons and by-value arguments must survive the change.

// REQUIRES: simulator, llvm-spirv
// DEFINE: %{run} = wavelower-sim %t.hsaco --kernel k --global 1 --local 1 \
// DEFINE:   --arg zero:i32:12 --arg bytes:07000000000000000900000000000000 \
// DEFINE:   --arg iota:i32:4 --arg local:16 --print 0 | FileCheck %s

// RUN: %spircl %s -o %t.bc
// RUN: llvm-spirv-15 %t.bc -o %t.spv
// RUN: llvm-spirv-15 -r --spirv-target-env=SPV-IR %t.spv -o %t.spir.bc
// RUN: %retarget %t.spir.bc -o %t.amdgpu.bc
// RUN: %compileir -O0 %t.amdgpu.bc -o %t.hsaco && %{run}
// RUN: %compileir -O3 %t.amdgpu.bc -o %t.hsaco && %{run}

// The optimiser has folded the layout into offsets and added lifetime markers.
// RUN: clang -cl-std=CL2.0 -target spir64 -O2 -g -emit-llvm -c %s -o %t.new.bc
// RUN: %retarget %t.new.bc -o %t.amdgpu.bc
// RUN: %compileir -O2 %t.amdgpu.bc -o %t.hsaco && %{run}

// CHECK: arg 0: 0 1 35 7 17 30 3 5 1 1 0 42

#define APART static __attribute__((noinline))

typedef struct { int a; long b; } Pair;
typedef struct { local int *shared; private int *own; int last; } Pointers;

constant int table[] = {10, 20, 30, 40};
global int variable = 5;
global int *global pointer = &variable;

APART int is_null(local int *p) { return p == 0; }
APART local int *next(local int *p) { return p + 1; }
APART int sum(const Pointers *p) { return *p->shared + *p->own + p->last; }
APART int spoil(Pair p) { return ++p.a + p.b; }
APART int look_up(constant int *p, int i) { return p[i]; }

kernel void answer(global int *out) { *out = 42; }

kernel void k(global int *out, Pair pair, constant int *numbers,
              local int *shared) {
  // It is at address 0 of local memory.
  out[0] = is_null(shared);
  out[1] = is_null(numbers[0] ? shared : 0);

  int own[4] = {1, 2, 3, 4};
  *next(shared) = 11;
  Pointers both[2] = {{0}, {shared + 1, &own[numbers[3]], 20}};
  out[2] = sum(&both[numbers[1]]);

  out[4] = spoil(pair);
  out[3] = pair.a;
  out[5] = look_up(table, numbers[2]);
  out[6] = look_up(numbers, 3);
  out[7] = *pointer;

  int *generic_pointer = numbers[1] ? (int *)shared : (int *)own;
  out[8] = to_local(generic_pointer) == shared;
  out[9] = get_fence(generic_pointer) == CLK_LOCAL_MEM_FENCE;
  out[10] = to_private(generic_pointer) || to_global(generic_pointer);
  answer(out + 11);
}
