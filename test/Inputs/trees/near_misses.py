"""Additions to a network that make the obvious rewrite of it wrong."""
import random
import re
from typing import TYPE_CHECKING

from trees.kinds import INT, UINT, Undefined
from trees.networks import Network, Twists, when

if TYPE_CHECKING:
    from trees.kernels import Writer


class NearMiss:
    def __init__(self, writer: "Writer", network: Network, twists: Twists) -> None:
        self.rng, self.writer, self.network, self.twists = writer.rng, writer, network, twists
        self.track = network.tracks[0]

    def apply(self) -> str:
        """Adds one at random, and returns its name."""
        twist = self.rng.choice((
            self.partial_read_later, self.partial_read_later, self.partial_read_in_a_step,
            self.partial_read_in_a_callee, self.partial_read_next_round, self.guards_local_array,
            self.guards_local_array, self.guards_global_memory, self.guards_global_memory,
            self.early_return, self.return_in_a_step, self.conditional_step, self.cell_changed,
            self.atomic, self.second_pointer, self.bytes, self.stale_cells, self.overwritten))
        twist()
        return twist.__name__

    def _some_index(self) -> str:
        return self.rng.choice(("1", "2", "n / 2", "n / 4", "n - 1", "t", "t / 2", "n - 1 - t",
                                "(t + 1) % n", "inputs[slot].bits % n", "bound % n"))

    def _some_cell(self) -> str:
        return self.network.cells(self._some_index())[0]

    def _some_items(self) -> str:
        return self.rng.choice(("", "", "t == 0", "t == n - 1", "t < 32", "inputs[slot].bits & 1"))

    def _some_step(self) -> str:
        return f"s == {self.rng.choice((1, 2, 4, 8, 16, 32, 64))}"

    def _put(self, value: str) -> str:
        return when(self._some_items(), self.writer.put(self.track.kind, value))

    def _fresh(self) -> str:
        return self.track.operator.starts[0]("inputs[slot + 5]")

    def partial_read_later(self) -> None:
        barriers = self.rng.choice(("LOCAL_BARRIER;\n", "FULL_BARRIER;\nLOCAL_BARRIER;\n"))
        self.twists.after += barriers + self._put(self._some_cell())

    def partial_read_in_a_step(self) -> None:
        cell = self.network.cells(self.rng.choice(("t", "t", "n - 1", "(t + s) % n")))[0]
        self.twists.step_start += when(self._some_step(), self._put(cell))

    def partial_read_in_a_callee(self) -> None:
        call = self.writer.call(f"x = {self._some_cell()};\n", may_inline=False)
        self.twists.after += "LOCAL_BARRIER;\n" + call + self._put("x")

    def partial_read_next_round(self) -> None:
        self.writer.repeats = True
        read = f"x = {self.track.operator.combine('x', self._some_cell())};\n"
        self.twists.before += when("row > 0", read) + "LOCAL_BARRIER;\n"

    def _guard(self, array: str, first: str, barrier: str) -> None:
        """Only the network's barriers stand between a write and another work-item's read."""
        rng, twists = self.rng, self.twists
        other = rng.choice(("size - 1 - lid", "(lid + 64) % size", "(lid + 1) % size", "0"))
        write = f"{array}[{first}lid] = inputs[slot + 1].bits;\n"
        read = self.writer.put(UINT, f"{array}[{first}{other}]")
        places = rng.choice(("ba", "ba", "bs", "sa", "ss"))
        accesses = rng.choice(((write, read), (write, read), (read, write)))
        if places != "ba" or accesses[0] == read:
            twists.before += f"{array}[{first}lid] = inputs[slot + 2].bits;\n{barrier}"
        for place, access in zip(places, accesses):
            if place == "b":
                twists.before += access
            elif place == "a":
                twists.after += access
            elif rng.random() < 0.5:
                twists.step_start += when(self._some_step(), access)
            else:
                twists.step_end += when(self._some_step(), access)
        if accesses[0] == read:
            twists.after += barrier + self.writer.put(UINT, f"{array}[{first}{other}]")

    def guards_local_array(self) -> None:
        self._guard("extra", "", "LOCAL_BARRIER;\n")

    def guards_global_memory(self) -> None:
        self.twists.needs_global_fence = True
        self._guard("notes", "slot - lid + ",
                    self.rng.choice(("GLOBAL_BARRIER;\n", "FULL_BARRIER;\n")))

    def early_return(self) -> None:
        """All the cells are written first, so that the network can do without those who leave."""
        condition = self.rng.choice(("lid >= 64", "lid >= 128", "t >= n / 2", "t >= bound", "t & 1",
                                     "lid / 64 == 1", "lid < 64", "t == n - 1", "GROUP == 1",
                                     "inputs[slot].bits % 8 == 0"))
        for cell, track in zip(self.network.cells("t"), self.network.tracks):
            self.twists.before += f"{cell} = {track.register};\n"
        self.twists.before += "LOCAL_BARRIER;\n" + when(condition, "return;\n")

    def return_in_a_step(self) -> None:
        self.twists.step_start += when(
            self.rng.choice(("t >= s", "t >= 2 * s", f"{self._some_step()} && lid >= 64")),
            "return;\n")

    def conditional_step(self) -> None:
        self.twists.step_condition = self.rng.choice((
            "inputs[slot].bits % 4", "(inputs[slot].bits & s)", "t + s < bound", "s < bound",
            "t + s < inputs[0].bits % n", "s != 4", "t != 3", "(s != 1 || GROUP == 1)"))

    def cell_changed(self) -> None:
        cell = self.network.cells("t")[0]
        change = f"{cell} = {self.track.operator.combine(cell, self._fresh())};\n"
        self.twists.step_end += when(
            f"{self._some_step()} && {self.rng.choice(('t == 0', 't < s', 't == n - 1'))}", change)

    def atomic(self) -> None:
        if self.track.kind not in (INT, UINT):
            return self.cell_changed()
        index = self.network.index(self.rng.choice(("0", "0", "t / 2", "n - 1")))
        update = when(self._some_items(), f"ATOMIC_ADD(A, {index}, inputs[slot].small);\n")
        fenced = f"LOCAL_BARRIER;\n{update}LOCAL_BARRIER;\n"
        if self.rng.random() < 0.5:
            self.twists.step_end += when(self._some_step(), fenced)
        else:
            self.twists.after += fenced + self._put(f"A[{index}]")

    def second_pointer(self) -> None:
        offset = self.rng.choice(("1", "n / 2", "bound % n", "inputs[0].bits % 2"))
        access = self.rng.choice((self._put("alias[0]"),
                                  when("lid == size - 1", f"alias[0] = {self._fresh()};\n")))
        text = (f"LOCAL {self.track.kind.name} *alias = A + {offset};\n"
                f"LOCAL_BARRIER;\n{access}LOCAL_BARRIER;\n")
        self.twists.step_start += when(self._some_step(), text)
        self.twists.after += when("", text) * (self.rng.random() < 0.3)

    def bytes(self) -> None:
        """A float's bytes would show a NaN's sign, which nothing promises."""
        if not self.track.kind.is_integer:
            return self.second_pointer()
        size = self.track.kind.size
        byte = f"BYTES(A)[({self.network.index('t')}) * {size} + {self.rng.randrange(size)}]"
        if self.rng.random() < 0.5:
            self.twists.step_end += when(f"{self._some_step()} && t < s", f"{byte} = 7;\n")
        else:
            self.twists.after += "LOCAL_BARRIER;\n" + self.writer.put(UINT, byte)

    def stale_cells(self) -> None:
        """Some of the network's inputs are what another work-item wrote earlier."""
        for cell, track in zip(self.network.cells("n - 1 - t"), self.network.tracks):
            self.twists.before += f"{cell} = {track.operator.starts[0]('inputs[slot + 4]')};\n"
        self.twists.before += "LOCAL_BARRIER;\n"
        self.twists.store_condition = self.rng.choice(
            ("t < n / 2", "t < bound", "t != 1", "inputs[slot].bits & 1", "t >= n"))

    def overwritten(self) -> None:
        """All read a cell, and then one work-item changes it."""
        cell = self.network.cells(self.rng.choice(("0", "0", "1", "n - 1")))[0]
        writer = self.rng.choice(("t == 0", "t == n - 1"))
        self.twists.after += "LOCAL_BARRIER;\n".join((
            "", self._put(cell), when(writer, f"{cell} = {self._fresh()};\n"), self._put(cell)))


