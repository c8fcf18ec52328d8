"""A kernel that claims packets at one end of its pipes, as the host tells each work-item to."""
import copy
import dataclasses
import string

from harness.checks import require, require_equal
from harness.shapes import unstated
from reference import samples
from reference.grid import Grid
from reference.pipes import Claim, check_claims, pipe_with_room
from reference.types import INT, UCHAR, UINT
from tables.columns import untouched

ENDS = ("read", "write")
CROWDS = unstated(Grid((300,), (96,)), Grid((20, 9), (13, 5)))
NEVER_FITS = (1 << 31, (1 << 32) - 1, (1 << 32) - 64, 1 << 26)
GRANTED, REFUSED = 0, -1


@dataclasses.dataclass(frozen=True)
class Packet:
    """A struct of `length` elements, or the element itself if the length is 0."""
    element: str
    element_size: int
    length: int = 0

    @property
    def size(self):
        return self.element_size * max(self.length, 1)

    @property
    def source(self):
        return f"struct {{ {self.element} e[{self.length}]; }}" if self.length else self.element


@dataclasses.dataclass(frozen=True)
class Step:
    """
    form:    "single" for the two-argument call; a reservation by each "item", by a "sub_group"
             or by a "work_group"; or by a "leader" for its group, through local memory.
    count:   a constant size for the reservation, in place of one that is loaded.
    guarded: only some work-items, or some teams, take the step.
    """
    form: str
    count: int = 0
    guarded: bool = True

    @property
    def scope(self):
        return {"single": "item", "leader": "work_group"}.get(self.form, self.form)


@dataclasses.dataclass
class _Request:
    """One claim: who makes it, on which pipe, and where its packets are in their buffer."""
    slots: list
    count: int
    pipe: int
    first: int

    @property
    def span(self):
        return range(self.first, self.first + (1 if self.count in NEVER_FITS else self.count or 1))


_RESERVE = string.Template("""\
$linkage reserve_id_t ${name}_reserve($pipe p, uint count) {
  return ${prefix}reserve_${end}_pipe(p, count);
}
$linkage int ${name}_use($pipe p, reserve_id_t id, global $packet *packets, uint count) {
  if (!is_valid_reserve_id(id))
    return ${end}_pipe(p, id, 0, packets) == -1 ? -1 : 1;
  int status = 0;
  for (uint done = $rank; done < count; done += $team_size) {
    uint k = count - 1 - done;
    $stage
    status |= ${end}_pipe(p, id, k, $pointer) ? 2 : 0;
    $unstage
  }
  ${prefix}commit_${end}_pipe(p, id);
  return status;
}
""")

_SINGLE = string.Template("""\
$linkage int ${name}_use($pipe p, global $packet *packets, local $packet *spare) {
  uint k = 0;
  $stage
  int status = ${end}_pipe(p, $pointer);
  $unstage
  return status;
}
""")

_KERNEL = string.Template("""\
kernel $attribute void $name($pipes, global const uint4 *requests, global $packet *packets,
    global int *status, global ulong *id_memory, uint stride, uint rounds) {
  local $packet spare[$spare_count];
  local reserve_id_t shared_id;
  global reserve_id_t *ids = (global reserve_id_t *)id_memory;
  uint slot = item_slot();
$passes}
""")

_TEAM_SOURCE = {
    "item": ("0", "1"),
    "sub_group": ("get_sub_group_local_id()", "get_sub_group_size()"),
    "work_group": ("get_local_linear_id()",
                   "get_local_size(0) * get_local_size(1) * get_local_size(2)"),
}
_BARRIER = "work_group_barrier(CLK_LOCAL_MEM_FENCE);"


