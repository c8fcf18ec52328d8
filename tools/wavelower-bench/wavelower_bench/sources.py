"""Collects the kernel files to measure."""

from dataclasses import dataclass
from pathlib import Path

from .description import read_launches
from .errors import InputError
from .launch import Launch
from .results import BASIC


@dataclass(frozen=True)
class Source:
    path: Path
    # The files of one folder form a set, which gets its own means.
    set: str
    launches: dict[str, Launch]


def collect_sources(paths: list[Path], bundled: Path) -> list[Source]:
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        found = sorted(path.rglob("*.cl"), key=lambda file: (file.parent, file.name))
        found = [file for file in found or [path] if file.suffix == ".cl" and file.is_file()]
        if not found:
            raise InputError(f"no OpenCL file (.cl) at {path}")
        files += (file.parent.resolve() / file.name for file in found)
    return [Source(file, _set_name(file.parent, bundled), read_launches(file))
            for file in dict.fromkeys(files)]


def title_sets(sources: list[Source], bundled: Path) -> dict[str, str]:
    """What tables and charts call a set, where that differs from its name in the JSON."""
    return {source.set: "mixed" for source in sources
            if source.path.parent == bundled / "realistic"}


def _set_name(folder: Path, bundled: Path) -> str:
    if folder == bundled:
        return BASIC
    # Some targets are about the bundled set alone.
    return folder.name + "/" if folder.name == BASIC else folder.name
