"""Compiles random OpenCL C expressions for the host and for AMDGPU, and compares
what the CPU and the simulator compute, bit for bit.

Usage: compare_with_host.py FOLDER SEED COUNT "CLANG FLAGS"...
"""
import ctypes
import pathlib
import random
import subprocess
import sys

ITEMS = 192
BITS = {"char": 8, "uchar": 8, "short": 16, "ushort": 16, "int": 32, "uint": 32,
        "long": 64, "ulong": 64, "half": 16, "float": 32, "double": 64}
UNSIGNED = {8: "uchar", 16: "ushort", 32: "uint", 64: "ulong"}
FLOATS = ["half", "float", "double"]
FLAGS = ["-cl-std=CL2.0", "-w", "-fwrapv", "-ffp-contract=off",
         "-cl-fp32-correctly-rounded-divide-sqrt"]

# In a pattern, X, Y and Z are expressions, K is a constant and T is their type.
# E() names a __builtin_elementwise function. All are defined for every input.
COMMON = ["X + Y", "X - Y", "X * Y", "X * Y + Z", "X + K", "K - X", "X * K", "-X",
          "X < Y ? Z : X", "X >= Y ? K : Z", "X == Y ? Y : Z", "X != K ? Y : Z",
          "X <= Y ? K : Y", "X > K ? Y : Z"]
INTEGER = ["X & Y", "X | Y", "X ^ Y", "~X", "X & K", "X << Y", "X >> Y", "X << K", "X >> K",
           "X & ~Y", "(X & Y) | (~X & Z)", "X | Y | Z", "X ^ Y ^ Z", "X + Y + Z",
           "X / (T)((Y | (T)1) & (T)~2)", "X % (T)((Y | (T)1) & (T)~2)", "X / (T)7",
           "E(min)(X, Y)", "E(max)(X, Y)", "E(min)(X, E(min)(Y, Z))", "E(max)(X, E(min)(Y, Z))",
           "E(min)(E(max)(X, (T)3), (T)100)", "E(bitreverse)(X)"]
SCALAR = ["__builtin_popcountl(X)", "__builtin_clzl(X | 1)", "__builtin_ctz(X | 1 << 20)",
          "__builtin_bswap32(X)", "__builtin_rotateleft32(X, Y)", "(ulong)(uint)X * (uint)Y >> 32",
          "(long)(int)X * (int)Y + Z", "pick(X, Y, Z)", "table[X & 7]", "count_up(X & 7, Y)"]
VECTOR = ["E(add_sat)(X, Y)", "E(sub_sat)(X, Y)"]
FLOAT = ["E(fma)(X, Y, Z)", "E(fma)(X, K, Y)", "E(fma)(X, Y, K)", "E(abs)(X)", "-E(abs)(X) * Y",
         "E(floor)(X)", "E(ceil)(X)", "E(trunc)(X)", "E(rint)(X)", "E(min)(X, Y) + (T)0",
         "E(max)(X, E(max)(Y, Z)) + (T)0", "E(min)(E(max)(X, (T)0), (T)1) + (T)0",
         "!(X < Y) ? Y : Z", "X != X ? Y : Z"]
# The compiler's division and square root of halves are not correctly rounded.
WIDE_FLOAT = ["X / Y", "(T)1 / X", "E(sqrt)(X)"]