class PipeKernel:
    """
    staging:  the memory that a packet is in when the builtin gets it. "local" is for singles.
    pipes:    with more than one, each claim picks its own, so the lanes of a wave differ.
    linkage:  how the functions that hold the calls are declared.
    hold_ids: make all reservations first and keep their ids in global memory.
    rounds:   repeat the steps in a loop.
    """

    def __init__(self, end, steps, packet=Packet("uint", 4), shape=CROWDS, staging="private",
                 pipes=1, linkage="static", hold_ids=False, rounds=1):
        self.end, self.steps, self.packet, self.shape = end, steps, packet, shape
        self.staging, self.pipe_count, self.linkage = staging, pipes, linkage
        self.hold_ids, self.rounds = hold_ids, rounds

    def generate(self, name, configuration, rng):
        self._name = name
        self.grids = [configuration.fit(grid) for grid in self.shape.grids]
        packet = f"{name}_packet"
        pipe = f"{self.end}_only pipe {packet}"
        source = f"typedef {self.packet.source} {packet};\n"
        for index, step in enumerate(self.steps):
            source += self._step_functions(f"{name}_{index}", step, packet, pipe)
        phases = [("reserve",), ("use",)] if self.hold_ids else [("reserve", "use")]
        return source + _KERNEL.substitute(
            attribute=self.shape.attribute, name=name, packet=packet,
            pipes=", ".join(f"{pipe} p{index}" for index in range(self.pipe_count)),
            spare_count=256 if self.staging == "local" else 1,
            passes="".join(map(self._pass_source, phases)))

    def check(self, program):
        """Runs with room for all claims, or nearly all, and with room for some or none."""
        rng = program.rng
        for grid, rooms in zip(self.grids * 3, (
                lambda demand: (demand // 2, demand // 5),
                lambda demand: (demand, demand + 70, max(demand - 1, 0)),
                lambda demand: (0, 1, 7, 33, demand // 2))):
            requests = self.draw_requests(program, grid)
            demands = [sum(each.count for each in requests
                           if each.pipe == index and each.count not in NEVER_FITS)
                       for index in range(self.pipe_count)]
            pipes = [pipe_with_room(rng, self.packet.size, self.end, rng.choice(rooms(demand)))
                     for demand in demands]
            self.run(program, grid, requests, pipes)

    def draw_requests(self, program, grid):
        rng, requests, first = program.rng, [], 0
        counts = rng.choice(((1, 2, 3), (0, 1, 1, 2, 5), (1, 1, 1, 2, 3, 19),
                             (0, 1, 2, 3, 4, 7) * 3 + NEVER_FITS))
        for row, step in enumerate(self.steps * self.rounds):
            for slots in self._claimants(rng, step, grid, program.wave_size):
                count = 1 if step.form == "single" else step.count or rng.choice(counts)
                if len(slots) > 1 and not step.count and count not in NEVER_FITS:
                    count = rng.choice((count, len(slots), count * len(slots) // 2))
                requests.append(_Request([row * grid.slots + slot for slot in slots], count,
                                         rng.randrange(self.pipe_count), first))
                first = requests[-1].span.stop
        return requests

    def run(self, program, grid, requests, pipes):
        """Launches the kernel and checks what it did. Returns the claims on each pipe."""
        rows, size = len(self.steps) * self.rounds * grid.slots, self.packet.size
        table = [0] * 4 * rows
        for request in requests:
            for slot in request.slots:
                table[4 * slot:4 * slot + 4] = 1, request.count, request.first, request.pipe
        initial = program.rng.randbytes(size * (requests[-1].span.stop if requests else 1))
        packets, status = bytearray(initial), INT.buffer([untouched(INT)] * rows)
        before = copy.deepcopy(pipes)
        program.launch(self._name, grid, *(pipe.data for pipe in pipes), UINT.buffer(table),
                       packets, status, UCHAR.buffer([0] * 8 * rows), UINT.pack([grid.slots]),
                       UINT.pack([self.rounds]))

        what = f"{self._name} ({self.end}, {self.steps}) on {grid}"
        status, expected_status = INT.unpack(status), [untouched(INT)] * rows
        claims = [[] for _ in pipes]
        for request in requests:
            granted = status[request.slots[0]] == GRANTED
            for slot in request.slots:
                expected_status[slot] = GRANTED if granted else REFUSED
            span = slice(request.span.start * size, request.span.stop * size)
            require(packets[span] == initial[span] or granted and self.end == "read",
                    f"{what}: a packet changed that was not read into")
            claims[request.pipe].append(Claim(request.count, granted, [
                bytes(packets[index * size:(index + 1) * size])
                for index in request.span[:request.count]]))
        require_equal(f"{what}: status", status, expected_status)
        for old, new, made in zip(before, pipes, claims):
            check_claims(what, old, new, self.end, made, program.configuration.streams)
        return claims

    @staticmethod
    def _claimants(rng, step, grid, wave_size):
        if step.scope != "item":
            return [team.slots for team in grid.teams(step.scope, wave_size)
                    if not step.guarded or rng.random() < 0.85]
        return [[team.first + lane] for team in grid.teams("sub_group", wave_size)
                for lane in (samples.active_lanes(rng, team.size) if step.guarded else team.lanes)]

    def _step_functions(self, name, step, packet, pipe):
        stage, pointer, unstage = {
            "global": ("", "packets + k", ""),
            "private": (f"{packet} staged = packets[k];", "&staged", "packets[k] = staged;"),
            "local": ("*spare = packets[k];", "spare", "packets[k] = *spare;"),
        }[self.staging]
        rank, team_size = _TEAM_SOURCE[step.scope]
        return (_SINGLE if step.form == "single" else _RESERVE).substitute(
            linkage=self.linkage, name=name, pipe=pipe, packet=packet, end=self.end, stage=stage,
            pointer=pointer, unstage=unstage, rank=rank, team_size=team_size,
            prefix=f"{step.form}_" if step.form.endswith("group") else "")

    def _pass_source(self, phases):
        loop = "for (uint round = 0; round < rounds; round++)" if self.rounds > 1 else ""
        source = f"  {loop} {{\n"
        for index, step in enumerate(self.steps):
            row = f"round * {len(self.steps)} + {index}" if loop else index
            source += (f"    {{\n      uint at = ({row}) * stride + slot;\n"
                       f"      uint4 request = requests[at];\n"
                       f"      {'if (request.x) ' * step.guarded}{{\n")
            source += "".join(f"        {line}\n" for line in
                              self._step_lines(f"{self._name}_{index}", step, phases))
            source += "      }\n    }\n"
        return source + "  }\n"

    def _step_lines(self, name, step, phases):
        pipe = "".join(f"request.w == {index} ? p{index} : "
                       for index in range(1, self.pipe_count)) + "p0"
        if step.form == "single":
            spare = "spare + get_local_linear_id()" if self.staging == "local" else "spare"
            return [f"status[at] = {name}_use({pipe}, packets + request.z, {spare});"] \
                if "use" in phases else []
        count = step.count or "request.y"
        reserve = f"{name}_reserve({pipe}, {count})"
        lines = []
        if "reserve" in phases:
            if step.form == "leader":
                lines += [f"if (get_local_linear_id() == 0) shared_id = {reserve};", _BARRIER,
                          "reserve_id_t id = shared_id;", _BARRIER]
            else:
                lines.append(f"reserve_id_t id = {reserve};")
        if "use" not in phases:
            return lines + ["ids[at] = id;"]
        held = "ids[at]" if self.hold_ids else "id"
        return lines + [f"status[at] = {name}_use({pipe}, {held}, packets + request.z, {count});"]
