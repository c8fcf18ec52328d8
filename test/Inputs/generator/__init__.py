"""Kernels with control flow, built from pieces that can also run on the host."""
