"""Runs clang, or takes its earlier output from the folder in WAVELOWER_TEST_CACHE."""
import hashlib
import os
import pathlib
import shutil

from harness.targets import TARGET

CACHE = os.environ.get("WAVELOWER_TEST_CACHE")
ONLY_FILL_CACHE = bool(os.environ.get("WAVELOWER_TEST_FILL_CACHE"))

EXTENSIONS_HEADER = pathlib.Path(__file__).parents[3] / "include/wavelower/opencl-extensions.h"

PRELUDE = """\
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
"""


def _language_flags(configuration):
    # Clang 19 reads this macro in a header of its own, before ours defines it.
    flags = [f"-cl-std={configuration.language}", "-D__opencl_c_atomic_scope_all_devices=1",
             "-Xclang", "-cl-ext=+all", "-include", str(EXTENSIONS_HEADER), *configuration.flags]
    if configuration.flagged_wave_size:
        flags.append("-Dkernel=__kernel __attribute__((intel_reqd_sub_group_size("
                     f"{configuration.wave_size})))")
    return flags + ["-cl-uniform-work-group-size"] * configuration.uniform_groups


def _builtin_flags(configuration):
    if configuration.rocm:
        return ["--rocm-device-lib-path=" + os.environ["WAVELOWER_ROCM_LIBS"]]
    plugin = os.environ["WAVELOWER_PLUGIN"]
    flags = ["-nogpulib", f"-fpass-plugin={plugin}"]
    if configuration.pass_options:
        flags.append(f"-fplugin={plugin}")
    for option in configuration.pass_options:
        flags += ["-mllvm", f"-wave-lower-{option}"]
    return flags


def _run_clang(folder, source, configuration, edit_ir):
    files = source if isinstance(source, dict) else {"kernels.cl": source}
    for name, text in files.items():
        (folder.path / name).write_text(PRELUDE + text)
    clang = ["clang", "-Werror", *configuration.level.split(),
             *TARGET.compile_flags(configuration)]
    lower = [*clang, *_language_flags(configuration), *_builtin_flags(configuration), *files]
    if not edit_ir:
        folder.run([*lower, "-o", "kernels.out"])
        return
    folder.run([*lower, "-S", "-emit-llvm", "-o", "kernels.ll"])
    lowered = folder.path / "kernels.ll"
    lowered.write_text(edit_ir(lowered.read_text()))
    folder.run([*clang, "-nogpulib", "kernels.ll", "-o", "kernels.out"])


def compile_source(folder, source, configuration, edit_ir=None):
    """Leaves kernels.out in the folder.

    `source` is one file's text, or a dict of texts by file name. `edit_ir` rewrites the text of
    the lowered IR.
    """
    if not CACHE or edit_ir:
        _run_clang(folder, source, configuration, edit_ir)
        return
    # The key leaves the plugin out, because a machine that only runs the tests has none.
    # Filling the cache therefore always compiles afresh.
    key = hashlib.sha256(f"{configuration}{PRELUDE}{source}".encode()).hexdigest()
    cached, output = pathlib.Path(CACHE, key), folder.path / "kernels.out"
    if cached.exists() and not ONLY_FILL_CACHE:
        shutil.copyfile(cached, output)
        return
    _run_clang(folder, source, configuration, None)
    cached.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(output, cached)
