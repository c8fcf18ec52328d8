# REQUIRES: nvidia-gpu
# RUN: %python %s
"""The execution tests on real hardware, which has caches and a weak memory order.

It also runs without lit, on the tests that are named or on all that are not for AMDGPU alone.
"""
import concurrent.futures
import os
import pathlib
import subprocess
import sys

TESTS = pathlib.Path(__file__).resolve().parents[1]
ENVIRONMENT = {**os.environ, "WAVELOWER_TEST_TARGET": "nvptx", "PYTHONPATH": str(TESTS / "Inputs")}


def passes(test):
    result = subprocess.run([sys.executable, test], env=ENVIRONMENT, capture_output=True, text=True)
    print("FAIL" if result.returncode else "PASS", test.name, flush=True)
    if result.returncode:
        print(*result.stdout.splitlines()[-1:], result.stderr, sep="\n", flush=True)
    return result.returncode == 0


tests = [pathlib.Path(name) for name in sys.argv[1:]] or [
    test for test in sorted(TESTS.glob("Execution/*.py"))
    if "amdgpu-runner" not in test.read_text()]
with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    outcomes = list(pool.map(passes, tests))
print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
sys.exit(not outcomes or not all(outcomes))
