"""Compiles OpenCL source for a configuration, launches its kernels and compares results."""
