"""Puts networks into a kernel, and finds launches on which it has one right result."""
import dataclasses
import math
import random
import re

from harness.targets import TARGET, Amdgpu
from reference.grid import Grid
from trees.groups import Group, Setting
from trees.inputs import random_inputs
from trees.kinds import EXACT_KINDS, INT, KINDS, MACROS, UINT, Kind, Undefined
from trees.model import Model, Outcome
from trees.near_misses import NearMiss, with_a_slip
from trees.networks import Network, Track, Twists, when

LAUNCHES, MOST_ROWS = 2, 3
# A work-item also reads the inputs of the next few.
SPARE_INPUTS = 8
MOST_LOCAL_BYTES = 40 * 1024


@dataclasses.dataclass
class Launch:
    grid: Grid
    inputs: bytes
    bound: int
    expected: Outcome


@dataclasses.dataclass
class Kernel:
    """Its parameters are inputs, results, notes, stride, bound and the local pointers."""
    name: str
    source: str
    # Its networks, its near misses and the like.
    traits: set[str]
    is_near_miss: bool
    size_is_stated: bool
    results_each: int
    local_pointers: dict[str, Kind]
    launches: list[Launch]


def _indented(body: str) -> str:
    depth, text = 1, ""
    for line in body.splitlines():
        depth -= line.startswith("}")
        text += "  " * depth + line + "\n"
        depth += line.endswith("{")
    return text


