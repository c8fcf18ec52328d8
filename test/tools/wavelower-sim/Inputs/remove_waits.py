"""Runs kernel k of an assembly file whole, and then without each of its waits."""
import re
import subprocess
import sys

path, chip = sys.argv[1:]
with open(path) as file:
    lines = file.readlines()


def run(kept):
    subprocess.run(["clang", "-target", "amdgcn-amd-amdhsa", f"-mcpu={chip}", "-x", "assembler",
                    "-", "-o", f"{path}.hsaco"], input="".join(kept), text=True, check=True)
    return subprocess.run(["wavelower-sim", f"{path}.hsaco", "--kernel=k", "--global=128",
                           "--local=128", "--arg=iota:i32:256", "--arg=local:1024"],
                          capture_output=True, text=True)


whole = run(lines)
assert whole.returncode == 0, whole.stderr
for index, line in enumerate(lines):
    if line.split()[:1] == ["s_endpgm"]:
        break
    if not re.match(r"\s*s_wait\w*cnt\s", line):
        continue
    error = run(lines[:index] + lines[index + 1:]).stderr
    found = re.search(r"missing wait: .*?(register|barrier).*?wait on (\w+)"
                      r".*?(?:outstanding|writes): '(\w+)", error, re.DOTALL)
    assert found, f"line {index + 1}, {line.strip()}: {error or 'not noticed'}"
    print(*found.groups())
