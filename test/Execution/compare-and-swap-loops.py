# REQUIRES: simulator
# RUN: %python %s
"""Hand-written atomic loops under contention, and near misses of them. Each work-item reports the
value that it replaced, and those must chain up, bit for bit, into one order of the updates."""
import collections
import dataclasses
import functools
import itertools
import operator
import re
import shutil

from harness.checks import require, require_equal
from harness.compiler import CACHE, ONLY_FILL_CACHE, compile_source
from harness.configurations import EXHAUSTIVE, every_kind_of_wave, seeded
from harness.programs import Folder, Program
from reference.grid import Grid
from reference.types import DOUBLE, FLOAT, INT, LONG, UINT, ULONG, WIDE_INTEGERS

ITEMS, GROUP, CELLS = 192, 96, 5

# Each updates *p by v, and leaves what it replaced in `old`. NEW is the new value.
LOOPS = {
    "reload": "union { U bits; T value; } next;"
              "do { old = *p; next.value = NEW; } while (CAS(old, next.value) != BITS(old));",
    "reuse": "U seen = BITS(*p); do old = VALUE(seen);"
             "while ((seen = CAS(old, NEW)) != BITS(old));",
    "peeled": "old = *p; for (U seen; (seen = CAS(old, NEW)) != BITS(old);) old = VALUE(seen);",
    "carried": "old = *p; T next = NEW;"
               "while (CAS(old, next) != BITS(old)) { old = *p; next = NEW; }",
    "blind": "U seen = 0; do old = VALUE(seen); while ((seen = CAS(old, NEW)) != BITS(old));",
    "add_zero": "do old = VALUE(atom_add(q, (U)0)); while (CAS(old, NEW) != BITS(old));",
    "c11": "U seen = atomic_load((volatile SPACE ATOMIC *)q); do old = VALUE(seen);"
           "while (!atomic_compare_exchange_weak((volatile SPACE ATOMIC *)q, &seen, BITS(NEW)));",
}
# The same for a minimum or a maximum. BEATS says whether v is better than `old`.
EARLY_EXITS = {
    "test_first": "for (old = *p; BEATS;) { U seen = CAS(old, v); if (seen == BITS(old)) break;"
                  "old = VALUE(seen); }",
    "test_reload": "while (old = *p, BEATS) if (CAS(old, v) == BITS(old)) break;",
    "test_inside": "U seen = BITS(*p); do { old = VALUE(seen); if (!(BEATS)) break;"
                   "seen = CAS(old, v); } while (seen != BITS(old));",
}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "&": operator.and_, "|": operator.or_,
              "^": operator.xor}
ORDERS = {">": max, ">=": max, "<": min, "<=": min}


@dataclasses.dataclass
class Case:
    loop: str
    type: object
    new: object
    is_update: bool = True
    # Otherwise only the final value is checked, so the order must not matter.
    reports_old: bool = True
    # Whether it takes native-float-atomics.
    is_inexact: bool = False


def updates():
    for loop, (sign, new) in itertools.product(LOOPS.values(), ARITHMETIC.items()):
        for each in WIDE_INTEGERS + [FLOAT, DOUBLE] * 3 * (sign in "+-"):
            yield Case(loop.replace("NEW", f"(old {sign} v)"), each, new)
    for (sign, best), each in itertools.product(ORDERS.items(), WIDE_INTEGERS + [FLOAT, DOUBLE]):
        for loop in *LOOPS.values(), *EARLY_EXITS.values():
            loop = loop.replace("NEW", "(BEATS ? v : old)").replace("BEATS", f"v {sign} old")
            yield Case(loop, each, best, is_inexact=each.is_float)


