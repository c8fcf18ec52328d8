"""Turns lists of builtin calls into kernels, runs them and checks them against the reference."""
