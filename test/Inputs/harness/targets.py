"""All that the execution tests know about a target: its chips, its flags and its runner."""
import os

MEMORY = os.environ.get("WAVELOWER_TEST_MEMORY", "weak")


class Amdgpu:
    wave_sizes = {
        "gfx90a": [64],
        "gfx942": [64],
        "gfx1030": [32, 64],
        "gfx1100": [32, 64],
        "gfx1200": [32, 64],
    }
    has_offsets = True
    has_short_groups = True
    runs_kernels_together = True

    def compile_flags(self, configuration):
        flags = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={configuration.chip}"]
        if configuration.code_object_version == 6:
            # Past the driver, which in clang 19 warns that this version is unreleased.
            flags.append("-Xclang")
        flags.append(f"-mcode-object-version={configuration.code_object_version}")
        if (configuration.flagged_wave_size or configuration.wave_size) == 64:
            flags.append("-mwavefrontsize64")
        return flags

    def size_limit_attribute(self, items):
        """Promises that a kernel's groups have at most this many work-items."""
        return f"__attribute__((amdgpu_flat_work_group_size(1, {items})))"

    def runner(self, seed):
        return ["wavelower-sim", "--seed", str(seed), f"--memory={MEMORY}"]


class Nvptx:
    # The driver compiles PTX for an older chip too, so an sm_90 runs all three.
    wave_sizes = {"sm_75": [32], "sm_80": [32], "sm_90": [32]}
    has_offsets = False
    has_short_groups = False
    runs_kernels_together = False

    def compile_flags(self, configuration):
        return ["-target", "nvptx64-nvidia-cuda", f"-march={configuration.chip}", "-S", "-fno-lto",
                "--cuda-feature=+ptx78"]

    def size_limit_attribute(self, items):
        """OpenCL C cannot say this for NVPTX, where any kernel may have 1,024 work-items."""
        return ""

    def runner(self, seed):
        return ["wavelower-run"]


TARGETS = {"amdgpu": Amdgpu, "nvptx": Nvptx}

TARGET = TARGETS[os.environ.get("WAVELOWER_TEST_TARGET", "amdgpu")]()
