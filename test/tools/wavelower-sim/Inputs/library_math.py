"""Runs a device library's math functions and compares them with Python's.

Usage: library_math.py FOLDER "CLANG FLAGS"...
"""
import math
import pathlib
import random
import struct
import subprocess
import sys

ITEMS = 128
# Each type's struct code, mantissa bits and greatest exponent.
TYPES = {"half": ("e", 10, 15), "float": ("f", 23, 127), "double": ("d", 52, 1023)}
# An expression in x and y, and its tolerance in units in the last place: what
# OpenCL allows, and one more for Python's own error.
FUNCTIONS = {
    "x / y": 3, "sqrt(fabs(x))": 3, "sin(x)": 5, "cos(x)": 5, "tan(x)": 6, "atan2(x, y)": 7,
    "exp(x)": 4, "exp2(x)": 4, "expm1(x)": 4, "log(fabs(x))": 4, "log2(fabs(x))": 4,
    "pow(fabs(x), y)": 17, "cbrt(x)": 3, "hypot(x, y)": 5, "tanh(x)": 6, "asinh(x)": 5,
    "erf(x)": 17, "fmod(x, y)": 0, "remainder(x, y)": 0, "ldexp(x, -9)": 0, "copysign(x, y)": 0,
}


def rounded(code, value):
    try:
        return struct.unpack(code, struct.pack(code, value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)


def make_inputs(code, mantissa, max_exponent):
    """Half are near 1; the rest have any exponent, down to the denormals."""
    rng = random.Random(1)
    exponents = [rng.randint(-3, 4) if item % 2 else
                 rng.randint(2 - max_exponent - mantissa, max_exponent - 1)
                 for item in range(2 * ITEMS)]
    return [rounded(code, math.ldexp(rng.choice([-1, 1]) * rng.uniform(1, 2), e))
            for e in exponents]


def reference(code, function, x, y):
    try:
        return rounded(code, eval(function, vars(math), {"x": x, "y": y}))
    except OverflowError:
        return math.inf


def check(folder, flags, name):
    code, mantissa, max_exponent = TYPES[name]
    inputs = make_inputs(*TYPES[name])
    (folder / "in").write_bytes(struct.pack(f"<{2 * ITEMS}{code}", *inputs))
    (folder / "out").write_bytes(bytes(struct.calcsize(code) * ITEMS * len(FUNCTIONS)))
    subprocess.check_call(["wavelower-sim", "math.hsaco", f"--kernel=on_{name}", "--local=64",
                           f"--global={ITEMS}", "--arg=buffer:in", "--arg=buffer:out"], cwd=folder)
    results = struct.iter_unpack(code, (folder / "out").read_bytes())
    wrong = {}
    for x, y in zip(inputs, inputs[ITEMS:]):
        for (function, tolerance), (actual,) in zip(FUNCTIONS.items(), results):
            expected = reference(code, function, x, y)
            unit = math.ldexp(1, max(math.frexp(expected)[1] - 1 if expected else -9999,
                                     1 - max_exponent) - mantissa)
            if actual != expected and not abs(actual - expected) <= tolerance * unit:
                wrong[function] = f"at {x!r}, {y!r} gives {actual!r}, not {expected!r}"
    for function, how in wrong.items():
        print(f"{flags}: {name} {function} {how}")
    return not wrong


def main(folder, *configurations):
    folder = pathlib.Path(folder)
    folder.mkdir(exist_ok=True)
    source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    for name in TYPES:
        source += f"""
kernel void on_{name}(global {name} *in, global {name} *out) {{
  uint item = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  {name} x = in[item], y = in[{ITEMS} + item];
  out += item * {len(FUNCTIONS)};
  {" ".join(f"*out++ = {function};" for function in FUNCTIONS)}
}}"""
    (folder / "math.cl").write_text(source)
    passed = []
    for flags in configurations:
        subprocess.check_call(["clang", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-w",
                               *flags.split(), folder / "math.cl", "-o", folder / "math.hsaco"])
        passed += [check(folder, flags, name) for name in TYPES]
    return not all(passed)


sys.exit(main(*sys.argv[1:]))
