; Clang 19 mangles the generic address space and clang 22 does not, and their
; substitutions differ. Either plugin must read the output of either.

; RUN: %lower %s | FileCheck %s --implicit-check-not=@_Z

; CHECK-COUNT-2: atomicrmw umax ptr %p
; CHECK-COUNT-2: cmpxchg ptr %p, {{.*}} acquire monotonic
define void @both(ptr %p, ptr %expected) {
  call i32 @_Z16atomic_fetch_maxPU3AS0VU7_Atomicjj(ptr %p, i32 1)
  call i32 @_Z16atomic_fetch_maxPVU7_Atomicjj(ptr %p, i32 1)
  call i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS0VU7_AtomiciPU3AS0ii12memory_orderS4_(ptr %p, ptr %expected, i32 1, i32 2, i32 0)
  call i1 @_Z39atomic_compare_exchange_strong_explicitPVU7_AtomiciPii12memory_orderS4_(ptr %p, ptr %expected, i32 1, i32 2, i32 0)
  ret void
}

declare i32 @_Z16atomic_fetch_maxPU3AS0VU7_Atomicjj(ptr, i32)
declare i32 @_Z16atomic_fetch_maxPVU7_Atomicjj(ptr, i32)
declare i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS0VU7_AtomiciPU3AS0ii12memory_orderS4_(ptr, ptr, i32, i32, i32)
declare i1 @_Z39atomic_compare_exchange_strong_explicitPVU7_AtomiciPii12memory_orderS4_(ptr, ptr, i32, i32, i32)