class Writer:
    """Writes one kernel. `A` holds values like `x`, and `B` values like `y`."""

    def __init__(self, rng: random.Random, name: str, setting: Setting, is_near_miss: bool) -> None:
        self.rng, self._name, self._setting = rng, name, setting
        self._group, self._is_near_miss = Group(rng, setting), is_near_miss
        kinds = EXACT_KINDS if setting.may_reassociate else KINDS
        self._kind = rng.choice(kinds)
        self._picks_a_winner = bool(self._kind.key) and rng.random() < 0.12
        self._second_kind = INT if self._picks_a_winner else rng.choice(kinds)
        self._results, self._traits = 0, {self._kind.name, f"layout {self._group.layout}"}
        # Where `B` starts in `A`, if it has no memory of its own. A helper takes both as arguments.
        self._overlap = ""
        if is_near_miss and not self._picks_a_winner and rng.random() < 0.12:
            self._traits.add("aliasing arguments")
            self._second_kind = self._kind
            self._overlap = rng.choice(("0", "size", "size - 1", "bound % 2 * size", "bound - 1"))
        self._is_twisted = bool(self._overlap)
        # The body of each function, and the attribute of each helper.
        self._functions: dict[str, str] = {}
        self._helpers: dict[str, str] = {}
        self.repeats = rng.random() < 0.15

        phases = [self._phase(position) for position in range(rng.choice((1, 1, 1, 1, 2, 2, 3)))]
        # The model refuses the kernel if it cannot do without this.
        between = "LOCAL_BARRIER;\n" * (rng.random() < 0.7)
        body = between.join(phases)
        if len(phases) > 1:
            self._traits.add("networks in a row")
        if self.repeats:
            self._traits.add("loop over rows")
            rows = rng.choice(("2", str(MOST_ROWS), f"1 + bound % {MOST_ROWS}"))
            body = f"for (int row = 0; row < {rows}; row += 1) {{\n{body}{between}}}\n"
        else:
            body = "const int row = 0;\n" + body
        self._functions[name] = (
            f"{self._kind.name} x = {self._kind.operators[0].identity()};\n"
            f"{self._second_kind.name} y = {self._second_kind.operators[0].identity()};\n{body}")
        if is_near_miss and (rng.random() < 0.25 or not self._is_twisted):
            self._traits.add("slip")
            function = rng.choice(list(self._functions))
            self._functions[function] = with_a_slip(rng, self._functions[function])

    def put(self, kind: Kind, value: str) -> str:
        """Stores a value where the test will compare it."""
        self._results += MOST_ROWS
        return f"PUT({kind.name}, {self._results - MOST_ROWS} + row, {value});\n"

    def call(self, body: str, may_inline: bool) -> str:
        """Moves statements to a function, which hands back `x`."""
        name = f"{self._name}_helper{len(self._helpers)}"
        self._helpers[name] = "" if may_inline else "__attribute__((noinline)) "
        self._functions[name] = body + "return x;\n"
        return f"x = {name}(CONTEXT, row, x, y);\n"

    def _tracks(self) -> list[Track]:
        tracks = [Track("A", "x", self._kind, self.rng.choice(self._kind.operators))]
        if self._picks_a_winner or self._overlap or self.rng.random() < 0.15:
            self._traits.add("arg-min" if self._picks_a_winner else "two arrays")
            tracks.append(Track("B", "y", self._second_kind,
                                self.rng.choice(self._second_kind.operators)))
        if self._picks_a_winner:
            known = dataclasses.replace(tracks[0].operator, starts=(self._kind.key,))
            tracks[0].operator = known
        return tracks

    def _load(self, track: Track, position: int) -> str:
        rng, register, operator = self.rng, track.register, track.operator
        start = rng.choice(operator.starts)
        value = start(f"inputs[slot + row + {position}]")
        if self._picks_a_winner:
            return f"{register} = {value if register == 'x' else 'slot'};\n"
        return rng.choices((
            f"{register} = {value};\n",
            f"{register} = lid + bound <= size ? {value} : {operator.identity()};\n",
            f"{register} = {operator.combine(register, value)};\n",
            f"{register} = {operator.identity()};\n"
            "for (int k = 0; k <= bound % 4; k += 1) {\n"
            f"{register} = {operator.combine(register, start('inputs[slot + k]'))};\n}}\n",
        ), (10, 2, 1, 2))[0]

    def _use(self, track: Track, value: str) -> str:
        """The value, or what becomes of it when it meets one from before the network."""
        rng, kept = self.rng, f"first_{track.register}"
        for _ in range(0 if self._picks_a_winner else rng.choice((0, 0, 0, 1, 2))):
            finisher = rng.choice(track.kind.finishers or (track.operator.combine,))
            value = finisher(*rng.sample((value, kept), 2))
        return self.put(track.kind, value)

    def _read(self, network: Network, has_barrier: bool) -> str:
        def put(values: list[str]) -> str:
            return "".join(map(self._use, network.tracks, values))

        rng, barrier = self.rng, network.barrier * (not has_barrier)
        reader = rng.choice(("own",) * 6 + ("all", "shifted", "one", "registers", "dump")
                            if network.is_scan else
                            ("first",) * 6 + ("all",) * 4 + ("one", "registers", "dump"))
        self._traits.add(f"read by {reader}")
        root = network.cells(network.root)
        match reader:
            case "first":
                return when("t == 0", put(root))
            case "one":
                return barrier + when(f"t == {rng.choice(('0', '1', 'n - 1'))}", put(root))
            case "all":
                return barrier + put(root) + f"x = {root[0]};\n"
            case "registers":
                return when(rng.choice(("t == 0", "")), put(network.registers))
            case "shifted":
                return barrier + when("t > 0", put(network.cells(f"{network.own} - 1")))
            case "own":
                return barrier + put(network.cells(network.own))
        return barrier + "".join(put(network.cells(index))
                                 for index in ("t", "n + t")[:1 + ("2 * n" in network.root)])

    def _phase(self, position: int) -> str:
        rng, tracks, twists = self.rng, self._tracks(), Twists()
        network = Network(rng, self._group, tracks, self._picks_a_winner)
        self._traits.add(network.form.__name__)
        if self._is_near_miss and not self._overlap and rng.random() < 0.85:
            self._is_twisted = True
            self._traits.add(NearMiss(self, network, twists).apply())
        text = "".join(self._load(track, position) + f"const {track.kind.name} first_"
                       f"{track.register} = {track.register};\n" for track in tracks)
        steps = network.text(twists)
        has_barrier = steps.rstrip("}\n").endswith("BARRIER;") and "s *= 2;" not in steps
        can_move = "return" not in steps and "side" not in steps
        if can_move and rng.random() < (0.6 if self._overlap else 0.15):
            may_inline = rng.random() < 0.6
            self._traits.add("in a helper" if may_inline else "in a callee")
            steps = self.call(steps, may_inline)
        text += twists.before + steps + self._read(network, has_barrier) + twists.after
        if rng.random() < 0.12:
            self._traits.add("in a branch")
            return when(rng.choice(("bound > 1", "GROUP == 0", "inputs[0].bits % 8")), text)
        return when("", text)

    def _launches(self, model: Model, arrays: dict[str, Kind]) -> list[Launch]:
        """The first has the shape that the kernel was written for."""
        launches: list[Launch] = []
        for _ in range(LAUNCHES + 2):
            grid, bound = self._group.random_launch(not launches)
            data = random_inputs(self.rng, grid.slots + SPARE_INPUTS)
            try:
                outcome = model.run(grid, data, math.prod(grid.local), bound)
                if sum(kind.size * outcome.lengths[name]
                       for name, kind in arrays.items()) > MOST_LOCAL_BYTES:
                    raise Undefined("too much local memory")
                if not outcome.results:
                    raise Undefined("no results")
                launches.append(Launch(grid, data, bound, outcome))
            except Undefined:
                if not launches:
                    raise
            if len(launches) == LAUNCHES:
                break
        return launches

    def finish(self) -> Kernel:
        """Raises Undefined if the kernel is of no use."""
        rng, setting = self.rng, self._setting
        prologue = (f"{self._group.prologue()}const int results_each = {self._results};\n"
                    "int side = 0;\n")
        functions = {name: prologue + body for name, body in self._functions.items()}
        words = set(re.findall(r"\w+", "".join(functions.values())))
        arrays = {name: kind for name, kind in
                  (("A", self._kind), ("B", self._second_kind), ("extra", UINT)) if name in words}
        arguments, modelled = dict(arrays), functions
        if self._overlap:
            del arrays["B"]
            alias = f"{prologue}LOCAL {self._kind.name} *B = A + ({self._overlap});\n"
            modelled = {name: alias + body for name, body in self._functions.items()}
            functions[self._name] = modelled[self._name]
        lock_step_width = setting.wave_size if isinstance(TARGET, Amdgpu) else 1
        launches = self._launches(Model(modelled, self._name, arrays, lock_step_width), arrays)

        share = rng.choice((0, 0, 0.6, 1)) if setting.language == "opencl" else 0
        pointers = {name: kind for name, kind in arrays.items() if rng.random() < share}
        self._traits.add("local argument" if pointers else "static array")
        restrict = rng.choice(("", "__restrict "))
        parameters = [f"GLOBAL const Input *{restrict}inputs", f"GLOBAL char *{restrict}results",
                      f"GLOBAL uint *{restrict}notes", "int stride", "int bound"]

        def signature(local: dict[str, Kind]) -> str:
            return ", ".join(parameters + [f"LOCAL {kind.name} *{name}"
                                           for name, kind in local.items()])

        source = "".join(MACROS[word].definition + "\n" for word in sorted(words & MACROS.keys()))
        for name, attribute in self._helpers.items():
            source += (f"FUNCTION {attribute}{self._kind.name} {name}({signature(arguments)}, "
                       f"int row, {self._kind.name} x, {self._second_kind.name} y) {{\n"
                       f"{_indented(functions[name])}}}\n")
        # Arrays have no cell to spare, so that the simulator sees any access beyond them.
        declarations = "".join(
            f"SHARED {kind.name} {name}[{max(each.expected.lengths[name] for each in launches)}];\n"
            for name, kind in arrays.items() if name not in pointers)
        source += (f"KERNEL {self._group.attribute} {self._name}({signature(pointers)}) {{\n"
                   f"{_indented(declarations + functions[self._name])}}}\n")
        context = ", ".join(["inputs", "results", "notes", "stride", "bound", *arguments])
        return Kernel(self._name, source.replace("CONTEXT", context), self._traits,
                      self._is_near_miss, self._group.is_stated, self._results, pointers, launches)


def random_kernel(rng: random.Random, name: str, setting: Setting) -> Kernel:
    is_near_miss = rng.random() < 0.5
    while True:
        try:
            return Writer(rng, name, setting, is_near_miss).finish()
        except Undefined:
            continue
