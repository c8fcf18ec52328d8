"""Writes the output files, whole or not at all."""

import os
import shutil
from pathlib import Path

from .errors import InputError

BEGIN, END = "<!-- begin wavelower-bench -->", "<!-- end wavelower-bench -->"


def require_writable(path: Path) -> None:
    """Fails now, rather than after minutes of measuring."""
    folder = path.resolve().parent
    if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"cannot write a file at {path}")


def write_whole(path: Path, text: str) -> None:
    if path.exists() and not path.is_file():  # A device or a FIFO cannot be replaced.
        path.write_text(text, encoding="utf-8")
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8", errors="surrogateescape")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def page_with(page: Path, figures: str) -> str:
    """The text of a Markdown page, with new figures between its markers."""
    text = page.read_text(encoding="utf-8", errors="surrogateescape")
    before, _, rest = text.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise InputError(f"{page} needs the lines {BEGIN} and {END}")
    return f"{before}{BEGIN}\n{figures}\n{END}{after}"
