"""The host's model of one work-group of a generated kernel. Its work-items run in lockstep."""
import enum

from reference.types import UINT

COUNTERS = ("add", "xor", "min", "max", "or")


class Level(enum.IntEnum):
    """Among which work-items a value is the same, or a place in the code is reached by all."""
    GROUP = 0
    SUB_GROUP = 1
    ITEM = 2


VARIABLES = {
    Level.GROUP: ("g0", "g1"),
    Level.SUB_GROUP: ("w0",),
    Level.ITEM: ("v0", "v1", "v2"),
}
# The hash takes in every value that is assigned, so that none is lost by being overwritten.
STATE = [name for names in VARIABLES.values() for name in names] + ["hash"]


class Launch:
    """What the groups of a launch share."""

    def __init__(self, wave_size, arguments, counters):
        self.wave_size, self.arguments, self.counters = wave_size, arguments, counters
        # Per end of the pipes, each claim as the (slot, entry) in the log of each of its packets.
        self.claims = {"read": [], "write": []}
        # The packet that each logged write must have offered.
        self.written = {}


class Group:
    def __init__(self, launch, team, index, initial):
        self.launch, self.team, self.index = launch, team, index
        self.sub_groups = team.sub_groups(launch.wave_size)
        self.values = {name: [index + 1] * team.size for name in STATE}
        for position, name in enumerate(VARIABLES[Level.ITEM]):
            self.values[name] = [initial[slot] >> position for slot in team.slots]
        self.cells = [0] * team.size
        self.log_lengths = [0] * team.size

    def teams(self, scope, active):
        """Pairs of a team that has active work-items, and their local ids."""
        pairs = []
        for team in self.sub_groups if scope == "sub_group" else [self.team]:
            start = team.first - self.team.first
            if items := [item for item in active if start <= item < start + team.size]:
                pairs.append((team.only(item - start for item in items), items))
        return pairs

    def assign(self, name, items, values):
        variable, hashes = self.values[name], self.values["hash"]
        for item, value in zip(items, values):
            variable[item] = value
            hashes[item] = UINT.convert(hashes[item] * 31 + value)

    def log(self, item):
        """Takes a work-item's next entry in the log of pipe accesses."""
        self.log_lengths[item] += 1
        return self.team.first + item, self.log_lengths[item] - 1
