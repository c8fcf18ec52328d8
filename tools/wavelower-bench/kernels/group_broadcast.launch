global 4096
local 256
barriers 1
buffer f32 4096 fill=-1..1
value u32 77
