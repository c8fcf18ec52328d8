global 4096
local 256
barriers 0
pipe i32 6000 packets=5000 fill=index
buffer i32 4096 order=any
buffer i32 4096 fill=7
