global 4096
local 256
barriers 2
buffer u8 4096 fill=0..255
buffer u32 256
