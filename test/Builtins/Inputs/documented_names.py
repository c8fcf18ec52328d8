"""Prints the names in a page's table as print<wave-lower-builtins> does."""
import pathlib
import re
import sys


def expand(pattern):
    innermost = re.search(r"\{([^{}]*)\}", pattern)
    if not innermost:
        return {pattern}
    return {name for choice in innermost[1].split(",")
            for name in expand(pattern[:innermost.start()] + choice + pattern[innermost.end():])}


page = pathlib.Path(sys.argv[1]).read_text()
section = page.partition("## What is accepted")[2].partition("\n## ")[0]
words = re.findall(r"^\| `([A-Z]+)` \| `(.*)` \|$", section, re.M)
for spelling, family, patterns in re.findall(r"^\| (\w.*) \| ([a-z-]+) \| (`.*`) \|$", section,
                                             re.M):
    for word, meaning in words:
        patterns = patterns.replace(word, meaning)
    for pattern in re.findall(r"`(.*?)`", patterns):
        for name in expand(pattern):
            print(spelling, family, name, sep="\t")
