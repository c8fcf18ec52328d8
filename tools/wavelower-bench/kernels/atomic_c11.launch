global 4096
local 256
barriers 0
buffer i32 4096 fill=1..1000000
buffer i32,i32 1 ignore=1  # Any work-item may win the exchange.
buffer u32 1
