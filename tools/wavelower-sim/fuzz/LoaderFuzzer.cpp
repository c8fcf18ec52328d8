//===- LoaderFuzzer.cpp - Feeds the loader corrupt code objects -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/CodeObject.h"

using namespace llvm;
using namespace wavelower::sim;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  std::optional<CodeObject> Object =
      expectedToOptional(CodeObject::load({Bytes, "input"}));
  if (!Object)
    return 0;

  // The rest of the simulator relies on these without checking again.
  bool Sound = Object->CodeBegin <= Object->CodeEnd &&
               Object->CodeEnd <= Object->Image.size();
  for (const Kernel &K : Object->Kernels) {
    Sound &= Object->CodeBegin <= K.Entry && K.Entry < Object->CodeEnd;
    for (const Parameter &P : K.Parameters)
      Sound &= uint64_t(P.Offset) + P.Size <= K.ArgumentBytes;
  }
  for (const Relocation &R : Object->Relocations)
    Sound &= R.Offset + 8 <= Object->Image.size();
  if (!Sound)
    std::abort();
  return 0;
}