def oddities():
    # The volatile copies make what follows depend on the new value, and on who won.
    yield Case(LOOPS["carried"].replace("NEW", "old + v") + "volatile T sum = next; old = sum - v;",
               UINT, operator.add)
    for sign, best in ORDERS.items():
        yield Case(f"bool won = false; for (old = *p; v {sign} old;) {{ T seen = CAS(old, v);"
                   "if (seen == old) { won = true; break; } old = seen; }"
                   f"volatile bool copy = won; old ^= copy != (v {sign} old);", LONG, best)
    yield Case("for (old = *p; old < v;) old = CAS(old, v);", INT, max, reports_old=False)
    # The branches stay in the loop, before the first attempt.
    yield Case(LOOPS["reuse"].replace("NEW", "(v != v ? v : old != old ? old : v < old ? old : v)"),
               FLOAT, max, is_inexact=True)
    take = "atomic_xchg(p, 0.0f)"
    for loop in (f"while ((v = atomic_xchg(p, {take} + v)) != 0.0f);",
                 f"T sum = {take} + v; while ((v = atomic_xchg(p, sum)) != 0) sum = {take} + v;"):
        yield Case("old = 0;" + loop, FLOAT, operator.add, reports_old=False)


def near_misses():
    def miss(loop, each, new):
        return Case(loop, each, new, is_update=False)

    for text, each, new in (
            ("v - old", UINT, lambda old, v: v - old),
            ("old + old + v", ULONG, lambda old, v: 2 * old + v),
            ("old * 0.5f + v", FLOAT, lambda old, v: FLOAT.convert(old / 2) + v),
            ("(old > v ? 0 : old + 1)", UINT, lambda old, v: (old + 1) * (old <= v)),
            ("(old < v ? old : old + v)", UINT, lambda old, v: old if old < v else old + v)):
        yield miss(LOOPS["reuse"].replace("NEW", text), each, new)
    early = EARLY_EXITS["test_first"]
    yield miss(early.replace("BEATS", "old < v").replace("CAS(old, v)", "CAS(old, v | 1)"), INT,
               lambda old, v: v | 1 if old < v else old)
    yield miss(early.replace("BEATS", "old < v").replace("CAS(old, v)", "CAS(old, old + 1)"), INT,
               lambda old, v: old + (old < v))
    yield miss(early.replace("BEATS", "old < v && (U)old < (U)v"), INT,
               lambda old, v: v if old < v and UINT.convert(old) < UINT.convert(v) else old)
    # Floats, but with no option: these keep a NaN, and the first of two zeros.
    yield miss(early.replace("BEATS", "old < v"), FLOAT, lambda old, v: v if old < v else old)


def source_of(name, case, space, cells):
    bits = "uint" if case.type.size == 4 else "ulong"
    macros = {"T": case.type, "U": bits, "ATOMIC": f"atomic_{bits}", "SPACE": space,
              "BITS(x)": f"as_{bits}(x)", "VALUE(x)": f"as_{case.type}(x)",
              "CAS(a, b)": "atom_cmpxchg(q, BITS(a), BITS(b))"}
    own = f"cells[get_group_id(0) * {CELLS} + item]"
    first, last = (f"local T shared[{CELLS}]; if (item < {CELLS}) shared[item] = {own};"
                   "barrier(CLK_LOCAL_MEM_FENCE);",
                   f"barrier(CLK_LOCAL_MEM_FENCE); if (item < {CELLS}) {own} = shared[item];"
                   ) if space == "local" else ("", "")
    return "".join(f"#undef {each.split('(')[0]}\n#define {each} {text}\n"
                   for each, text in macros.items()) + f"""
kernel void {name}(global T *cells, global T *values) {{
  uint item = get_local_id(0);
  {first}
  volatile SPACE T *p = {"shared" if space == "local" else "cells"} + item % {cells};
  volatile SPACE U *q = (volatile SPACE U *)p;
  T v = values[get_global_id(0)], old;
  {case.loop}
  values[get_global_id(0)] = old;
  {last}
}}
"""


def draw(rng, case, scale):
    if not case.type.is_float:
        return case.type.convert(rng.getrandbits(64))
    if not case.reports_old:
        return float(rng.randrange(-99, 99))
    if not case.is_update:
        return rng.choice((0.0, -0.0, -1.0, case.type.convert(-rng.random())))
    return case.type.convert(rng.uniform(-1, 1) * scale * 2.0 ** rng.randrange(-30, 1))


