"""Generates kernels with trees and scans in local memory, and compares two builds of them."""
