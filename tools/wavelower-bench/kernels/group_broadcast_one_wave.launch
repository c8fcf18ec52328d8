global 4096
local 32
barriers 0
buffer i32 4096 fill=-1000..1000
