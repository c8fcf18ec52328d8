global 4096
local 256
barriers 1  # The two votes are independent.
buffer i32 4096 fill=-1..300  # About half of the groups hold a negative value.
buffer i32 16
