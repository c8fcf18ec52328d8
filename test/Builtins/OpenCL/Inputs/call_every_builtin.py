"""Reads clang's -ast-dump of a header and prints kernels that call each builtin of our families.

A last comment line counts the declarations, so that a test can tell when there are none.
"""
import collections
import re
import sys

FAMILIES = {
    "atomics": r"atom(ic)?_(?!work_item_fence)\w+",
    "fences": r"(\w+_)?(barrier|fence)|wait_group_events|async_\w+",
    "pipes": r"is_valid_reserve_id",
    "sub-group": r"sub_group_\w+|intel_sub_group_(shuffle|broadcast|reduce|scan)\w*",
    "work-group": r"work_group_\w+",
    "work-item": r"get_(?!image_|kernel_|default_queue)\w+",
}
DECLARATION = re.compile(r"FunctionDecl .* (\w+) '([^'(]+)\(([^')]*)\)")
CALLS_PER_KERNEL = 16


def memory_of(parameter: str, offset: int) -> str:
    """An object of the given type that the optimiser knows nothing about."""
    value_type = re.sub(r"__private$", "", parameter) if "*" in parameter \
        else parameter.replace("__private ", "")
    return f"*({value_type} volatile global *)(own + {128 * offset})"


def call_to(name: str, result: str, parameters: list[str]) -> str:
    arguments = [memory_of(each, index) for index, each in enumerate(parameters)]
    if "_clustered_" in name:
        arguments[-1] = "4u"
    # An event cannot be kept in global memory.
    if name.startswith("async_"):
        arguments[-1], result = "0", "void"
    call = f"{name}({', '.join(arguments)});"
    return call if result == "void" else f"{memory_of(result, 0)} = {call}"


def main() -> None:
    calls: list[str] = []
    counts: collections.Counter[str] = collections.Counter()
    for name, result, parameters in dict.fromkeys(DECLARATION.findall(sys.stdin.read())):
        family = next((each for each, names in FAMILIES.items() if re.fullmatch(names, name)), None)
        if family:
            counts[family] += 1
            calls.append(call_to(name, result.strip(),
                                 [] if parameters in ("", "void") else parameters.split(", ")))

    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    for first in range(0, len(calls), CALLS_PER_KERNEL):
        print(f"kernel void calls_{first}(global char *memory) {{")
        print("  global char *own = memory + 1024 * get_local_id(0);")
        print(*calls[first:first + CALLS_PER_KERNEL], "}", sep="\n")
    print("//", *(f"{family}={counts[family]}" for family in FAMILIES))


if __name__ == "__main__":
    main()
