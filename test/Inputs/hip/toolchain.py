"""The flags that let a current clang compile against Debian's HIP 5.2.3."""
import os
import pathlib

HEADERS = [pathlib.Path("/usr/include/hip/hip_runtime.h"),
           pathlib.Path("/usr/include/rocprim/rocprim.hpp")]
DEBIAN_LIBRARIES = next(pathlib.Path("/usr/lib").glob("*/amdgcn/bitcode"), None)

# Debian's libraries are older than three of these chips, which get their nearest relative's
# version number. The libraries read it only to choose among instructions.
DEBIAN_ISA_VERSIONS = {"gfx90a": "90a", "gfx942": "940", "gfx1030": "1030", "gfx1100": "1030",
                       "gfx1200": "1030"}
CHIPS = list(DEBIAN_ISA_VERSIONS)


def is_installed():
    return bool(DEBIAN_LIBRARIES) and all(header.exists() for header in HEADERS)


def default_wave_size(chip):
    return 64 if chip.startswith("gfx9") else 32


def _library_flags(chip, wave_size):
    """ROCm's device libraries if WAVELOWER_ROCM_LIBS names them, and otherwise Debian's."""
    rocm = os.environ.get("WAVELOWER_ROCM_LIBS")
    settings = ["daz_opt_off", "unsafe_math_off", "finite_only_off", "correctly_rounded_sqrt_on",
                "wavefrontsize64_" + ("on" if wave_size == 64 else "off"), "abi_version_500",
                "isa_version_" + (chip.removeprefix("gfx") if rocm else DEBIAN_ISA_VERSIONS[chip])]
    # Only Debian's hip.bc has the fence that these headers call in __syncthreads.
    return [f"--hip-device-lib={DEBIAN_LIBRARIES}/hip.bc", "-mcode-object-version=5",
            *(f"--hip-device-lib={rocm or DEBIAN_LIBRARIES}/{name}.bc"
              for name in ("ocml", "ockl", *(f"oclc_{each}" for each in settings))),
            "--hip-device-lib-path=/"]


def flags(chip, wave_size=None):
    """For a compile of both the host's and the device's code."""
    wave_size = wave_size or default_wave_size(chip)
    return ["-x", "hip", f"--offload-arch={chip}", "-nogpuinc",
            "-include", "__clang_hip_runtime_wrapper.h", "-D__HIP_PLATFORM_AMD__",
            # conda-forge's clang does not look there.
            "-idirafter", "/usr/include",
            # Clang 22 no longer defines this, and clang 19 warns about reading it.
            "-U__AMDGCN_WAVEFRONT_SIZE", f"-D__AMDGCN_WAVEFRONT_SIZE={wave_size}",
            *["-mwavefrontsize64"] * (wave_size != default_wave_size(chip)),
            *_library_flags(chip, wave_size)]


def device_flags(chip, wave_size=None):
    """For a compile whose output is a code object, or with -S its assembly."""
    return [*flags(chip, wave_size), "--offload-device-only", "--no-gpu-bundle-output"]