# Slips of the pen. Most make a race, and the model then refuses the kernel.
SLIPS = [(r"^\w+_BARRIER;\n", ""), (r"^\w+_BARRIER;\n", ""), (r"^\w+_BARRIER;\n", r"\g<0>\g<0>"),
         (r"^FULL_BARRIER", "LOCAL_BARRIER"), (r"^(if .*) < ", r"\1 <= "),
         (r"^(if .*) >= ", r"\1 > "), (r"^(if .*) == 0", r"\1 == 1"), (r"; s > 0;", "; s > 1;"),
         (r"s = 1; s", "s = 2; s"), (r"(?<=const int s = )(\d+);", r"\1 + 1;"),
         (r"^[AB]\[.*;\n", ""), (r"^[AB]\[.*;\n", r"\g<0>\g<0>"), (r"t \+ s\b", "t + s + 1")]


def with_a_slip(rng: random.Random, text: str) -> str:
    slips = [(matches, replacement) for pattern, replacement in SLIPS
             if (matches := list(re.finditer(pattern, text, re.MULTILINE)))]
    if not slips:
        raise Undefined("no place for a slip")
    matches, replacement = rng.choice(slips)
    match = rng.choice(matches)
    return text[:match.start()] + match.expand(replacement) + text[match.end():]
