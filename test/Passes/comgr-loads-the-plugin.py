# REQUIRES: simulator, comgr, llvm-19
# DEFINE: %{run} = wavelower-sim %t --kernel k --global 5 --local 5 --arg iota:i32:5 --print 0
# RUN: %python %s %comgr global %t
# RUN: %{run} | FileCheck %s
# RUN: not %python %s %comgr private %t 2>&1 | FileCheck %s --check-prefix=PRIVATE
# RUN: env LD_PRELOAD=%comgr/libLLVM.so.19.1 %python %s %comgr private %t
# RUN: %{run} | FileCheck %s
# CHECK: arg 0: 0 1 3 6 10
# PRIVATE: error: the WaveLower plugin cannot see the LLVM that loaded it
"""ROCm's compiler library takes -fpass-plugin, if the plugin can see that library's LLVM."""
import ctypes
import os
import pathlib
import sys

SOURCE = b"""kernel void k(global int *p) {
  p[get_global_id(0)] = work_group_scan_inclusive_add(p[get_global_id(0)]);
}"""
# The numbers of amd_comgr.h, version 2.
SOURCE_KIND, EXECUTABLE_KIND, OPENCL_2_0 = 1, 8, 2
ADD_HEADERS, SOURCE_TO_BITCODE, BITCODE_TO_OBJECT, OBJECT_TO_EXECUTABLE = 1, 2, 6, 9

folder, mode, output = sys.argv[1:]
library = ctypes.CDLL(f"{folder}/libamd_comgr.so.2",
                      ctypes.RTLD_GLOBAL if mode == "global" else ctypes.RTLD_LOCAL)


def call(name, *arguments):
    status = getattr(library, f"amd_comgr_{name}")(*arguments)
    assert status == 0, f"{name} returned {status}"


def result_of(name, *arguments):
    handle = ctypes.c_uint64()
    call(name, *arguments, ctypes.byref(handle))
    return handle


def act(action, inputs, *options):
    settings, outputs = result_of("create_action_info"), result_of("create_data_set")
    call("action_info_set_isa_name", settings, b"amdgcn-amd-amdhsa--gfx90a")
    call("action_info_set_language", settings, OPENCL_2_0)
    call("action_info_set_option_list", settings,
         (ctypes.c_char_p * len(options))(*map(str.encode, options)), ctypes.c_size_t(len(options)))
    call("do_action", action, settings, inputs, outputs)
    return outputs


source, files = result_of("create_data", SOURCE_KIND), result_of("create_data_set")
call("set_data", source, ctypes.c_size_t(len(SOURCE)), SOURCE)
call("set_data_name", source, b"k.cl")
call("data_set_add", files, source)
files = act(SOURCE_TO_BITCODE, act(ADD_HEADERS, files),
            "-O3", f"-fpass-plugin={os.environ['WAVELOWER_PLUGIN']}")
files = act(OBJECT_TO_EXECUTABLE, act(BITCODE_TO_OBJECT, files, "-O3"))

code = result_of("action_data_get_data", files, EXECUTABLE_KIND, ctypes.c_size_t(0))
size = ctypes.c_size_t()
call("get_data", code, ctypes.byref(size), None)
contents = ctypes.create_string_buffer(size.value)
call("get_data", code, ctypes.byref(size), contents)
pathlib.Path(output).write_bytes(contents.raw)
