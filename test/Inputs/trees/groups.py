"""What a kernel says about its group, how its networks lie in it, and launches that suit it."""
import dataclasses
import math
import random

from harness.targets import TARGET
from reference.grid import Grid

Shape = tuple[int, ...]

COMMON = [(64,), (128,), (256,), (256,)]
FLAT = COMMON * 4 + [(32,), (512,), (1024,), (16,), (1,), (2,), (8,), (33,), (63,), (65,), (96,),
                     (100,), (192,), (255,), (384,), (1000,)]
BOXES = [(16, 16), (32, 4), (64, 2), (64, 4), (8, 8), (128, 2), (4, 64), (2, 128), (32, 8),
         (1, 64), (48, 5), (7, 9), (32, 32), (256, 2), (8, 4, 4), (64, 1, 2), (16, 2, 3)]


def random_shape(rng: random.Random) -> Shape:
    return rng.choice(FLAT if rng.random() < 0.75 else BOXES)


@dataclasses.dataclass(frozen=True)
class Setting:
    """What all the kernels of a file share."""
    language: str
    wave_size: int
    has_short_groups: bool
    may_reassociate: bool
    # The size that the pass's option states, if any.
    shape: Shape | None


class Group:
    """A network runs over the work-items with `t` below `n`. There may be several side by side."""

    def __init__(self, rng: random.Random, setting: Setting) -> None:
        self._rng, self._setting = rng, setting
        self.shape = setting.shape or random_shape(rng)
        self.items = math.prod(self.shape)
        self.is_flat = len(self.shape) == 1
        self.is_stated = bool(setting.shape) or rng.random() < 0.5
        self.attribute = "" if setting.shape else self._attribute()
        self.index_type = rng.choice(("int", "int", "uint", "uint", "size_t"))
        self.layout = rng.choice(("whole",) * 12 + ("narrow", "narrow", "segments", "reversed")
                                 if self.is_flat else ("whole", "rows", "rows", "columns"))
        # The value of `n` in a group of the expected shape.
        self.width = self.items
        if self.layout in ("rows", "columns"):
            self.width = self.shape[self.layout == "columns"]
        elif self.layout in ("narrow", "segments"):
            self.width = rng.choice([width for width in (4, 16, 32, 32, 64, 64, 128)
                                     if width < self.items] or [self.items])
        self.width_is_constant = self.layout in ("narrow", "segments") or rng.random() < 0.35
        self._width_is_argument = not self.width_is_constant and rng.random() < 0.06

    def _attribute(self) -> str:
        if self._setting.language == "hip":
            if self.is_stated:
                return f"__attribute__((amdgpu_flat_work_group_size({self.items}, {self.items})))"
            return self._rng.choice(("", f"__launch_bounds__({max(self.items, 256)})"))
        if self.is_stated:
            return f"__attribute__((reqd_work_group_size{(self.shape + (1, 1))[:3]}))"
        return TARGET.size_limit_attribute(1024) if self.items > 256 else ""

    def prologue(self) -> str:
        lid, size = (("ID_X", "SIZE_X") if self.is_flat else
                     ("ID_X + SIZE_X * (ID_Y + SIZE_Y * ID_Z)", "SIZE_X * SIZE_Y * SIZE_Z"))
        t, n = {"rows": ("ID_X", "SIZE_X"), "columns": ("ID_Y", "SIZE_Y"),
                "segments": ("lid % n", ""), "reversed": ("size - 1 - lid", "size")
                }.get(self.layout, ("lid", "size"))
        if self.width_is_constant:
            n = str(self.width)
        elif self._width_is_argument:
            n = "bound"
        values = {"lid": lid, "size": size, "n": n, "t": t, "slot": "GROUP * stride + lid"}
        return "".join(f"const {self.index_type} {name} = {value};\n"
                       for name, value in values.items())

    def cell(self, index: str, span: int) -> str:
        """Where a network's cell lies, if each network takes `span` times `n` cells."""
        if self.layout == "columns":
            return f"({index}) * (size / SIZE_Y) + ID_X + SIZE_X * ID_Z"
        if self.layout in ("rows", "segments"):
            return "(lid - t)" + f" * {span}" * (span > 1) + f" + ({index})"
        return index

    def random_launch(self, is_first: bool) -> tuple[Grid, int]:
        """A grid and a value for `bound`. The model decides whether the kernel can take them."""
        rng, shape = self._rng, self.shape
        if not is_first and not self.is_stated:
            shape = rng.choice([each for each in (FLAT if self.is_flat else BOXES + COMMON)
                                if math.prod(each) <= max(self.items, 256)])
        elif not is_first and self.attribute and self._setting.language == "hip":
            shape = rng.choice([each for each in [shape] + BOXES * (not self.is_flat)
                                if math.prod(each) == self.items])
        size = [shape[0] * (2 if math.prod(shape) <= 64 else 1), *shape[1:]]
        if not is_first and self._setting.has_short_groups and rng.random() < 0.6:
            axis = rng.randrange(len(shape))
            short = rng.choice((rng.randint(1, shape[axis]), (shape[axis] + 1) // 2))
            size[axis] = short + shape[0] * (axis == 0)
        bound = rng.choice((1, 2, 3, 5, 16, 40, 64))
        if self._width_is_argument:
            bound = self.width if is_first else rng.choice((self.width, bound))
        return Grid(tuple(size), shape), bound
