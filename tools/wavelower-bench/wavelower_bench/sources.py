"""Collects the kernel files to measure."""

import re
from dataclasses import dataclass
from pathlib import Path

from .description import ANY_KERNEL, read_launches
from .errors import InputError
from .launch import Launch
from .results import BASIC, BUNDLED_HIP, HAND_WRITTEN
from .toolchain import LANGUAGES, Language, Tree


@dataclass(frozen=True)
class Source:
    path: Path
    # The files of one folder form a set, which gets its own means.
    set: str
    launches: dict[str, Launch]

    @property
    def language(self) -> Language:
        return LANGUAGES[self.path.suffix]

    def launch_of(self, symbol: str) -> Launch | None:
        named = (launch for name, launch in self.launches.items() if names_kernel(name, symbol))
        return self.launches.get(symbol) or next(named, self.launches.get(ANY_KERNEL))


def names_kernel(name: str, symbol: str) -> bool:
    """A C++ kernel goes by its symbol or its plain name, which all its instances share."""
    mangled = rf"_Z(L|N\w*?)?{len(name)}{re.escape(name)}"
    return name == symbol or name != ANY_KERNEL and bool(re.match(mangled, symbol))


def collect_sources(paths: list[Path], tree: Tree) -> list[Source]:
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        found = sorted(path.rglob("*"), key=lambda file: (file.parent, file.name))
        found = [file for file in found or [path] if file.suffix in LANGUAGES and file.is_file()]
        if not found:
            raise InputError(f"no OpenCL file (.cl) or HIP file (.hip) at {path}")
        files += (file.parent.resolve() / file.name for file in found)
    return [Source(file, _set_name(file.parent, tree), read_launches(file))
            for file in dict.fromkeys(files)]


def title_sets(sources: list[Source], bundled: Path) -> dict[str, str]:
    """What tables and charts call a set, where that differs from its name in the JSON."""
    return {source.set: "mixed" for source in sources
            if source.path.parent == bundled / "realistic"}


def _set_name(folder: Path, tree: Tree) -> str:
    if folder == tree.kernels:
        return BASIC
    if folder.parent == tree.hip_kernels:
        return BUNDLED_HIP + folder.name
    if folder.parent == tree.hand_written_kernels:
        return HAND_WRITTEN + folder.name
    # Some targets are about the bundled set alone.
    return folder.name + "/" if folder.name == BASIC else folder.name
