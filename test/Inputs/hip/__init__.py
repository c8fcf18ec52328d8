"""Compiles HIP with and without the plugin, and generates kernels to compare the two on."""
