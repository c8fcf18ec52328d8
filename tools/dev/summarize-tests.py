#!/usr/bin/env python3
"""Totals lit's JSON reports of several builds, and lists what none of them ran."""

import argparse
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

PASSING = {"PASS", "FLAKYPASS", "XFAIL"}


@dataclass
class Part:
    """A test, or the commands under one of its conditions, across all builds."""

    # As test/Inputs/lit_format.py records them.
    states: set[str] = field(default_factory=set)
    reasons: set[str] = field(default_factory=set)


def collect_parts(tests: list[dict[str, Any]]) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for test in tests:
        name = test["name"].partition(" :: ")[2]
        whole = {"": "skipped" if test["code"] == "UNSUPPORTED" else "ran"}
        for condition, state in test.get("metrics", {}).get("parts", whole).items():
            part = parts.setdefault(f"{name} (%if {condition})" if condition else name, Part())
            part.states.add(state)
            if state != "ran":
                part.reasons.add("The condition is false" if condition else test["output"].strip())
    return parts


def print_parts(title: str, parts: dict[str, Part]) -> None:
    if parts:
        print(f"\n{title}:")
    for name, part in sorted(parts.items()):
        print(f"  {name}: {'; '.join(sorted(part.reasons))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--passed", type=int, default=0, help="other checks that passed")
    parser.add_argument("--failed", type=int, default=0, help="other checks that failed")
    parser.add_argument("--forbid-skips", action="store_true",
                        help="count what no build ran as failed, unless it needs a GPU")
    options = parser.parse_args()

    tests = [test for path in options.reports for test in json.loads(path.read_bytes())["tests"]]
    codes = [test["code"] for test in tests if test["code"] != "UNSUPPORTED"]
    passed = options.passed + sum(code in PASSING for code in codes)
    failed = options.failed + sum(code not in PASSING for code in codes)

    parts = collect_parts(tests)
    never_run = {name: part for name, part in parts.items() if "ran" not in part.states}
    for_gpu = {name: part for name, part in never_run.items() if "needs-gpu" in part.states}
    missing = {name: part for name, part in never_run.items() if name not in for_gpu}
    print_parts("Skipped in one build, but run in another",
                {name: part for name, part in parts.items()
                 if part.reasons and name not in never_run})
    print_parts("Skipped for want of an NVIDIA GPU or ptxas", for_gpu)
    print_parts(f"{'FAIL: ' if options.forbid_skips else ''}Skipped in every build", missing)

    skipped = len(for_gpu)
    if options.forbid_skips:
        failed += len(missing)
    else:
        skipped += len(missing)
    print(f"\n{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
