"""Turns the output of print<wave-lower-builtins> into docs/builtin-names.md."""
import collections
import sys
import textwrap

INTRODUCTION = r"""# Builtin names

These are all the names that WaveLower accepts, by spelling and family.
[Builtins](builtins.md) explains both words, and what the calls mean.

The page is generated from the plugin's own list, and a test fails if they differ. To rewrite it:

```sh
opt-22 -load-pass-plugin build/lib/WaveLower.so -passes='print<wave-lower-builtins>' \
    -disable-output /dev/null |
    python3 test/Builtins/Inputs/documented_names.py > docs/builtin-names.md
```"""

names = collections.defaultdict(lambda: collections.defaultdict(list))
for line in sys.stdin:
    spelling, family, name = line.rstrip("\n").split("\t")
    names[spelling][family].append(name)

print(INTRODUCTION)
for spelling, families in names.items():
    print(f"\n## {spelling}")
    for family, members in sorted(families.items()):
        print(f"\n### {spelling}: {family}\n")
        print(textwrap.fill(", ".join(f"`{name}`" for name in sorted(members)), width=100))
