"""The trees, scans and exchanges that people write in local memory, in many spellings."""
import dataclasses
import random
from typing import Callable

from trees.groups import Group
from trees.kinds import Kind, Operator


def when(condition: str, body: str) -> str:
    return f"if ({condition}) {{\n{body}}}\n" if condition else f"{{\n{body}}}\n"


def copy(targets: list[str], sources: list[str]) -> str:
    return "".join(f"{target} = {source};\n" for target, source in zip(targets, sources))


@dataclasses.dataclass
class Track:
    """One of the values that go through a network together."""
    array: str
    register: str
    kind: Kind
    operator: Operator


@dataclasses.dataclass
class Twists:
    """What near misses add to a network. In a step, `s` is its distance."""
    before: str = ""
    store_condition: str = ""
    step_start: str = ""
    step_condition: str = ""
    step_end: str = ""
    after: str = ""
    needs_global_fence: bool = False


class Network:
    """`text` takes the tracks' registers through the arrays. It may not end with a barrier."""

    def __init__(self, rng: random.Random, group: Group, tracks: list[Track],
                 picks_a_winner: bool) -> None:
        self.rng, self.group, self.tracks = rng, group, tracks
        self.registers = [track.register for track in tracks]
        self.identities = [track.operator.identity() for track in tracks]
        self._winner = picks_a_winner and rng.choice((
            "{b} < {a}", "{b} < {a}", "{b} <= {a}", "{a} < {b}", "{b} >= {a}",
            "{b} < {a} || ({b} == {a} && {j} < {i})"))
        self._swaps_operands = rng.random() < 0.25
        self._in_register = rng.random() < 0.3
        self._barrier_is_first = rng.random() < 0.35
        self._padding = 0
        self.form: Callable[[], str] = rng.choice(
            [self.halving] * 7 + [self.doubling] * 3 + [self.hillis_steele] * 2
            + [self.blelloch, self.published, self.exchanges] * 2
            + [self.uneven_halving, self.wave_tail, self.serial_tail, self.butterfly,
               self.double_buffered, self.zero_padded, self.two_element_blelloch])
        self.span = {self.double_buffered: 2, self.zero_padded: 2, self.blelloch: 2,
                     self.two_element_blelloch: 3}.get(self.form, 1)
        # The cells with the group's result and with a work-item's own.
        self.root, self.own = "0", "t"
        self.is_scan = False

    def text(self, twists: Twists) -> str:
        self._twists = twists
        is_full = twists.needs_global_fence or self.rng.random() < 0.1
        self.barrier = "FULL_BARRIER;\n" if is_full else "LOCAL_BARRIER;\n"
        return self.form()

    def index(self, index: str) -> str:
        if self._padding:
            index = f"{index} + (({index}) >> {self._padding})"
        return self.group.cell(index, self.span)

    def cells(self, index: str) -> list[str]:
        return [f"{track.array}[{self.index(index)}]" for track in self.tracks]

    def _declare(self, prefix: str, values: list[str]) -> tuple[list[str], str]:
        names = [f"{prefix}_{register}" for register in self.registers]
        return names, "".join(f"{track.kind.name} {name} = {value};\n"
                              for track, name, value in zip(self.tracks, names, values))

    def _update(self, targets: list[str], others: list[str]) -> str:
        if self._winner:
            return when(self._winner.format(a=targets[0], b=others[0], i=targets[1], j=others[1]),
                        copy(targets, others))
        order = -1 if self._swaps_operands else 1
        return copy(targets, [track.operator.combine(*pair[::order])
                              for track, pair in zip(self.tracks, zip(targets, others))])

    def _merge(self, target: str, others: list[str]) -> str:
        if self._in_register and target == self.own:
            return self._update(self.registers, others) + copy(self.cells(target), self.registers)
        return self._update(self.cells(target), others)

    def _store(self) -> str:
        return when(self._twists.store_condition, copy(self.cells(self.own), self.registers))

    def _guarded(self, condition: str, body: str) -> str:
        return when(" && ".join(filter(None, (condition, self._twists.step_condition))), body)

    def _step(self, body: str) -> str:
        body = self._twists.step_start + body + self._twists.step_end
        return self.barrier + body if self._barrier_is_first else body + self.barrier

    def _opening(self) -> str:
        return self._store() + self.barrier * (not self._barrier_is_first)

    def _closing(self) -> str:
        return self.barrier * self._barrier_is_first

    def _loop(self, header: str, body: str) -> str:
        pragma = self.rng.choice(("",) * 4 + ("#pragma unroll\n", "#pragma nounroll\n"))
        return f"{pragma}for ({self.group.index_type} {header}) {{\n{body}}}\n"

    def _ladder(self, body: str, rising: bool, above: int = 0, count: str = "n") -> str:
        """A step for each power of two below `count` and over `above`."""
        rng, step = self.rng, self._step(body)
        if rng.random() < 0.25:
            widest = self.group.width * (1 if count == "n" else 2)
            distances = [1 << bit for bit in range((widest - 1).bit_length()) if 1 << bit > above]
            return "".join(when(f"{count} > {distance}", f"const int s = {distance};\n{step}")
                           for distance in distances[::1 if rising else -1])
        if not rising:
            return self._loop(f"s = {count} {rng.choice(('/ 2', '>> 1'))}; s > {above}; "
                              f"s {rng.choice(('/= 2', '>>= 1'))}", step)
        if rng.random() < 0.15:
            return self._loop(f"k = 0; (1 << k) < {count}; k += 1",
                              f"const int s = 1 << k;\n{step}")
        test = rng.choice((f"s < {count}",) * 3 + (f"s <= {count} / 2",))
        return self._loop(f"s = 1; {test}; s {rng.choice(('*= 2', '<<= 1', '+= s'))}", step)

    def _halve(self, above: int = 0) -> str:
        condition = self.rng.choice(("t < s",) * 4 + ("t < s && t + s < n", "t + s < 2 * s"))
        partner = self.rng.choice(("t + s",) * 8 + ("t ^ s", "t | s", "2 * s - 1 - t"))
        step = self._guarded(condition, self._merge("t", self.cells(partner)))
        return self._opening() + self._ladder(step, False, above)

    def halving(self) -> str:
        return self._halve()

    def uneven_halving(self) -> str:
        """The ways to be right for a size that is no power of two."""
        merge = self._merge("t", self.cells("t + s"))
        if self.rng.random() < 0.5:
            step = self._step(self._guarded("t + s < left", merge))
            return self._opening() + self._loop(
                "left = n; left > 1; left = (left + 1) / 2",
                f"const {self.group.index_type} s = (left + 1) / 2;\n{step}")
        return (f"{self._opening()}int whole = 1;\nfor (int k = 1; k < n; k *= 2) {{\n"
                "whole = k;\n}\n" + self._loop(
                    "s = whole; s > 0; s >>= 1",
                    self._step(self._guarded("t < s && t + s < n", merge))))

    def wave_tail(self) -> str:
        """The last steps have no barriers, and go through a volatile pointer."""
        if any(len(track.kind.layout) > 1 for track in self.tracks):
            return self._halve()
        widest = self.rng.choice((8, 16, 32, 32))
        text, tail = self._halve(widest) + self._closing(), ""
        for track in self.tracks:
            tail += (f"volatile LOCAL {track.kind.name} *v_{track.register} = "
                     f"IN_LOCK_STEP({track.array});\n")
        own, other = ([f"v_{register}[{self.index(index)}]" for register in self.registers]
                      for index in ("t", "t + s"))
        mine, load_mine = self._declare("mine", own)
        theirs, load_theirs = self._declare("theirs", other)
        for bit in reversed(range(widest.bit_length())):
            tail += when(f"n > {1 << bit}", f"const int s = {1 << bit};\n{load_mine}{load_theirs}"
                         f"{self._update(mine, theirs)}LOCK_STEP;\n{copy(own, mine)}LOCK_STEP;\n")
        return text + when(f"t < {widest}", tail)

    def serial_tail(self) -> str:
        """One work-item folds what the tree leaves."""
        left = self.rng.choice((2, 4, 8))
        return self._halve(left - 1) + self._closing() + when("t == 0", self._loop(
            f"k = 1; k < {left} && k < n; k += 1", self._merge("t", self.cells("k"))))

    def doubling(self) -> str:
        target, condition = self.rng.choice((
            ("t", "t % (2 * s) == 0"), ("t", "(t & (2 * s - 1)) == 0"),
            ("2 * s * t", "2 * s * t < n")))
        if self.rng.random() < 0.4:
            condition += f" && {target} + s < n"
        step = self._guarded(condition, self._merge(target, self.cells(f"{target} + s")))
        return self._opening() + self._ladder(step, True)

    def _fetch_then_merge(self, condition: str, partner: str) -> str:
        """A step in which a cell is both read and written, so it has a barrier of its own."""
        theirs, text = self._declare("theirs", self.identities)
        text += when(condition, copy(theirs, self.cells(partner))) + self.barrier
        return text + self._guarded(self.rng.choice((condition, condition, "")),
                                    self._merge(self.own, theirs))

    def butterfly(self) -> str:
        self.is_scan = True
        return self._opening() + self._ladder(self._fetch_then_merge("", "t ^ s"),
                                              self.rng.random() < 0.5)

    def hillis_steele(self) -> str:
        condition, partner, self.root = self.rng.choice(
            (("t >= s", "t - s", "n - 1"),) * 5 + (("t > s", "t - s", "n - 1"),
                                                   ("t + s < n", "t + s", "0")))
        self.is_scan = True
        return self._opening() + self._ladder(self._fetch_then_merge(condition, partner), True)

    def zero_padded(self) -> str:
        """The lower half holds identities, so that no step needs a condition."""
        self.root, self.own, self.is_scan = "2 * n - 1", "n + t", True
        return (copy(self.cells("t"), self.identities) + self._opening()
                + self._ladder(self._fetch_then_merge("", "n + t - s"), True))

    def double_buffered(self) -> str:
        self.root, self.is_scan = "n - 1", True
        flip = self.rng.choice(("side = 1 - side;\n", "side ^= 1;\n"))
        step = (copy(self.registers, self.cells("side * n + t")) * (not self._in_register)
                + self._guarded("t >= s", self._update(self.registers,
                                                       self.cells("side * n + t - s")))
                + flip + copy(self.cells("side * n + t"), self.registers))
        text = "side = 0;\n" + self._opening() + self._ladder(step, True)
        self.root, self.own = "side * n + n - 1", "side * n + t"
        return text

    def _sweeps(self, count: str) -> str:
        rng = self.rng
        self._in_register, self.is_scan, self.root = False, True, f"{count} - 1"
        right, condition = "s * (2 * t + 2) - 1", f"t < {count} / (2 * s)"
        if count == "n" and rng.random() < 0.5:
            right, condition = "t", "(t + 1) % (2 * s) == 0"
        lefts, rights = self.cells(f"{right} - s"), self.cells(right)
        up = self._guarded(condition, self._update(rights, lefts))
        if rng.random() < 0.25:
            # Brent and Kung's inclusive form.
            down = when(f"{condition} && {right} + s < {count}",
                        self._update(self.cells(f"{right} + s"), rights))
            return self._ladder(up, True, 0, count) + self._ladder(down, False, 0, count)
        kept, keep = self._declare("kept", lefts)
        down = when(condition, keep + copy(lefts, rights) + self._update(rights, kept))
        clear = when(rng.choice(("t == 0", "t == n - 1")),
                     copy(self.registers, self.cells(self.root))
                     + copy(self.cells(self.root), self.identities))
        if "t == 0" not in clear or right == "t":
            clear = self._closing() + clear
        clear += self.barrier * (not self._barrier_is_first)
        if right == "t" or rng.random() < 0.4:
            return self._ladder(up, True, 0, count) + clear + self._ladder(down, False, 0, count)
        # The distance in a variable of its own, beside a count of the active work-items.
        up, down = (self._step(step.replace(condition, "t < d")) for step in (up, down))
        return ("int s = 1;\n" + self._loop(f"d = {count} >> 1; d > 0; d >>= 1", up + "s *= 2;\n")
                + clear + self._loop(f"d = 1; d < {count} && s > 1; d *= 2", "s >>= 1;\n" + down))

    def blelloch(self) -> str:
        self._padding = self.rng.choice((0, 0, 4, 5))
        return self._opening() + self._sweeps("n")

    def two_element_blelloch(self) -> str:
        self._padding = self.rng.choice((0, 4, 5))
        self.own, second = self.rng.choice((("2 * t", "2 * t + 1"), ("t", "t + n")))
        seconds = [self.rng.choice(track.operator.starts)("inputs[slot + 3]")
                   for track in self.tracks]
        return copy(self.cells(second), seconds) + self._opening() + self._sweeps("2 * n")

    def published(self) -> str:
        source = self.rng.choice(("0",) * 4 + ("n - 1", "n / 2", "5", "bound % n", "GROUP % n",
                                               "inputs[0].bits % n"))
        self.own, self.is_scan = "0", True
        return when(f"t == {source}", self._store()) + self.barrier

    def exchanges(self) -> str:
        """No network, but barriers that may or may not stand between waves."""
        rng, text = self.rng, ""
        self.is_scan = True
        for _ in range(rng.randint(1, 3)):
            distance = rng.choice((1, 2, 8, 16, 31, 32, 63, 64))
            partner = rng.choice(("t ^ s", "t ^ s", "(t + s) % n", "t - t % s", "t | s", "t",
                                  "n - 1 - t", "t / 2", "t - t % s + (t + 1) % s",
                                  "t ^ (inputs[slot].bits % s)", "t ^ (bound - 1)"))
            text += when("", f"const int s = {distance};\n"
                         + self._step(self._fetch_then_merge(f"({partner}) < n", partner)))
        return self._opening() + text
