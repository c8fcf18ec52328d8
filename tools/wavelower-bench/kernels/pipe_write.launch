global 4096
local 256
barriers 0
buffer i32 4096 fill=index
pipe i32 6000
buffer i32 4096 fill=7
