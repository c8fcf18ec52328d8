# Piglit's tests of OpenCL's atomics. One that skips itself counts as failed.
# REQUIRES: piglit
# UNSUPPORTED: sanitizers
# RUN: %fresh && %opencl --simulate=gfx90a -- %python %s
import subprocess
from pathlib import Path

PIGLIT = Path("/usr/lib/x86_64-linux-gnu/piglit")

tests = sorted(PIGLIT.glob("tests/cl/program/execute/builtin/atomic/*.cl"))
assert tests
for test in tests:
    run = subprocess.run([PIGLIT / "bin/cl-program-tester", test], capture_output=True, text=True)
    # Piglit gives every local argument 8 bytes, and two kernels of this file use 16.
    if test.name == "atomic_int64_cmpxchg-local.cl":
        assert run.stderr.count("offset 8 of LDS, which has 8 bytes") == 2, run.stderr
        assert run.stdout.count('long" : "pass"') == 2, run.stdout
        continue
    assert '{"result": "pass"' in run.stdout and '"skip"' not in run.stdout, run.stdout + run.stderr
