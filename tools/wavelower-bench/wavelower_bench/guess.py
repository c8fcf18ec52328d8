"""Makes up a launch for a kernel that has no description."""

import math
import re
from dataclasses import replace

from .code_object import Kernel, Parameter
from .description import parse_launch
from .errors import ToolError
from .launch import Launch

ELEMENTS = {"char": "i8", "uchar": "u8", "short": "i16", "ushort": "u16", "int": "i32",
            "uint": "u32", "long": "i64", "ulong": "u64", "half": "f16", "float": "f32",
            "double": "f64", "flag": "u32"}
GROUPS = 4
# Integers are small and buffers long, so that most indices land inside.
SMALL = 31
ELEMENTS_PER_ITEM = 8


def guess_launch(kernel: Kernel) -> Launch:
    """Raises ToolError if the metadata says too little about a parameter."""
    group = kernel.required_group or (min(kernel.largest_group, 256),)
    grid = (group[0] * GROUPS, *group[1:])
    count = math.prod(grid) * ELEMENTS_PER_ITEM
    launch = parse_launch(*(_describe(parameter, count) for parameter in kernel.parameters),
                          "global " + ",".join(map(str, grid)),
                          "local " + ",".join(map(str, group)))
    return replace(launch, is_guess=True)


def _describe(parameter: Parameter, count: int) -> str:
    if parameter.kind == "dynamic_shared_pointer":
        return "lds 8192"
    match = re.fullmatch(r"(?:atomic_)?([a-z]+)(\d*)\*?", parameter.type_name)
    if match and match[1] in ELEMENTS:
        element, width = ELEMENTS[match[1]], {"": 1, "3": 4}.get(match[2]) or int(match[2])
        # Nothing says which outputs have a free order, so all are given one.
        data = f"fill=0..{SMALL} order=any tolerance=1e-4"
        if parameter.kind == "by_value":
            return f"value {element} " + ",".join([str(SMALL)] * width)
        if parameter.kind == "global_buffer":
            return f"buffer {element}x{width} {count} {data}"
        if parameter.kind == "pipe":
            return f"pipe {element}x{width} {2 * count} packets={count} {data}"
    raise ToolError(f"cannot make up an argument of type {parameter.type_name or parameter.kind}")
