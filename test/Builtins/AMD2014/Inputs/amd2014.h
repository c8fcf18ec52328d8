// The pipe functions for packets of 4 bytes, of 128, and of any size.

#define BY(WHO, END, SIZE, ...)                                                \
  size_t __##WHO##reserve_##END##_pipe_internal_##SIZE(global void *, uint,    \
                                                       ##__VA_ARGS__);         \
  void __##WHO##commit_##END##_pipe_internal_##SIZE(global void *, size_t,     \
                                                    ##__VA_ARGS__);
#define SIZED(END, SIZE)                                                       \
  int __##END##_pipe_internal_##SIZE(global void *, void *);                   \
  int __##END##_pipe_reserved_internal_##SIZE(global void *, size_t, uint,     \
                                              void *);                         \
  BY(, END, SIZE) BY(sub_group_, END, SIZE) BY(work_group_, END, SIZE)
#define USER(END)                                                              \
  int __##END##_pipe_internal_user(global void *, void *, size_t, size_t);     \
  int __##END##_pipe_reserved_internal_user(global void *, size_t, uint,       \
                                            void *, size_t, size_t);           \
  BY(, END, user, size_t)                                                      \
  BY(sub_group_, END, user, size_t) BY(work_group_, END, user, size_t)

SIZED(read, 4)
SIZED(write, 4)
SIZED(read, 128)
SIZED(write, 128)
USER(read)
USER(write)

uint __get_pipe_num_packets_internal_4(global void *);
uint __get_pipe_max_packets_internal_user(global void *, size_t);
bool __is_valid_reserve_id(size_t);

typedef struct {
  short parts[3];
} Odd;
