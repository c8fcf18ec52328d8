# RUN: %python %s > %t.ll
# RUN: timeout 60 %waveopt -passes=wave-lower-idioms -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a \
# RUN:   -S %t.ll | FileCheck %s --implicit-check-not=cmpxchg
# CHECK-COUNT-1000: atomicrmw umax
"""Each loop's old value is used only at the end, so it passes all the later loops. Every other
loop has a second exit."""
COUNT = 1000

print("define i32 @many(ptr addrspace(3) %p, i32 %v) {\n  br label %test0")
for n in range(COUNT):
    print(f"""
test{n}:
  %old{n} = load volatile i32, ptr addrspace(3) %p
  %wins{n} = icmp ult i32 %old{n}, %v
  br i1 %wins{n}, label %swap{n}, label %{f"lost{n}" if n % 2 else f"test{n + 1}"}
swap{n}:
  %outcome{n} = cmpxchg ptr addrspace(3) %p, i32 %old{n}, i32 %v monotonic monotonic
  %done{n} = extractvalue {{ i32, i1 }} %outcome{n}, 1
  br i1 %done{n}, label %test{n + 1}, label %test{n}""")
    if n % 2:
        print(f"lost{n}:\n  br label %test{n + 1}")
print(f"test{COUNT}:\n  %sum0 = add i32 0, 0")
for n in range(COUNT):
    print(f"  %sum{n + 1} = add i32 %sum{n}, %old{n}")
print(f"  ret i32 %sum{COUNT}\n}}")
