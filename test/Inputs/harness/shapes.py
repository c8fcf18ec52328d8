"""What a kernel promises about its group size, with grids that keep the promise.

The plugin picks its code from the promise, so each one is a different lowering.
"""
import dataclasses

from harness.targets import TARGET
from reference.grid import Grid

# Grid.slots counts these, so the members of a group or sub-group are adjacent in a buffer.
SLOT_SOURCE = """\
static uint group_index(void) {
  return get_group_id(0) +
         get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
}
static uint item_slot(void) {
  uint size = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
  return group_index() * size + get_local_linear_id();
}
"""


@dataclasses.dataclass(frozen=True)
class Shape:
    attribute: str
    grids: tuple

    def up_to(self, dimensions):
        grids = tuple(grid for grid in self.grids if len(grid.local) <= dimensions)
        return Shape(self.attribute, grids)


def required(*local):
    """reqd_work_group_size. The last group on each axis is short where that is possible."""
    axes = ", ".join(map(str, (local + (1, 1))[:3]))
    size = tuple(length + (length + 1) // 2 for length in local)
    return Shape(f"__attribute__((reqd_work_group_size({axes})))", (Grid(size, local),))


def at_most(items, *grids):
    return Shape(TARGET.size_limit_attribute(items), grids)


def unstated(*grids):
    return Shape("", grids)


UNSTATED = unstated(Grid((2,), (1,)), Grid((67,), (33,)), Grid((130,), (65,)),
                    Grid((256 + 129,), (256,)), Grid((17, 10), (11, 7)),
                    Grid((7, 5, 9), (5, 3, 7)))
# Fewer launches, for tests in which the waves matter more than the groups.
RAGGED = unstated(Grid((256 + 129,), (256,)), Grid((13, 5), (7, 3)), Grid((90,), (45,)))
LARGE = at_most(1024, Grid((1024 + 65,), (1024,)), Grid((33,), (33,)),
                Grid((9, 10, 11), (9, 10, 11)))


def one_wave(wave_size):
    """Groups that need neither a barrier nor local memory."""
    return [required(1), required(wave_size), required(wave_size - 5), required(4, 2, 4),
            required(5, 3), at_most(wave_size, Grid((wave_size * 2 + 3,), (wave_size,)),
                                    Grid((9, 4), (7, 3)))]


SEVERAL_WAVES = [required(33), required(65), required(128), required(256), required(1024),
                 required(16, 8), required(13, 11), required(8, 4, 4), required(3, 7, 5),
                 at_most(65, Grid((131,), (65,)), Grid((20,), (10,)))]

# A full group's rows are whole waves, and a short one's are not.
WHOLE_ROWS = [required(32, 8), required(64, 2), required(128, 3), required(64, 1, 3),
              required(32, 2, 2)]
