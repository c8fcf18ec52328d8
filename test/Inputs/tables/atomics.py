"""A kernel in which every work-item makes each of a list of atomic calls."""
import collections
import dataclasses
import math

from harness.checks import require_equal
from reference import samples
from reference.atomics import FETCHES, check_history, updater
from reference.grid import Grid
from reference.types import UCHAR, UINT, Type
from tables.columns import Columns, stride_for

GRID = Grid((210,), (70,))
SPACES = ("global", "local", "generic")

_ALL_ORDERS = ("relaxed", "acquire", "release", "acq_rel", "seq_cst")
_ORDERS = {"load": ("relaxed", "acquire", "seq_cst"), "store": ("relaxed", "release", "seq_cst")}
_FAILURE_ORDERS = {"acquire": ("relaxed", "acquire"), "acq_rel": ("relaxed", "acquire"),
                   "seq_cst": ("relaxed", "acquire", "seq_cst")}
_ACCESSES = {"init": "store", "store": "store", "load": "load", "exchange": "exchange",
             "compare_exchange_strong": "compare_exchange",
             "compare_exchange_weak": "compare_exchange"}
_BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"


@dataclasses.dataclass(frozen=True)
class Atomic:
    """The C11 functions take atomic types, and may also be called with an order and a scope."""
    name: str
    operation: str
    type: Type
    space: str
    c11: bool = True


def fetches(operations, kinds, spaces=SPACES):
    return [Atomic(f"atomic_fetch_{operation}", operation, kind, space)
            for operation in operations for kind in kinds for space in spaces]


def accesses(kinds, spaces=SPACES, names=tuple(_ACCESSES)):
    return [Atomic(f"atomic_{name}", _ACCESSES[name], kind, space)
            for name in names for kind in kinds for space in spaces]


