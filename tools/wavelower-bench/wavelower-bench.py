#!/usr/bin/python3
# The system's Python, because it is the one that finds the package python3-yaml.
"""Starts the benchmark from bin/ of a build tree or an installation."""

import sys
from pathlib import Path

if __name__ == "__main__":
    prefix = Path(__file__).resolve().parent.parent
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(prefix / "share/wavelower/bench"))
    from wavelower_bench.cli import main

    sys.exit(main(prefix, sys.argv[1:]))
