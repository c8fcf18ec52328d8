global 4096
local 256
barriers 2
buffer f32 4096 fill=-1..1 tolerance=1e-5
