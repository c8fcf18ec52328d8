"""Many typed arrays, each with an element per work-item, in one buffer."""

UNTOUCHED_BYTE = b"\xa5"


def stride_for(count):
    """The length of every column. Rounding it up aligns each for the widest vector."""
    return -(-count // 128) * 128


def untouched(kind):
    """What an element holds until something is stored in it."""
    return kind.unpack(UNTOUCHED_BYTE * kind.size)[0]


class Columns:
    """The layout of the buffer in the kernel parameter `name`. Kernels also take a `stride`."""

    def __init__(self, name):
        self.name = name
        self.row_size = 0

    def add(self, kind):
        column = Column(self.name, kind, self.row_size)
        self.row_size += kind.size
        return column

    def allocate(self, stride):
        return bytearray(UNTOUCHED_BYTE * (max(self.row_size, 1) * stride))


class Column:
    def __init__(self, buffer_name, kind, offset):
        self.type, self._offset = kind, offset
        self.pointer = f"((global {kind.name} *)({buffer_name} + {offset} * stride))"

    def write(self, buffer, stride, values):
        start = self._offset * stride
        buffer[start:start + len(values) * self.type.size] = self.type.pack(values)

    def read(self, buffer, stride, count):
        start = self._offset * stride
        return self.type.unpack(buffer[start:start + count * self.type.size])
