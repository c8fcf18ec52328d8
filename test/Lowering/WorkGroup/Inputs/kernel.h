// A kernel in which x is a value that differs between work-items.
#define KERNEL(NAME, ...)                                                      \
  kernel void NAME(global int *p, int n) {                                     \
    int x = p[get_global_linear_id()];                                         \
    __VA_ARGS__;                                                               \
    p[get_global_linear_id()] = x;                                             \
  }

#define SIZE(X, Y, Z) __attribute__((reqd_work_group_size(X, Y, Z)))
