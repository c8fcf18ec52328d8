"""Producers and consumers that run at once on a small pipe, and retry until each has its quota."""
import collections
import string

from harness.checks import require
from reference.grid import Grid
from reference.pipes import Pipe
from reference.types import UINT

FORMS = ("single", "item", "sub_group", "work_group")
CHUNK = 3

# A packet is its number, and further words that follow from that.
_SOURCE = string.Template("""\
typedef struct { uint word[$words]; } ${name}_packet;
static ${name}_packet ${name}_make(uint number) {
  ${name}_packet made;
  for (uint i = 0; i < $words; i++)
    made.word[i] = number * (2 * i + 1);
  return made;
}
static void ${name}_write(write_only pipe ${name}_packet p, uint me) {
  for (uint done = 0; done < $quota;) {
    ${name}_packet packet;
$write
  }
}
static void ${name}_read(read_only pipe ${name}_packet p, global ${name}_packet *log, uint me) {
  for (uint done = 0; done < $quota;) {
    ${name}_packet packet;
$read
  }
}
kernel void ${name}_producer(write_only pipe ${name}_packet to) {
  ${name}_write(to, get_global_id(0));
}
kernel void ${name}_consumer(read_only pipe ${name}_packet from, global ${name}_packet *log) {
  ${name}_read(from, log, get_global_id(0));
}
kernel void $name(write_only pipe ${name}_packet to, read_only pipe ${name}_packet from,
                  global ${name}_packet *log) {
  uint me = get_group_id(0) / 2 * get_local_size(0) + get_local_id(0);
  if (get_group_id(0) % 2)
    ${name}_read(from, log, me);
  else
    ${name}_write(to, me);
}
""")

_SINGLE = """\
    $before
    while (${end}_pipe(p, &packet)) {}
    $after
    done++;"""

# Lanes leave this loop at different times, and commit after it.
_ITEM = """\
    reserve_id_t id;
    do id = reserve_${end}_pipe(p, $chunk); while (!is_valid_reserve_id(id));
    for (uint k = 0; k < $chunk; k++, done++) {
      $before
      ${end}_pipe(p, id, k, &packet);
      $after
    }
    commit_${end}_pipe(p, id);"""

_TEAM = """\
    reserve_id_t id;
    do id = ${form}_reserve_${end}_pipe(p, get_${team}size($axis));
    while (!is_valid_reserve_id(id));
    $before
    ${end}_pipe(p, id, get_${team}${local}id($axis), &packet);
    ${form}_commit_${end}_pipe(p, id);
    $after
    done++;"""


class StreamKernel:
    def __init__(self, writes, reads, words=4, group=96, groups=2, quota=6):
        self.forms = {"write": writes, "read": reads}
        self.words, self.group, self.groups, self.quota = words, group, groups, quota

    def generate(self, name, configuration, rng):
        self._name = name
        return _SOURCE.substitute(name=name, words=self.words, quota=self.quota,
                                  write=self._step("write"), read=self._step("read"))

    def _step(self, end):
        form, position = self.forms[end], f"me * {self.quota} + done"
        in_wave = form == "sub_group"
        return string.Template({"single": _SINGLE, "item": _ITEM}.get(form, _TEAM)).substitute(
            end=end, form=form, chunk=CHUNK, team="sub_group_" if in_wave else "local_",
            local="local_" * in_wave, axis="" if in_wave else "0",
            before=f"packet = {self._name}_make({position});" * (end == "write"),
            after=f"log[{position}] = packet;" * (end == "read"))

    def check(self, program, as_two_kernels=False, spare=(0, 9, 100), options=()):
        rng, items = program.rng, self.group * self.groups
        claims = {"single": 1, "item": CHUNK, "sub_group": program.wave_size,
                  "work_group": self.group}
        # With less, each end could be waiting for the other.
        least = sum(claims[form] for form in self.forms.values()) - 1
        total = items * self.quota
        start = rng.choice((0, (1 << 32) - total // 2, rng.getrandbits(62)))
        pipe = Pipe(rng, 4 * self.words, max(least, 4) + rng.choice(spare), start, start)
        log = UINT.buffer([0] * total * self.words)
        if as_two_kernels:
            program.launch(f"{self._name}_consumer", Grid((items,), (self.group,)), pipe.data, log,
                           also=(f"{self._name}_producer", pipe.data), options=options)
        else:
            program.launch(self._name, Grid((2 * items,), (self.group,)), pipe.data, pipe.data, log,
                           options=options)

        what = f"{self._name} ({self.forms}) through {pipe.capacity} slots"
        words = UINT.unpack(log)
        numbers = words[::self.words]
        require(words == [number * (2 * index + 1) % 2**32
                          for number in numbers for index in range(self.words)],
                f"{what}: packets are torn")
        require(sorted(numbers) == list(range(total)), f"{what}: packets were lost or repeated")
        for first in range(0, total, self.quota):
            by_producer = collections.defaultdict(list)
            for number in numbers[first:first + self.quota]:
                by_producer[number // self.quota].append(number)
            require(all(seen == sorted(seen) for seen in by_producer.values()),
                    f"{what}: a work-item's packets are out of order")
        require((pipe.index("read"), pipe.index("write")) == (start + total,) * 2,
                f"{what}: the indices are not exact")
