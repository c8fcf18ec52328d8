global 4096
local 256
barriers 0
pipe f32x3,u32,u32 6000 packets=5000 fill=-1..1,index,0..5
pipe f32x3,u32,u32 6000
