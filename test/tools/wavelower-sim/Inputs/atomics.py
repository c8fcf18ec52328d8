"""Runs every atomic operation in every address space, with all work-items on one
word, and checks that some order of them explains the values that they got back.

Usage: atomics.py FOLDER "CLANG FLAGS"...
"""
import collections
import pathlib
import random
import struct
import subprocess
import sys

ITEMS = 100
CODES = {"i8": "B", "i16": "H", "i32": "I", "i64": "Q", "float": "f", "double": "d",
         "<2 x half>": "2e"}


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


INTEGER = {
    "xchg": lambda a, b, n: b, "add": lambda a, b, n: a + b, "sub": lambda a, b, n: a - b,
    "and": lambda a, b, n: a & b, "or": lambda a, b, n: a | b, "xor": lambda a, b, n: a ^ b,
    "nand": lambda a, b, n: ~(a & b),
    "umin": lambda a, b, n: min(a, b), "umax": lambda a, b, n: max(a, b),
    "min": lambda a, b, n: min(signed(a, n), signed(b, n)),
    "max": lambda a, b, n: max(signed(a, n), signed(b, n)),
    "uinc_wrap": lambda a, b, n: 0 if a >= b else a + 1,
    "udec_wrap": lambda a, b, n: b if a == 0 or a > b else a - 1,
}
FLOAT = {"fadd": lambda a, b: a + b, "fmin": min, "fmax": max}
CASES = ([(op, kind) for op in INTEGER for kind in ("i32", "i64")]
         + [("add", "i8"), ("min", "i16"), ("fadd", "<2 x half>")]
         + [(op, kind) for op in FLOAT for kind in ("float", "double")])
# The address space that the word is in, and that of the pointer to it.
PLACES = [(1, 1), (3, 3), (1, 0), (3, 0)]
RUNS = [(op, kind, *place) for op, kind in CASES for place in PLACES]
# A row of the buffer is the word, then each work-item's operand or result.
ROW = (ITEMS + 1) * 8


def make_module():
    body = ""
    for n, (op, kind, home, through) in enumerate(RUNS):
        word = f"ptr addrspace({home}) %word{n}"
        base, stride = ("%data", ROW) if home == 1 else ("%lds", 8)
        body += f"""
  %row{n} = getelementptr i8, ptr addrspace(1) %data, i32 {n * ROW}
  %word{n} = getelementptr i8, ptr addrspace({home}) {base}, i32 {n * stride}
  %mine{n} = getelementptr i64, ptr addrspace(1) %row{n}, i32 %next
  %operand{n} = load {kind}, ptr addrspace(1) %mine{n}"""
        if home == 3:
            body += f"""
  %first{n} = load i64, ptr addrspace(1) %row{n}
  store i64 %first{n}, {word}
  call void @barrier()"""
        pointer = word
        if through == 0:
            pointer = f"ptr %flat{n}"
            body += f"""
  %cast{n} = addrspacecast {word} to ptr
  %flat{n} = call ptr asm "", "=v,0"(ptr %cast{n})"""
        body += f"""
  %old{n} = atomicrmw {op} {pointer}, {kind} %operand{n} syncscope("agent") monotonic,
      !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0
  store {kind} %old{n}, ptr addrspace(1) %mine{n}"""
        if home == 3:
            body += f"""
  call void @barrier()
  %last{n} = load i64, {word}
  store i64 %last{n}, ptr addrspace(1) %row{n}"""
    return f"""
define internal void @barrier() convergent alwaysinline {{
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}}
define amdgpu_kernel void @run(ptr addrspace(1) %data, ptr addrspace(3) align 8 %lds)
    "amdgpu-unsafe-fp-atomics"="true" {{
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %next = add i32 %item, 1
  {body}
  ret void
}}
!0 = !{{}}
"""


def apply(op, kind, old, operand):
    if op in FLOAT:
        return tuple(map(FLOAT[op], old, operand))
    bits = int(kind[1:])
    return (INTEGER[op](old[0], operand[0], bits) % 2**bits,)


def random_cell(rng, op, kind):
    if op in FLOAT:  # Small whole numbers, so that sums are exact.
        numbers = [rng.randint(-15, 15) for _ in range(2 if "x" in kind else 1)]
        return struct.pack(CODES[kind], *numbers).ljust(8, b"\0")
    return rng.randrange(12).to_bytes(8, "little") if "wrap" in op else rng.randbytes(8)


def is_explained(op, kind, before, after):
    """Each value that the word took must be seen by exactly one later operation."""
    (first, *operands), (last, *olds) = (
        [struct.unpack_from(CODES[kind], row, at) for at in range(0, ROW, 8)]
        for row in (before, after))
    news = [apply(op, kind, old, operand) for old, operand in zip(olds, operands)]
    return collections.Counter([first, *news]) == collections.Counter([*olds, last])


def main(folder, *configurations):
    folder = pathlib.Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "atomics.ll").write_text(make_module())
    rng = random.Random(1)
    rows = [b"".join(random_cell(rng, *run[:2]) for _ in range(ITEMS + 1)) for run in RUNS]
    failed = False
    for flags in configurations:
        subprocess.check_call(["clang", "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w",
                               *flags.split(), "atomics.ll", "-o", "atomics.hsaco"], cwd=folder)
        (folder / "data").write_bytes(b"".join(rows))
        subprocess.check_call(["wavelower-sim", "atomics.hsaco", "--kernel=run",
                               f"--global={ITEMS}", f"--local={ITEMS}", "--arg=buffer:data",
                               f"--arg=local:{8 * len(RUNS)}"], cwd=folder)
        data = (folder / "data").read_bytes()
        for n, run in enumerate(RUNS):
            if not is_explained(*run[:2], rows[n], data[n * ROW:]):
                print(f"{flags}: wrong results from", *run)
                failed = True
    return failed


sys.exit(main(*sys.argv[1:]))