def require_one_order(what, case, first, steps, last):
    """The steps, each from an old value to a new one, make one path from `first` to `last`."""
    bits = case.type.bits_of
    onward = collections.defaultdict(list)
    for old, new in steps:
        onward[bits(old)].append(bits(new))
    require(collections.Counter([bits(first), *(bits(new) for _, new in steps)])
            == collections.Counter([bits(last), *(bits(old) for old, _ in steps)]),
            f"{what}: an update is lost or wrong")
    reached = [bits(first)]
    for each in reached:
        reached += onward.pop(each, [])
    require(not onward, f"{what}: some old values were never in the cell")


def check(program, name, case, space, count):
    def apply(old, v):
        return case.type.convert(case.new(old, v))

    # A test before the update reads what other waves update, which the simulator calls a race.
    group = 32 if space == "local" else GROUP
    # The small ones have subnormals, and operands on both sides of what counts as tiny.
    scales = [1.0]
    if case.type.is_float and case.new in ARITHMETIC.values() and case.reports_old:
        scales += [case.type.smallest * 2 ** bits for bits in (30, 2 * case.type.precision + 12)]
    for scale in scales:
        before, operands = ([draw(program.rng, case, scale) for _ in range(size)]
                            for size in (CELLS * ITEMS // group, ITEMS))
        buffers = case.type.buffer(before), case.type.buffer(operands)
        program.launch(name, Grid((ITEMS,), (group,)), *buffers)
        after, olds = map(case.type.unpack, buffers)
        users = collections.defaultdict(list)
        for item in range(ITEMS):
            users[item % group % count + (space == "local") * (item // group) * CELLS].append(item)
        for cell, items in users.items():
            what = f"{name}, cell {cell}"
            if case.reports_old:
                steps = [(olds[item], apply(olds[item], operands[item])) for item in items]
                require_one_order(what, case, before[cell], steps, after[cell])
            else:
                total = functools.reduce(apply, (operands[item] for item in items), before[cell])
                require_equal(what, [after[cell]], [total])


def is_rewritten(case, space, configuration):
    flushes = (configuration.chip, space, case.type) == ("gfx90a", "global", FLOAT)
    return case.is_update and (case.is_inexact or not flushes)


def run(configuration, cases, rng):
    kernels = {f"k{number}": (case, rng.choice(("global", "local")), rng.choice((1, CELLS)))
               for number, case in enumerate(cases)}
    folder = Folder()
    print(folder.path, configuration, flush=True)
    compile_source(folder, "".join(source_of(name, *rest) for name, rest in kernels.items()),
                   configuration)
    if not CACHE or ONLY_FILL_CACHE:
        rewritten = re.findall(r"Function: +(\w+)\nArgs:\n.*(?:swap|exchange) loop\n.*rewritten",
                               (folder.path / "remarks.yaml").read_text())
        require_equal("rewritten", sorted(set(rewritten)),
                      sorted(name for name, (case, space, _) in kernels.items()
                             if is_rewritten(case, space, configuration)))
    if not ONLY_FILL_CACHE:
        program = Program(folder, configuration)
        for name, rest in kernels.items():
            check(program, name, *rest)
    shutil.rmtree(folder.path)


def main():
    rng = seeded("cases")
    everything = list(updates())
    # Not all the other chips can add both types of float.
    chips = [each for each in every_kind_of_wave() if each.chip in ("gfx90a", "gfx942", "sm_90")]
    for configuration in every_kind_of_wave():
        cases = everything if EXHAUSTIVE else rng.sample(everything, 10)
        if configuration in chips:
            cases = [*cases, *oddities(), *near_misses()]
        else:
            cases = [each for each in cases
                     if not each.type.is_float or each.new not in ARITHMETIC.values()]
        configuration = configuration.but(flags=(
            "-foptimization-record-file=remarks.yaml", "-foptimization-record-passes=wave-lower"),
            pass_options=("memory=device",))
        run(configuration, [each for each in cases if not each.is_inexact], rng)
        run(configuration.with_option("native-float-atomics"),
            [each for each in cases if each.is_inexact], rng)


main()
