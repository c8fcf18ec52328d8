//===- Archive.cpp - Records as bytes, with a checksum --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Archive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace llvm;

std::string wavelower::opencl::digestOf(StringRef Bytes) {
  return toHex(BLAKE3::hash<DigestSize / 2>(arrayRefFromStringRef(Bytes)),
               /*LowerCase=*/true);
}
