"""OpenCL's value types, as host numbers and as bytes."""
import math
import struct

_UNSIGNED_NAMES = {1: "uchar", 2: "ushort", 4: "uint", 8: "ulong"}


class Type:
    name: str
    size: int

    def __repr__(self):
        return self.name

    def from_bits(self, source):
        """Source that reinterprets the low bits of an integer expression as this scalar."""
        return f"as_{self.name}(({_UNSIGNED_NAMES[self.size]})({source}))"

    def to_bits(self, source):
        return f"as_{_UNSIGNED_NAMES[self.size]}(({self.name})({source}))"

    def bits_of(self, value):
        return int.from_bytes(self.pack([value]), "little")

    def literal(self, value):
        return self.from_bits(f"{self.bits_of(value):#x}UL")


class Number(Type):
    def __init__(self, name, code):
        self.name, self._code = name, code
        self.size = struct.calcsize(code)
        self.width = 8 * self.size

    def pack(self, values):
        return struct.pack(f"<{len(values)}{self._code}", *values)

    def unpack(self, data):
        return list(struct.unpack(f"<{len(data) // self.size}{self._code}", data))

    def buffer(self, values):
        return bytearray(self.pack(values))


class Integer(Number):
    is_float = False

    def __init__(self, name, code):
        super().__init__(name, code)
        self._mask = (1 << self.width) - 1
        self.lowest = -(1 << self.width - 1) if code.islower() else 0
        self.highest = self.lowest + self._mask

    def convert(self, value):
        return (value - self.lowest & self._mask) + self.lowest


class Float(Number):
    is_float = True
    lowest, highest = -math.inf, math.inf

    def __init__(self, name, code, precision):
        super().__init__(name, code)
        self.precision = precision
        max_exponent = (1 << self.width - precision - 1) - 1
        self.largest = math.ldexp(2 - 2.0 ** (1 - precision), max_exponent)
        self.smallest = math.ldexp(1, 2 - max_exponent - precision)

    def convert(self, value):
        return self.unpack(self.pack([value]))[0]


class Opaque(Type):
    """A scalar or vector whose bits are only moved. The host holds them as one integer."""
    is_float = False

    def __init__(self, element, length=1):
        self.name = element.name + (str(length) if length > 1 else "")
        self.length = length
        self.size = element.size * (4 if length == 3 else length)
        self.width = element.width * length

    def pack(self, values):
        return b"".join(value.to_bytes(self.size, "little") for value in values)

    def unpack(self, data):
        return [int.from_bytes(data[start:start + self.width // 8], "little")
                for start in range(0, len(data), self.size)]


CHAR, UCHAR = Integer("char", "b"), Integer("uchar", "B")
SHORT, USHORT = Integer("short", "h"), Integer("ushort", "H")
INT, UINT = Integer("int", "i"), Integer("uint", "I")
LONG, ULONG = Integer("long", "q"), Integer("ulong", "Q")
HALF, FLOAT, DOUBLE = Float("half", "e", 11), Float("float", "f", 24), Float("double", "d", 53)

NARROW_INTEGERS = [CHAR, UCHAR, SHORT, USHORT]
WIDE_INTEGERS = [INT, UINT, LONG, ULONG]
FLOATS = [HALF, FLOAT, DOUBLE]
SCALARS = NARROW_INTEGERS + WIDE_INTEGERS + FLOATS
