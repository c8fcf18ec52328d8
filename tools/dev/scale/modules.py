"""Generates LLVM IR modules that grow in one direction each."""
from collections.abc import Callable

PARAMETERS = "ptr addrspace(1) %memory, ptr addrspace(1) %pipe"

PREAMBLE = """\
target triple = "amdgcn-amd-amdhsa"
declare i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
declare i32 @_Z21work_group_reduce_addi(i32)
declare i32 @_Z28sub_group_scan_inclusive_addi(i32)
declare i32 @llvm.amdgcn.workitem.id.x()
attributes #0 = { convergent nounwind "target-cpu"="gfx90a" }
"""

# Each is an instruction that makes an i32 of another.
STEPS = {
    "atomics": "call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %memory, i32 {value})",
    "pipes": "call i32 @__write_pipe_2(ptr addrspace(1) %pipe, ptr %packet, i32 4, i32 4)",
    "work-group": "call i32 @_Z21work_group_reduce_addi(i32 {value})",
    "sub-group": "call i32 @_Z28sub_group_scan_inclusive_addi(i32 {value})",
    "none": "mul i32 {value}, {value}",
}


def _function(header: str, family: str, sites: int, tail: str = "", guarded: bool = False) -> str:
    # The values differ between work-items, so that no call takes a cheap form.
    lines = [f"define {header}({PARAMETERS}) #0 {{",
             "  %id = call i32 @llvm.amdgcn.workitem.id.x()",
             "  %own = getelementptr i32, ptr addrspace(1) %memory, i32 %id",
             "  %packet = addrspacecast ptr addrspace(1) %own to ptr"]
    for site in range(sites):
        lines.append(f"  %in{site} = load volatile i32, ptr addrspace(1) %own")
        if guarded:
            lines += [f"  %taken{site} = icmp eq i32 %in{site}, 0",
                      f"  br i1 %taken{site}, label %then{site}, label %next{site}",
                      f"then{site}:"]
        lines += [f"  %out{site} = " + STEPS[family].format(value=f"%in{site}"),
                  f"  store volatile i32 %out{site}, ptr addrspace(1) %own"]
        if guarded:
            lines += [f"  br label %next{site}", f"next{site}:"]
    return "\n".join([*lines, tail, "  ret void", "}\n"])


def one_kernel(family: str, sites: int) -> str:
    return PREAMBLE + _function("amdgpu_kernel void @kernel", family, sites)


def branches(family: str, sites: int) -> str:
    """One kernel with each call under a condition of its own."""
    return PREAMBLE + _function("amdgpu_kernel void @kernel", family, sites, guarded=True)


def many_kernels(family: str, sites: int) -> str:
    return PREAMBLE + "".join(
        _function(f"amdgpu_kernel void @kernel{index}", family, 1) for index in range(sites))


def _call_helper(depth: int) -> str:
    return f"  call void @helper{depth}({PARAMETERS}) noinline"


def _helpers(family: str, sites: int) -> str:
    return "".join(_function(f"internal void @helper{depth}", family, 1,
                             _call_helper(depth + 1) if depth + 1 < sites else "")
                   for depth in range(sites))


def call_chain(family: str, sites: int) -> str:
    """A kernel at the top of a chain of helpers with one call site each."""
    kernel = _function("amdgpu_kernel void @kernel", family, 0, _call_helper(0))
    return PREAMBLE + kernel + _helpers(family, sites)


def shared_helpers(family: str, sites: int) -> str:
    """As many kernels as helpers, each with local memory of its own, on top of one chain."""
    kernels = "".join(
        f"@own{index} = internal addrspace(3) global [1000 x i32] undef\n"
        + _function(f"amdgpu_kernel void @kernel{index}", family, 0,
                    f"  store i32 0, ptr addrspace(3) @own{index}\n" + _call_helper(0))
        for index in range(sites))
    return PREAMBLE + kernels + _helpers(family, sites)


def nested(family: str, sites: int) -> str:
    """One kernel with each call under a condition on the result of the one before."""
    lines = ["  br label %level0"]
    for site in range(sites):
        lines += [f"level{site}:",
                  f"  %out{site} = " + STEPS[family].format(value="%id"),
                  f"  %taken{site} = icmp eq i32 %out{site}, 0",
                  f"  br i1 %taken{site}, label %level{site + 1}, label %join{site + 1}",
                  f"join{site + 1}:",
                  f"  br label %join{site}"]
    lines += [f"level{sites}:", f"  br label %join{sites}", "join0:"]
    return PREAMBLE + _function("amdgpu_kernel void @kernel", family, 0, "\n".join(lines))


SHAPES: dict[str, Callable[[str, int], str]] = {
    "one-kernel": one_kernel,
    "branches": branches,
    "many-kernels": many_kernels,
    "call-chain": call_chain,
    "shared-helpers": shared_helpers,
    "nested": nested,
}
