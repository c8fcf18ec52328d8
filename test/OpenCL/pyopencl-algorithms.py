# pyopencl's own reduction and scan kernels, a second time from the binaries that it stored.
# REQUIRES: pyopencl
# RUN: %fresh && %opencl --simulate=gfx1100 -- /usr/bin/python3 %s
# RUN: %opencl --simulate=gfx1100 -- /usr/bin/python3 %s
# RUN: FileCheck %s < log
# CHECK: built by WaveLower for gfx1100: it improves local-memory network
# CHECK: loaded from a binary that WaveLower built
import numpy
import pyopencl
import pyopencl.array
from pyopencl.scan import ExclusiveScanKernel

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
values = numpy.random.default_rng(1).integers(-1000, 1000, 10_007, dtype=numpy.int32)
on_device = pyopencl.array.to_device(queue, values)

assert pyopencl.array.sum(on_device).get() == values.sum()
assert pyopencl.array.max(on_device.astype(numpy.float32)).get() == values.max()
assert (pyopencl.array.cumsum(on_device).get() == values.cumsum()).all()
ExclusiveScanKernel(context, numpy.int32, "max(a, b)", "INT_MIN")(on_device)
assert (on_device.get()[1:] == numpy.maximum.accumulate(values)[:-1]).all()
