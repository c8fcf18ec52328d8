# flake8: noqa: F821 (lit defines `config` and `lit_config`)
import os
import pathlib
import shlex
import shutil
import sys

sys.dont_write_bytecode = True
sys.path.append(os.path.join(config.source_dir, "test", "Inputs"))
from hip import toolchain as hip  # noqa: E402
from lit_format import RecordingShTest  # noqa: E402

config.name = f"WaveLower-{config.llvm_major}"
config.test_format = RecordingShTest()
config.suffixes = [".ll", ".cl", ".clcpp", ".hip", ".s", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

plugin = os.path.join(config.build_dir, "lib", "WaveLower.so")

# Tests name LLVM's tools and ours without a version or a folder.
config.environment["PATH"] = os.pathsep.join([
    config.llvm_tools_dir,
    os.path.join(config.build_dir, "bin"),
    os.path.dirname(config.simulator),
    # For FileCheck and its kin, which some packages of LLVM lack.
    os.path.dirname(config.lit),
    os.environ["PATH"],
])
config.environment["PYTHONPATH"] = os.path.join(config.test_source_root, "Inputs")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["WAVELOWER_PLUGIN"] = plugin

config.available_features.add(f"llvm-{config.llvm_major}")
config.available_features.update(
    f"llvm-{major}-or-later" for major in range(20, config.llvm_major + 1))
if config.has_googletest:
    config.available_features.add("googletest")
if os.path.exists(config.simulator):
    config.available_features.add("simulator")
if os.path.exists(os.path.join(config.build_dir, "bin", "wavelower-opencl")):
    config.available_features.add("opencl")
    config.environment["WAVELOWER_OPENCL_HEADERS"] = config.opencl_headers

# The switches of the execution tests, which docs/testing.md lists.
config.environment.update(
    {name: value for name, value in os.environ.items() if name.startswith("WAVELOWER_TEST_")})
config.available_features.add(os.environ.get("WAVELOWER_TEST_TARGET", "amdgpu") + "-runner")

# A third of the execution tests: another third for each of three versions of LLVM.
if "sample" in lit_config.params:
    root = pathlib.Path(config.test_source_root)
    paths = sorted([*root.glob("Execution/*.py"), *root.glob("Header/*.py")])
    config.excludes += [path.name for index, path in enumerate(paths)
                        if (index + config.llvm_major) % 3 and path.name != "generated-kernels.py"]

# Spin builds its verifiers with gcc.
if shutil.which("spin") and shutil.which("gcc"):
    config.available_features.add("spin")

# The folder of ROCm's ockl.bc and its siblings.
rocm_libs = os.environ.get("WAVELOWER_ROCM_LIBS")
if rocm_libs:
    config.available_features.add("rocm")
    config.environment["WAVELOWER_ROCM_LIBS"] = rocm_libs
    config.substitutions.append(("%rocm_libs", shlex.quote(rocm_libs)))

# Debian has libclc for one LLVM at a time, and each names this file differently.
libclc = os.path.join(
    config.libclc_dir, "amdgcn--amdhsa.bc" if config.llvm_major < 22 else "amdgcn-amd-amdhsa.bc")
if os.path.exists(libclc):
    config.available_features.add("libclc")
    config.substitutions.append(("%libclc", shlex.quote(libclc)))

# %{hip-gfx90a} compiles device code alone, and %{hip-flags-gfx90a} has the flags of a full compile.
if hip.is_installed():
    config.available_features.add("hip")
    for chip in hip.CHIPS:
        config.substitutions += [
            (f"%{{hip-{chip}}}", shlex.join(["clang", *hip.device_flags(chip)])),
            (f"%{{hip-flags-{chip}}}", shlex.join(hip.flags(chip))),
        ]

if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    config.environment["LD_PRELOAD"] = config.sanitizer_runtime
    # The programs that we preload it into leak by design, and LLVM's own code is not
    # instrumented, so it would not unpoison what its inline allocators poison in ours.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0:abort_on_error=1"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:abort_on_error=1"

config.substitutions += [
    ("%wavecl", "%plaincl -fpass-plugin=%plugin"),
    ("%waveopt", "opt -load-pass-plugin %plugin"),
    ("%plaincl", "clang -cl-std=CL2.0 -target amdgcn-amd-amdhsa -nogpulib"),
    ("%plugin", shlex.quote(plugin)),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(config.source_dir)),
    ("%{build}", shlex.quote(config.build_dir)),
    ("%llvm_major", str(config.llvm_major)),
]
# FileCheck's prefix for a difference that arrives with a version: LLVM19 before it.
config.substitutions += [(f"%{{19-or-{major}}}", f"LLVM{major if config.llvm_major >= major else 19}")
                         for major in (20, 21, 22)]
