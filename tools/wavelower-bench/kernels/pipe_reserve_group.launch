global 4096
local 256
barriers 1
pipe f32x4 6000 packets=5000 fill=-1..1
buffer f32x4 4096 order=any
