"""The types that networks work on, with their operators and first values, in C and in Python."""
import dataclasses
import operator
import re
import struct
from typing import Any, Callable

from reference import types


class Undefined(Exception):
    """The kernel has no single right result on this launch."""


class _Unknown:
    """A value that the model does not compute, such as a float sum that may hold an FMA."""

    def _refuse(self, other: object) -> bool:
        raise Undefined("a branch on an unknown value")

    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = _refuse


UNKNOWN = _Unknown()


@dataclasses.dataclass(frozen=True)
class Macro:
    name: str
    definition: str
    meaning: Callable[..., Any]

    def __call__(self, *arguments: str) -> str:
        return f"{self.name}({', '.join(arguments)})"


MACROS: dict[str, Macro] = {}


def _macro(type_name: str, name: str, parameters: str, text: str,
           meaning: Callable[..., Any] = lambda *_: UNKNOWN) -> Macro:
    name = f"{type_name}_{name}"
    text = re.sub(r"(?<![.\w])([abv])\b", r"(\1)", text)
    MACROS[name] = Macro(name, f"#define {name}({parameters}) ({text})", meaning)
    return MACROS[name]


@dataclasses.dataclass(frozen=True)
class Operator:
    combine: Macro
    # What people pad with. For an operator that has no identity it is just a constant.
    identity: Macro
    # Each makes a first value from an Input.
    starts: tuple[Macro, ...]


@dataclasses.dataclass(frozen=True)
class Kind:
    name: str
    # As the struct module writes it.
    layout: str
    # One that is named twice comes up twice as often.
    operators: tuple[Operator, ...]
    # A first value that the model knows, if C's comparisons apply to the type.
    key: Macro | None = None
    # For the code after a network. Floats meet sums and products there, which may fuse.
    finishers: tuple[Macro, ...] = ()

    @property
    def size(self) -> int:
        return struct.calcsize("<" + self.layout)

    @property
    def is_integer(self) -> bool:
        return self.layout in tuple("bBhHiIqQ")


def _integer(name: str, host: types.Integer, layout: str) -> Kind:
    can_overflow = host.lowest < 0 and host.size >= 4
    wide = "ulong" if host.size == 8 else "uint"

    def start(label: str, text: str) -> Macro:
        value = eval(f"lambda v: {text}")
        return _macro(name, label, "v", f"({name})({text})", lambda v: host.convert(value(v)))

    def binary(label: str, text: str, function: Callable[[int, int], int], identity: int,
               starts: tuple[Macro, ...], wraps: bool = True) -> Operator:
        def meaning(a: Any, b: Any) -> Any:
            if a is UNKNOWN or b is UNKNOWN:
                return UNKNOWN
            exact = function(a, b)
            if not wraps and not host.lowest <= exact <= host.highest:
                raise Undefined("signed overflow")
            return host.convert(exact)

        return Operator(_macro(name, label, "a, b", f"({name})({text})", meaning),
                        _macro(name, f"{label}_identity", "", f"({name}){identity % 2**64:#x}UL",
                               lambda: host.convert(identity)), starts)

    key = start("key", "v.i")
    small = (start("small", "v.small"), start("square", "v.small * v.small"),
             start("flag", "v.bits & 1"))
    any_ = (key, key, start("wide", "v.l"))
    terms = small if can_overflow else any_ + small[2:]
    return Kind(name, layout, (
        *[binary("add", "a + b", operator.add, 0, terms, not can_overflow)] * 8,
        binary("min", "a < b ? a : b", min, host.highest, any_),
        binary("max", "b > a ? b : a", max, host.lowest, any_),
        binary("xor", "a ^ b", operator.xor, 0, any_),
        binary("or", "a | b", operator.or_, 0,
               (start("rare_bit", "(v.bits % 16 == 0) << (v.bits >> 28)"),)),
        binary("mul", f"({wide})a * b", operator.mul, 1, (start("odd", "v.l | 1"),)),
        binary("sub", "a - b", operator.sub, 0, terms, not can_overflow),
        binary("horner", f"({wide})a * 3 + b", lambda a, b: a * 3 + b, 0, any_),
        # Commutative, but not associative.
        binary("mean", "(a >> 1) + (b >> 1)", lambda a, b: (a >> 1) + (b >> 1), 0, any_),
    ), key)


def _unmodelled(name: str, label: str, text: str, identity: str, *starts: Macro) -> Operator:
    return Operator(_macro(name, label, "a, b", text),
                    _macro(name, f"{label}_identity", "", identity), starts)


