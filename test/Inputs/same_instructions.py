"""Usage: same_instructions.py COMPILER...

Links the source once as it is and once with -DOPENCL, and fails unless the two code objects have
the same instructions. A name that is not lowered fails the link.
"""
import difflib
import subprocess
import sys
import tempfile


def instructions(*flags):
    with tempfile.NamedTemporaryFile() as output:
        subprocess.run([*sys.argv[1:], *flags, "-o", output.name], check=True)
        listing = subprocess.run(["llvm-objdump", "-d", "--no-leading-addr", output.name],
                                 check=True, capture_output=True, text=True).stdout
    return [line.split("//")[0].rstrip() for line in listing.splitlines()
            if line.startswith(("\t", "<"))]


foreign, opencl = instructions(), instructions("-DOPENCL")
if "\ts_endpgm" not in opencl:
    sys.exit("there is no kernel")
if foreign != opencl:
    sys.exit("\n".join(difflib.unified_diff(opencl, foreign, "OpenCL", "other", lineterm="")))
