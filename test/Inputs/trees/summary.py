"""Counts what a run rewrote, and what that did to the executed instructions and barriers."""
import collections
import dataclasses
import re
import statistics
from typing import Iterator

from harness.programs import Program
from trees.comparison import Counts
from trees.files import REMARKS, File
from trees.kernels import Kernel

NETWORK, BARRIER = "local-memory network", "barrier"
WORST_SHOWN = 5


@dataclasses.dataclass
class Entry:
    file: File
    kernel: Kernel
    remarks: list[str]
    # Of the plain build and of the rewritten one, for each launch on the simulator.
    counts: list[tuple[Counts, Counts]]

    def has_rewritten(self, idiom: str) -> bool:
        return any(text.startswith(f"{idiom} rewritten as ") for text in self.remarks)

    def __str__(self) -> str:
        return f"file {self.file.number} {self.kernel.name} on {self.file.configuration.chip}"


def _remarks(program: Program) -> Iterator[tuple[str, str]]:
    """Each one's kernel and text. A build that came from the cache has none."""
    path = program.folder.path / REMARKS
    for remark in path.read_text().split("--- !")[1:] if path.exists() else ():
        header, _, arguments = remark.partition("Args:")
        text = "".join(re.findall(r"^  - \w+: +'?(.*?)'?$", arguments, re.MULTILINE))
        kernel = re.search(r"Function: .*?(kernel\d+)", header)
        if kernel and re.match(f"({NETWORK}|{BARRIER}) (rewritten as|left as it is)", text):
            yield kernel[1], text


def _instruction_ratio(before: Counts, after: Counts) -> float:
    return after["instructions"] / before["instructions"]


def _class_of(kernel: Kernel) -> str:
    return (("near misses" if kernel.is_near_miss else "networks") + ", size "
            + ("stated" if kernel.size_is_stated else "unknown"))


def _print_class(name: str, entries: list[Entry]) -> None:
    counts = [pair for entry in entries for pair in entry.counts]
    line = f"{name:30}{len(entries):8}"
    for idiom in NETWORK, BARRIER:
        line += f"{statistics.mean(entry.has_rewritten(idiom) for entry in entries):10.0%}"
    if counts:
        # A ratio of sums, because a kernel may lose all its barriers.
        before, after = (sum(each["barriers"] for each in build) for build in zip(*counts))
        mean = statistics.geometric_mean(_instruction_ratio(*pair) for pair in counts)
        line += f"{mean:13.2f}x{after / max(before, 1):9.2f}x"
    print(line)


class Summary:
    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, file: File, rewritten: Program,
            counts: dict[str, list[tuple[Counts, Counts]]]) -> None:
        remarks = collections.defaultdict(list)
        for name, text in _remarks(rewritten):
            remarks[name].append(text)
        self.entries += [Entry(file, kernel, remarks[kernel.name],
                               [pair for pair in counts[kernel.name] if pair[0]])
                         for kernel in file.kernels]

    def rewritten_share(self) -> float:
        """Among the kernels that are not near misses."""
        return statistics.mean([entry.has_rewritten(NETWORK) for entry in self.entries
                                if not entry.kernel.is_near_miss] or [0])

    def show_kernels(self) -> None:
        for entry in self.entries:
            print(f"\n{entry}: {_class_of(entry.kernel)}; {', '.join(sorted(entry.kernel.traits))}")
            for (before, after), launch in zip(entry.counts, entry.kernel.launches):
                print(f"  groups of {launch.grid.local}: {_instruction_ratio(before, after):.2f}x "
                      f"the instructions, barriers {before['barriers']} -> {after['barriers']}")
            for text, count in collections.Counter(entry.remarks).items():
                print(f"  {count} x {text}")

    def show(self, in_detail: bool) -> None:
        classes, traits = collections.defaultdict(list), collections.defaultdict(list)
        for entry in self.entries:
            classes[_class_of(entry.kernel)].append(entry)
            for trait in entry.kernel.traits if in_detail else ():
                traits[trait].append(entry)
        print(f"\n{'':38}{'Share rewritten':>20}{'Executed, over plain':>24}\n"
              f"{'':30}{'Kernels':>8}{'Network':>10}{'Barrier':>10}{'Instructions':>14}"
              f"{'Barriers':>10}")
        for name, entries in sorted(classes.items(), reverse=True) + sorted(traits.items()):
            _print_class(name, entries)
        remarks = collections.Counter(text for entry in self.entries for text in entry.remarks)
        for text, count in remarks.most_common() if in_detail else ():
            print(f"{count:6} {text}")
        launches = [(_instruction_ratio(*pair), entry, launch) for entry in self.entries
                    for pair, launch in zip(entry.counts, entry.kernel.launches)]
        for ratio, entry, launch in sorted(launches, key=lambda each: -each[0])[:WORST_SHOWN]:
            print(f"worst: {ratio:.2f}x the instructions, {entry}, groups of {launch.grid.local}")