PRELUDE = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define E(name) __builtin_elementwise_##name
constant int table[8] = {3, -1, 4, -1, 5, -9, 2, 6};
static inline __attribute__((always_inline)) uint pick(uint a, uint b, uint c) {
  uint array[8] = {a, b, c, a + b, a ^ c, 5, b * 3, c >> 1};
  array[a & 7] = b;
  return array[c & 7];
}
static __attribute__((noinline)) uint count_up(uint rounds, uint x) {
  for (uint i = 0; i < rounds; i++)
    x = x & 1 ? x * 3 + 1 : x / 2;
  return x;
}
"""


class Generator:
    def __init__(self, rng):
        self.rng = rng
        self.lines = []

    def define(self, kind, text):
        name = f"t{len(self.lines)}"
        self.lines.append(f"{kind} {name} = ({kind})({text});")
        return name

    def constant(self, base):
        if base in FLOATS:
            return self.rng.choice(["0.5", "1", "-2", "4", "0.15915494", "3.25", "-100", "0"])
        return hex(self.rng.choice([1, 3, 8, 16, 24, 64, 255, 0xffff, 0xffffff, 2**64 - 5,
                                    self.rng.getrandbits(32), self.rng.getrandbits(64)]))

    def load(self, base, kind):
        # An index that all lanes share moves the work to the scalar unit.
        row = "uniform" if self.rng.random() < self.uniformity else "item"
        value = self.define(kind, f"*(global {kind} *)&in[{row} * 8 + {self.rng.randrange(4) * 2}]")
        # Signalling NaNs are where the two machines may differ.
        return self.define(kind, f"{value} == {value} ? {value} : ({kind})3") \
            if base in FLOATS else value

    def convert(self, base, width, depth):
        source = self.rng.choice([b for b in BITS if BITS[b] * int(width or 1) <= 128])
        value, kind = self.expression(source, width, depth), source + width
        if source in FLOATS and base not in FLOATS:
            limit = 60000 if source == "half" and BITS[base] > 16 else 2 ** (BITS[base] - 2)
            low = 0 if base[0] == "u" else -limit
            value = self.define(kind, f"{value} > ({kind}){low} && {value} < ({kind}){limit}"
                                      f" ? {value} : ({kind})1")
        if width:
            value = f"__builtin_convertvector({value}, {base}{width})"
        return self.define(base + width, value)

    def expression(self, base, width, depth):
        kind = base + width
        if depth == 0:
            return self.load(base, kind)
        if self.rng.random() < 0.25:
            return self.convert(base, width, depth - 1)
        if width and self.rng.random() < 0.15:
            order = "".join(str(self.rng.randrange(int(width))) for _ in range(int(width)))
            return self.define(kind, f"{self.expression(base, width, depth - 1)}.s{order}")
        if base in FLOATS:
            patterns = COMMON + FLOAT + WIDE_FLOAT * (base != "half")
        else:
            patterns = COMMON + INTEGER + (VECTOR if width else SCALAR)
        text = self.rng.choice(patterns).replace("T", kind)
        text = text.replace("K", f"({kind})({base}){self.constant(base)}")
        for letter in "XYZ":
            if letter in text:
                text = text.replace(letter, self.expression(base, width, self.rng.randrange(depth)))
        return self.define(kind, text)

    def statement(self, index):
        """Stores one random expression's bits in 16 bytes of `out`."""
        base = self.rng.choice(list(BITS))
        width = self.rng.choice(["", "", "2", "4" if BITS[base] < 64 else "2"])
        self.lines, self.uniformity = [], self.rng.choice([0, 0.3, 1])
        kind, value = base + width, self.expression(base, width, 4)
        if base in FLOATS:
            value = self.define(kind, f"{value} == {value} ? {value} : ({kind})12345")
        self.lines.append(f"*(global {kind} *)&out[({index} * {ITEMS} + item) * 2] = {value};")
        return "{ " + "\n  ".join(self.lines) + " }\n"


def make_source(statements):
    parameters = "global const ulong *restrict in, global ulong *restrict out"
    source = PRELUDE
    parts = range(0, len(statements), 10)
    for at in parts:
        source += f"static void part{at}({parameters}, uint item, uint uniform) {{\n"
        source += "".join(statements[at:at + 10]) + "}\n"
    calls = "".join(f"part{at}(in, out, item, item_of_group); " for at in parts)
    return source + f"""
#ifdef __AMDGCN__
kernel void run({parameters}) {{
  uint item_of_group = __builtin_amdgcn_workgroup_id_x() * 24;
  uint item = item_of_group + __builtin_amdgcn_workitem_id_x();
  {calls}
}}
#else
void run({parameters}) {{
  for (uint item = 0; item < {ITEMS}; item++) {{
    uint item_of_group = item - item % 24;
    {calls}
  }}
}}
#endif
"""


def make_input(rng):
    """16-bit pieces that combine into edge cases and ordinary values of all types."""
    special = [0, 0, 0, 1, 0xffff, 0xffff, 0x8000, 0x7fff, 0x7f80, 0x7ff0, 0x7c00, 0x3f80, 0x3c00]
    return b"".join(rng.choice([rng.choice(special), rng.getrandbits(16),
                                rng.randrange(0x3e00, 0x4400) | rng.getrandbits(1) << 15])
                    .to_bytes(2, "little") for _ in range(ITEMS * 32))


def main(folder, seed, count, *configurations):
    folder = pathlib.Path(folder).resolve()
    folder.mkdir(exist_ok=True)
    rng = random.Random(int(seed))
    statements = [Generator(rng).statement(index) for index in range(int(count))]
    source, data = folder / "expressions.cl", make_input(rng)
    source.write_text(make_source(statements))
    (folder / "in").write_bytes(data)

    subprocess.check_call(["clang", *FLAGS, "-O0", "-shared", "-fPIC", source, "-lm",
                           "-o", folder / "host.so"])
    expected = ctypes.create_string_buffer(len(statements) * ITEMS * 16)
    ctypes.CDLL(folder / "host.so").run(ctypes.create_string_buffer(data), expected)
    expected, failed = expected.raw, False

    for flags in configurations:
        subprocess.check_call(["clang", *FLAGS, "-target", "amdgcn-amd-amdhsa", "-nogpulib",
                               *flags.split(), source, "-o", folder / "gpu.hsaco"])
        (folder / "out").write_bytes(bytes(len(expected)))
        subprocess.check_call(["wavelower-sim", "gpu.hsaco", "--kernel=run", f"--global={ITEMS}",
                               "--local=24", "--arg=buffer:in", "--arg=buffer:out"], cwd=folder)
        actual = (folder / "out").read_bytes()
        for index, statement in enumerate(statements):
            for item in range(ITEMS):
                at = slice((index * ITEMS + item) * 16, (index * ITEMS + item + 1) * 16)
                if actual[at] != expected[at]:
                    print(f"{flags}: item {item} gives {actual[at][::-1].hex()}, "
                          f"not {expected[at][::-1].hex()}, in\n{statement}")
                    failed = True
                    break
    return failed


sys.exit(main(*sys.argv[1:]))
