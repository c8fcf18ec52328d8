"""Reads AMDGPU assembly and prints one line of counts for each kernel in it."""
import re
import sys

COUNTED = {
    "barriers": r"^\s+s_barrier(_wait)?\b",
    "calls": r"^\s+s_(swappc|swap_pc|call)_",
    "cas": r"^\s+\w+_(cmpswap|cmpst|cmpstore)",
    "loops": r"This (Inner )?Loop Header",
}
RESOURCES = {
    "lds": r"\.amdhsa_group_segment_fixed_size (\S+)",
    "scratch": r"; ScratchSize: (\S+)",
}


def main() -> None:
    assembly = sys.stdin.read()
    for function in assembly.split("-- Begin function ")[1:]:
        if ".amdhsa_kernel " not in function:
            continue
        fields = {name: len(re.findall(pattern, function, re.MULTILINE))
                  for name, pattern in COUNTED.items()}
        fields |= {name: re.findall(pattern, function)[0] for name, pattern in RESOURCES.items()}
        print(function.split()[0] + ":", *(f"{name}={value};" for name, value in fields.items()))


if __name__ == "__main__":
    main()
