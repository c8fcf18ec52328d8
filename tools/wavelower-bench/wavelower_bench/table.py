"""Lays out a table for a terminal or for Markdown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    # The columns after these hold numbers.
    text_columns: int = 1
    # A long table starts closed on a web page.
    collapsed: bool = False

    def as_text(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ("  ".join(cell.ljust(width) if index < self.text_columns else cell.rjust(width)
                             for index, (cell, width) in enumerate(zip(line, widths))).rstrip()
                   for line in lines)
        return "\n".join([self.title, *aligned]) + "\n"

    def as_markdown(self) -> str:
        rule = ["---" if index < self.text_columns else "--:" for index in range(len(self.header))]
        lines = ("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |"
                 for line in [self.header, rule, *self.rows])
        table = "\n".join(lines)
        if self.collapsed:
            return f"<details><summary>{self.title}</summary>\n\n{table}\n\n</details>\n"
        return f"### {self.title}\n\n{table}\n"