class _Site:
    """One call. Its cells are a global one and a local one for each work-item.

    The address and the operand are each either loaded or the same in all lanes, because the
    back end merges the lanes' operations in the second case.
    """

    def __init__(self, atomic, rng, inputs, outputs):
        self.atomic, kind = atomic, atomic.type
        self._one_address = atomic.operation != "store" and rng.random() < 0.3
        self._one_operand = rng.random() < 0.3
        self._name, self._orders = self._choose_spelling(rng)
        self._target, self._use_local = inputs.add(UINT), inputs.add(UCHAR)
        self._operand, self._expected = inputs.add(kind), inputs.add(kind)
        self._cells = {"global": outputs.add(kind), "local": outputs.add(kind)}
        self._old, self._swapped = outputs.add(kind), outputs.add(UCHAR)

    def __repr__(self):
        return f"{self._name}({self.atomic.space} {self.atomic.type}{self._orders})"

    def _choose_spelling(self, rng):
        atomic = self.atomic
        if not atomic.c11 or atomic.name == "atomic_init" or rng.random() < 0.2:
            return atomic.name, ""
        orders = [rng.choice(_ORDERS.get(atomic.operation, _ALL_ORDERS))]
        if atomic.operation == "compare_exchange":
            orders.append(rng.choice(_FAILURE_ORDERS.get(orders[0], ("relaxed",))))
        scopes = ["device", "all_svm_devices"] + ["work_group"] * 2 * (atomic.space == "local")
        arguments = [f"memory_order_{order}" for order in orders]
        if rng.random() < 0.7:
            arguments.append(f"memory_scope_{rng.choice(scopes)}")
        if rng.random() < 0.25:
            arguments = [f"(memory_{each.split('_')[1]})({each} + zero)" for each in arguments]
        return atomic.name + "_explicit", "".join(f", {each}" for each in arguments)

    def source(self):
        atomic, kind = self.atomic, self.atomic.type.name
        cell = f"volatile {'atomic_' * atomic.c11}{kind}"
        target = "0" if self._one_address else f"{self._target.pointer}[id]"
        in_global = f"(global {cell} *){self._cells['global'].pointer} + {target}"
        in_local = f"(local {cell} *)scratch + {target}"
        lines = [{
            "global": f"global {cell} *cell = {in_global};",
            "local": f"local {cell} *cell = {in_local};",
            "generic": f"{cell} *cell = {self._use_local.pointer}[id] ? ({cell} *)({in_local})"
                       f" : ({cell} *)({in_global});",
        }[atomic.space],
            f"{kind} operand = {self._operand.pointer}[{'0' if self._one_operand else 'id'}];",
            *self._call_lines()]
        if atomic.space != "global":
            own = f"((local {kind} *)scratch)[get_local_id(0)]"
            copy = f"{self._cells['local'].pointer}[id]"
            lines = [f"{own} = {copy};", _BARRIER, *lines, _BARRIER, f"{copy} = {own};", _BARRIER]
        return "  {\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"

    def _call_lines(self):
        operation, old = self.atomic.operation, f"{self._old.pointer}[id]"
        expected = f"{self._expected.pointer}[id]"
        if operation == "store":
            return [f"{self._name}(cell, operand{self._orders});"]
        if operation in ("load", "inc", "dec"):
            return [f"{old} = {self._name}(cell{self._orders});"]
        if operation != "compare_exchange":
            return [f"{old} = {self._name}(cell, operand{self._orders});"]
        if not self.atomic.c11:
            return [f"{old} = {self._name}(cell, {expected}, operand);"]
        # The weak form may fail although the values are equal.
        retry = f"!swapped && seen == {expected}" if "weak" in self._name else "false"
        return [f"{self.atomic.type.name} seen = {expected};", "bool swapped;",
                f"do swapped = {self._name}(cell, &seen, operand{self._orders}); while ({retry});",
                f"{old} = seen;", f"{self._swapped.pointer}[id] = swapped;"]

    def _draw(self, rng, count):
        operation, kind = self.atomic.operation, self.atomic.type
        if operation == "compare_exchange":
            return rng.choices(self._few_values, k=count)
        if kind.is_float and operation not in ("min", "max"):
            return [self._unit * value for value in rng.choices(range(-2, 3), k=count)]
        return samples.operands(rng, operation if operation in FETCHES else "add", kind, count)

    def prepare(self, rng, inputs, outputs, stride, contended):
        kind, space, count = self.atomic.type, self.atomic.space, GRID.slots
        if kind.is_float:
            self._few_values = [0.0, 1.5, -1.5, math.inf]
            self._unit = rng.choice((1.0, 0.125, 2.0 ** (kind.precision // 2 - 4)))
        else:
            self._few_values = [0, 1, kind.convert(1 << kind.width - 1), kind.convert(-1)]
        self._initial = {each: self._draw(rng, count) for each in self._cells}
        for each, column in self._cells.items():
            column.write(outputs, stride, self._initial[each])
        self._operands, self._expectations = self._draw(rng, count), self._draw(rng, count)
        if self._one_operand:
            self._operands = self._operands[:1] * count

        use_local = [space == "local" or space == "generic" and rng.getrandbits(1)
                     for _ in range(count)]
        targets, self._addresses = [], []
        for item, is_local in enumerate(use_local):
            base = item - item % GRID.local[0] if is_local else 0
            target = item - base
            if self._one_address:
                target = 0
            elif contended and self.atomic.operation != "store":
                target = rng.randrange(3)
            targets.append(target)
            self._addresses.append(("local" if is_local else "global", base + target))
        for column, values in ((self._target, targets), (self._use_local, use_local),
                               (self._operand, self._operands),
                               (self._expected, self._expectations)):
            column.write(inputs, stride, values)

    def check(self, outputs, stride):
        operation, count = self.atomic.operation, GRID.slots
        olds = self._old.read(outputs, stride, count)
        if operation == "store":
            olds = [self._initial[space][index] for space, index in self._addresses]
        if operation == "compare_exchange" and self.atomic.c11:
            require_equal(f"{self}: whether it swapped", self._swapped.read(outputs, stride, count),
                          [int(old == each) for old, each in zip(olds, self._expectations)])
        update, updates = updater(operation, self.atomic.type), collections.defaultdict(list)
        for address, old, *arguments in zip(self._addresses, olds, self._operands,
                                            self._expectations):
            updates[address].append((old, update(old, *arguments)))
        for space, column in self._cells.items():
            finals, expected = column.read(outputs, stride, count), list(self._initial[space])
            for index, final in enumerate(finals):
                if (space, index) in updates:
                    check_history(f"{self}: {space} cell {index}", expected[index], final,
                                  updates[space, index])
                    expected[index] = None
            require_equal(f"{self}: the other {space} cells", finals, expected)


class AtomicKernel:
    def __init__(self, atomics):
        self._atomics = atomics

    def generate(self, name, configuration, rng):
        self._name = name
        self._inputs, self._outputs = Columns("in"), Columns("out")
        self._sites = [_Site(atomic, rng, self._inputs, self._outputs) for atomic in self._atomics]
        return (f"kernel void {name}(global const uchar *in, global uchar *out, uint stride, "
                f"int zero) {{\n  local ulong scratch[{GRID.local[0]}];\n"
                "  uint id = get_global_id(0);\n"
                + "".join(site.source() for site in self._sites) + "}\n")

    def check(self, program):
        """Once with a cell for each work-item, and once with all of them on three cells."""
        stride = stride_for(GRID.slots)
        for contended in False, True:
            inputs, outputs = self._inputs.allocate(stride), self._outputs.allocate(stride)
            for site in self._sites:
                site.prepare(program.rng, inputs, outputs, stride, contended)
            program.launch(self._name, GRID, inputs, outputs, UINT.pack([stride]), UINT.pack([0]))
            for site in self._sites:
                site.check(outputs, stride)
