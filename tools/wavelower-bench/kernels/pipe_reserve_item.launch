global 4096
local 256
barriers 0
buffer u32 4096 fill=0..4
pipe u32 20000
