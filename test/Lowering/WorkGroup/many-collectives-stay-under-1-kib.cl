// Local memory limits occupancy, so slots are reused. These are 200 collectives
// of 64 bits in the largest group, which are free to share barriers or are not.

// DEFINE: %{emit} = %emit_ir -O1 -cl-uniform-work-group-size %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not='addrspace(3) global'
// RUN: %{emit} -mcpu=gfx1100 -DOPERAND='x ^ sum' | %{check}
// RUN: %{emit} -mcpu=gfx90a -DOPERAND=++x | %{check}

// CHECK: addrspace(3) global [{{[0-9]?[0-9]?[0-9]|10[01][0-9]|102[0-3]}} x i8]

#define TEN(S) S S S S S S S S S S

__attribute__((reqd_work_group_size(1024, 1, 1))) kernel void
many(global long *p) {
  long x = p[get_global_id(0)], sum = 0;
  TEN(TEN(sum += work_group_reduce_add(OPERAND);
          sum += work_group_reduce_max(OPERAND);))
  *p = sum;
}
