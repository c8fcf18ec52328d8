//===- Layer.cpp - The entry points that the loader calls -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Layer/Layer.h"
#include <CL/cl_layer.h>

using namespace wavelower::opencl;

cl_icd_dispatch layer::Next;

// The header names the parameters.
// NOLINTBEGIN(readability-identifier-naming)
cl_int clGetLayerInfo(cl_layer_info Name, size_t Room, void *Value,
                      size_t *Size) {
  Answer Out(Room, Value, Size);
  switch (Name) {
  case CL_LAYER_API_VERSION:
    return Out.value<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
  case CL_LAYER_NAME:
    return Out.text("WaveLower");
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int clInitLayer(cl_uint Entries, const cl_icd_dispatch *Below,
                   cl_uint *OwnEntries, const cl_icd_dispatch **Own) {
  // The loader passes on the calls that have no entry here.
  static cl_icd_dispatch Table;
  constexpr cl_uint Needed = sizeof Table / sizeof(void *);
  // Above itself, the layer would call itself for ever.
  bool IsLoaded = Table.clBuildProgram;
  if (!Below || !OwnEntries || !Own || Entries < Needed || IsLoaded)
    return CL_INVALID_VALUE;
  layer::Next = *Below;
  for (auto Intercept : {layer::interceptBuilds, layer::interceptDevices,
                         layer::interceptKernels, layer::interceptPipes,
                         layer::interceptPrograms})
    Intercept(Table);
  *OwnEntries = Needed;
  *Own = &Table;
  return CL_SUCCESS;
}

/// Newer versions of the Khronos loader call only this.
extern "C" cl_int clInitLayerWithProperties(cl_uint Entries,
                                            const cl_icd_dispatch *Below,
                                            cl_uint *OwnEntries,
                                            const cl_icd_dispatch **Own,
                                            const cl_properties *) {
  return clInitLayer(Entries, Below, OwnEntries, Own);
}
// NOLINTEND(readability-identifier-naming)
