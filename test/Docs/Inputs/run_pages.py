"""Runs the commands in Markdown pages. ../commands.test describes the convention."""
import argparse
import dataclasses
import pathlib
import re
import shlex
import shutil
import subprocess
import sys

BLOCK = re.compile(r"(?:^ *<!-- *(?P<marker>[^:\n]*?) *(?:: *(?P<value>[^\n]*?))? *-->\n)?"
                   r"(?P<fence>^ *```)(?P<language>\S*)\n(?P<text>.*?)^ *```$", re.M | re.S)
# These would start the tests again, or change the machine.
NEVER_RUN = re.compile(r"(^|[\s/])(lit|check\.sh|demo\.sh|\.ci/run"
                       r"|sudo|apt|apt-get|micromamba|conda|pip3?|git +clone)(\s|$)")


class PageError(Exception):
    pass


@dataclasses.dataclass
class Commands:
    line: int
    text: str
    output_line: int = 0
    output: str = ""


def read_commands(page, features):
    """The blocks to run, each with the output that the page shows for it."""
    source = page.read_text()
    found, latest = [], None
    for block in BLOCK.finditer(source):
        line = source.count("\n", 0, block.start("fence")) + 1
        marker, value, text = block["marker"], block["value"] or "", block["text"]
        if marker == "file":
            found.append(Commands(line, f"printf %s {shlex.quote(text)} >{shlex.quote(value)}\n"))
        elif marker == "output":
            if latest is None:
                raise PageError(f"{line}: output without commands")
            latest.output_line, latest.output = line, text
        elif marker not in (None, "not run", "requires"):
            raise PageError(f"{line}: unknown marker '{marker}'")
        elif block["language"] in ("sh", "bash", "shell"):
            latest = Commands(line, text)
            needed = set(re.findall(r"[\w-]+", value)) if marker == "requires" else set()
            if marker != "not run" and needed <= features and not NEVER_RUN.search(text):
                found.append(latest)
    return found


def imitate_checkout(folder, checkout, build):
    """Copies where it can, so that no command changes the real checkout."""
    shutil.copytree(checkout, folder, ignore=shutil.ignore_patterns(".*", "build", "build-*"))
    (folder / "build").symlink_to(build)
    for other in checkout.glob("build-*"):
        (folder / other.name).symlink_to(other)


def check_output(commands, printed):
    lines = (" ".join(line.split()) for line in printed.splitlines())
    for wanted in (" ".join(line.split()) for line in commands.output.splitlines()):
        if wanted not in ("", "...", "…") and not any(wanted in line for line in lines):
            raise PageError(f"{commands.output_line}: the output lacks '{wanted}'\n{printed}")


def run_page(page, scratch, options):
    blocks = read_commands(page, set(options.features.split(",")))
    if not blocks:
        return 0
    imitate_checkout(scratch / "checkout", options.checkout, options.build)
    logs = [scratch / f"{block.line}.log" for block in blocks]
    script = "".join(f"exec >{shlex.quote(str(log))} 2>&1\n{block.text}"
                     for block, log in zip(blocks, logs))
    status = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=scratch / "checkout",
                            stdin=subprocess.DEVNULL).returncode

    started = [(block, log.read_text(errors="replace"))
               for block, log in zip(blocks, logs) if log.exists()]
    if status:
        block, printed = started[-1]
        raise PageError(f"{block.line}: a command failed\n{block.text}{printed}")
    for block, printed in started:
        check_output(block, printed)
    return len(blocks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--checkout", "--build", "--scratch"):
        parser.add_argument(name, type=pathlib.Path, required=True)
    parser.add_argument("--features", default="")
    parser.add_argument("pages", type=pathlib.Path, nargs="+")
    options = parser.parse_args()

    shutil.rmtree(options.scratch, ignore_errors=True)
    status = 0
    for page in options.pages:
        try:
            print(f"PASS: {page}: {run_page(page, options.scratch / page.stem, options)} blocks")
        except PageError as error:
            print(f"FAIL: {page}:{error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
