global 4096
local 256
barriers 2
buffer i32 4096 fill=-1000..1000
buffer i32 4096 order=any
buffer u32 1
