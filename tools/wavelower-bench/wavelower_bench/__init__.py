"""Compares the code of WaveLower with that of the ROCm device libraries."""
