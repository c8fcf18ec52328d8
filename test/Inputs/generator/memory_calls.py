"""Barriers, local memory, atomics and pipes, used so that no schedule changes a variable."""
from generator.expressions import GROUP_SIZE, LANE, LOCAL_ID, SUB_GROUP_SIZE, binary
from generator.machine import COUNTERS
from generator.statements import Statement, assignment_source
from reference.operators import combiner
from reference.types import UINT

_BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);\n"


def barrier(flags):
    return Statement(f"barrier({flags});\n", lambda group, active: None)


def exchange(target, value, distance):
    """Each work-item gets the value of another, through local memory."""
    neighbour = binary(binary(LOCAL_ID, "+", distance), "%", GROUP_SIZE)

    def run(group, active):
        values = value.evaluate(group)
        group.assign(target, active, [values[item] for item in neighbour.evaluate(group)])
    return Statement(f"tile[{LOCAL_ID}] = {value};\n{_BARRIER}"
                     f"{assignment_source(target, f'tile[{neighbour}]')}{_BARRIER}", run)


def local_sum(target, value):
    def run(group, active):
        group.assign(target, active, [UINT.convert(sum(value.evaluate(group)))] * len(active))
    return Statement(f"if ({LOCAL_ID} == 0)\n  tile[0] = 0;\n{_BARRIER}"
                     f"atomic_add(tile, {value});\n{_BARRIER}"
                     f"{assignment_source(target, 'tile[0]')}{_BARRIER}", run)


def update_counter(operator, value, order):
    """Each counter sees one commutative operator, and its old value is not used."""
    index, combine = COUNTERS.index(operator), combiner(operator, UINT)

    def run(group, active):
        values, counters = value.evaluate(group), group.launch.counters
        for item in active:
            counters[index] = combine(counters[index], values[item])
    return Statement(f"atomic_fetch_{operator}_explicit(counters + {index}, {value}, "
                     f"memory_order_{order});\n", run)


def update_own_cell(target, operator, value):
    combine = combiner(operator, UINT)

    def run(group, active):
        values = value.evaluate(group)
        group.assign(target, active, [group.cells[item] for item in active])
        for item in active:
            group.cells[item] = combine(group.cells[item], values[item])
    return Statement(assignment_source(target, f"atomic_fetch_{operator}(s->cell, {value})"), run)


def _access(end, value, reservation=""):
    """Whether a claim succeeds depends on the schedule, so it is logged and checked afterwards."""
    return (f"{{\n  uint packet = {value};\n"
            f"  int status = {end}_pipe({end}_end, {reservation}&packet);\n"
            "  *s->log = (uint2)((uint)status, packet);\n  s->log += s->log_stride;\n}\n")


def _record(group, end, packets):
    """Notes one claim, given the work-item and the offered value for each packet."""
    entries = [group.log(item) for item, _ in packets]
    group.launch.claims[end].append(entries)
    if end == "write":
        group.launch.written.update(zip(entries, (value for _, value in packets)))


def single_packet(end, value):
    def run(group, active):
        values = value.evaluate(group)
        for item in active:
            _record(group, end, [(item, values[item])])
    return Statement(_access(end, value), run)


def _reservation_source(prefix, end, count, accesses):
    return (f"{{\nreserve_id_t id = {prefix}reserve_{end}_pipe({end}_end, {count});\n{accesses}"
            f"if (is_valid_reserve_id(id))\n  {prefix}commit_{end}_pipe({end}_end, id);\n}}\n")


def item_reservation(end, value, count):
    def run(group, active):
        values, counts = value.evaluate(group), count.evaluate(group)
        for item in active:
            if counts[item]:
                _record(group, end, [(item, values[item] ^ k) for k in range(counts[item])])
    accesses = f"for (uint k = 0; k < {count}; k++) {_access(end, f'{value} ^ k', 'id, k, ')}"
    return Statement(_reservation_source("", end, count, accesses), run)


def team_reservation(scope, end, value):
    """A packet for each work-item of the team."""
    rank, size = (LANE, SUB_GROUP_SIZE) if scope == "sub_group" else (LOCAL_ID, GROUP_SIZE)

    def run(group, active):
        values = value.evaluate(group)
        for _, items in group.teams(scope, active):
            _record(group, end, [(item, values[item]) for item in items])
    accesses = _access(end, value, f"id, {rank}, ")
    return Statement(_reservation_source(f"{scope}_", end, size, accesses), run)
