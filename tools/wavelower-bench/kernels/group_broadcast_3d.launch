global 16,16,16
local 8,4,4
barriers 1  # The two broadcasts are independent.
buffer i64 4096 fill=-1000000000000..1000000000000
