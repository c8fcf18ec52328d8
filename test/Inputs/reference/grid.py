"""How a launch divides into work-groups and sub-groups."""
import dataclasses
import itertools
import math


def _three(axes, fill):
    return (tuple(axes) + (fill,) * 3)[:3]


def points(shape):
    """The (x, y, z) inside a shape, in order of linear id."""
    return [point[::-1] for point in itertools.product(*map(range, shape[::-1]))]


@dataclasses.dataclass(frozen=True)
class Team:
    """A work-group or a sub-group, and those of its work-items that reach a call."""
    # The buffer slot of its first work-item.
    first: int
    # Its extent in three dimensions. A sub-group has one.
    shape: tuple
    # The size that a full one has in this launch.
    full_size: int
    # The linear ids, within the team, of the active work-items.
    lanes: tuple

    @property
    def size(self):
        return math.prod(self.shape)

    @property
    def slots(self):
        return [self.first + lane for lane in self.lanes]

    def only(self, lanes):
        return dataclasses.replace(self, lanes=tuple(lanes))

    def sub_groups(self, wave_size):
        """Consecutive runs of the linear local id."""
        return [_whole_team(self.first + start, (min(wave_size, self.size - start), 1, 1),
                            min(wave_size, self.full_size))
                for start in range(0, self.size, wave_size)]


def _whole_team(first, shape, full_size):
    return Team(first, shape, full_size, tuple(range(math.prod(shape))))


@dataclasses.dataclass(frozen=True)
class Grid:
    size: tuple
    local: tuple
    offset: tuple = ()

    @property
    def size3(self):
        return _three(self.size, 1)

    @property
    def local3(self):
        return _three(self.local, 1)

    @property
    def offset3(self):
        return _three(self.offset, 0)

    @property
    def group_counts(self):
        return tuple(-(-size // local) for size, local in zip(self.size3, self.local3))

    @property
    def slots(self):
        """The length of a buffer with a slot for each work-item of each group, were all full."""
        return math.prod(self.group_counts) * math.prod(self.local)

    def with_whole_groups(self):
        size = tuple(count * local for count, local in zip(self.group_counts, self.local))
        return dataclasses.replace(self, size=size)

    def work_groups(self):
        """In order of linear group id."""
        full_size = math.prod(self.local)
        return [_whole_team(index * full_size, self._shape_of(group_id), full_size)
                for index, group_id in enumerate(points(self.group_counts))]

    def teams(self, scope, wave_size):
        """`scope` is "work_group" or "sub_group"."""
        if scope == "work_group":
            return self.work_groups()
        return [team for group in self.work_groups() for team in group.sub_groups(wave_size)]

    def _shape_of(self, group_id):
        return tuple(min(local, size - index * local)
                     for index, size, local in zip(group_id, self.size3, self.local3))