def _real(name: str, layout: str, suffix: str, field: str, other: str) -> Kind:
    key = _macro(name, "key", "v", f"v.{field}", operator.attrgetter(field))
    starts = (key, key, _macro(name, "product", "v", f"v.{field} * ({name})v.{other}"),
              _macro(name, "square", "v", f"v.{field} * v.{field}"),
              _macro(name, "affine", "v", f"v.{field} * ({name})v.{other} + ({name})v.f2"))
    near_one = _macro(name, "near_one", "v", f"1 + v.{field} / 16")

    def binary(label: str, text: str, identity: str = "0") -> Operator:
        return _unmodelled(name, label, f"({name})({text})", f"({name}){identity}",
                           *([near_one] if label == "mul" else starts))

    add, mul, sub = binary("add", "a + b"), binary("mul", "a * b", "1"), binary("sub", "a - b")
    return Kind(name, layout, (add,) * 8 + (
        mul, sub, binary("fmax", f"__builtin_fmax{suffix}(a, b)", "-__builtin_inff()"),
        binary("fmin", f"__builtin_fmin{suffix}(a, b)", "__builtin_inff()"),
        binary("least", "a < b ? a : b", "__builtin_inff()"),
        binary("most", "b > a ? b : a", "-__builtin_inff()"),
        binary("decay", f"a * ({name})0.3f + b"), binary("blend", f"a + b * ({name})0.7f"),
    ), key, (add.combine, add.combine, mul.combine, sub.combine))


def _exact_real(name: str, layout: str) -> Kind:
    """Sums of small whole numbers, which are the same in every order."""
    def add(a: int, b: int) -> int:
        if a + b >= 1 << 24:
            raise Undefined("an inexact sum")
        return a + b

    key = _macro(name, "whole", "v", f"({name})(v.bits & 63)", lambda v: v.bits & 63)
    zero = _macro(name, "zero", "", f"({name})0", lambda: 0)
    plus = Operator(_macro(name, "exact_add", "a, b", "a + b", add), zero, (key,))
    most = Operator(_macro(name, "exact_max", "a, b", "a > b ? a : b", max), zero, (key,))
    return Kind(name, layout, (plus, plus, plus, most), key)


def _vector(name: str, layout: str, *elements: str) -> Kind:
    zero = f"make_{name}({', '.join('0' * len(elements))})"
    vector = f"make_{name}({', '.join(elements)})"
    plain = _macro(name, "plain", "v", vector)
    starts = (plain, plain, _macro(name, "square", "v", f"{vector} * {vector}"))
    return Kind(name, layout, (_unmodelled(name, "add", "a + b", zero, *starts),) * 3
                + (_unmodelled(name, "sub", "a - b", zero, *starts),))


def _structure(name: str, layout: str, fields: str, identity: str, **combiners: str) -> Kind:
    start = _macro(name, "plain", "v", f"make_{name}({fields})")
    return Kind(name, layout, tuple(
        _unmodelled(name, label, text, f"make_{name}({identity})", start)
        for label, text in combiners.items()))


STRUCTS_SOURCE = """\
typedef struct { float value; int index; } Best;
typedef struct { uint scale, shift; } Affine;
typedef struct { float sum, squares; uint count; } Moments;
FUNCTION Best make_Best(float value, int index) { Best r = {value, index}; return r; }
FUNCTION Affine make_Affine(uint scale, uint shift) { Affine r = {scale, shift}; return r; }
FUNCTION Moments make_Moments(float sum, float squares, uint count) {
  Moments r = {sum, squares, count};
  return r;
}
"""

INT, UINT = _integer("int", types.INT, "i"), _integer("uint", types.UINT, "I")
UCHAR = _integer("uchar", types.UCHAR, "B")
FLOAT = _real("float", "f", "f", "f0", "f1")
INTEGERS = (INT,) * 5 + (UINT,) * 3 + (
    _integer("long", types.LONG, "q"), _integer("ulong", types.ULONG, "Q"), UCHAR,
    _integer("schar", types.CHAR, "b"), _integer("short", types.SHORT, "h"),
    _integer("ushort", types.USHORT, "H"))
KINDS = INTEGERS + (FLOAT,) * 12 + (_real("double", "d", "", "d", "f1"),) * 2 + (
    _real("half", "e", "f16", "h0", "h1"),
    _vector("float2", "2f", "v.f0", "v.f1"),
    _vector("float4", "4f", "v.f0", "v.f1", "v.f2", "v.f3"),
    _vector("uint4", "4I", "v.bits", "(uint)v.i", "(uint)v.small", "(uint)v.l"),
    _structure("Best", "fi", "v.f0, v.small", "__builtin_inff(), 0",
               first="b.value < a.value ? b : a", last="a.value < b.value ? a : b",
               lowest="b.value < a.value || (b.value == a.value && b.index < a.index) ? b : a"),
    # Associative, but not commutative.
    _structure("Affine", "2I", "v.bits | 1, v.i", "1, 0",
               compose="make_Affine(a.scale * b.scale, a.shift * b.scale + b.shift)"),
    _structure("Moments", "2fI", "v.f0, v.f0 * v.f0, v.bits & 1", "0, 0, 0",
               add="make_Moments(a.sum + b.sum, a.squares + b.squares, a.count + b.count)"))

# For builds that may reassociate floats.
EXACT_KINDS = (_exact_real("float", "f"),) * 4 + (_exact_real("double", "d"), INT)
