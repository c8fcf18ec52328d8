"""What the OpenCL specification says that each builtin does, computed on the host."""
